// A worker that shrinks a picture, or cuts shapes out of it. `pictures.py` works out what to ask of it.

const canvasOf = (width, height) => new OffscreenCanvas(width, height).getContext("2d", { willReadFrequently: true });
const pixelsOf = (context) => context.getImageData(0, 0, context.canvas.width, context.canvas.height);

function cutOut(picture, [left, top, right, bottom], shapes) {
  const [width, height] = [right - left, bottom - top];
  const context = canvasOf(width, height);
  context.fillRect(0, 0, width, height);
  Object.assign(context, { lineWidth: 1.5, lineJoin: "round" });
  for (const [corners, shows] of shapes) {
    context.fillStyle = shows ? "white" : "black";
    context.beginPath();
    for (const [x, y] of corners) context.lineTo(x, y);
    context.closePath();
    context.fill("evenodd");
    if (!shows) context.stroke(); // However thin it is, it hides something.
  }
  const mask = pixelsOf(context).data;
  context.clearRect(0, 0, width, height);
  context.drawImage(picture, -left, -top);
  const part = pixelsOf(context);
  const colours = new Uint32Array(part.data.buffer);
  // A pixel on an outline is partly the next room's, so a hidden one takes its neighbours with it.
  for (let y = 0; y < height; y++) {
    for (let x = 0; x < width; x++) {
      if (mask[4 * (y * width + x)] >= 128) continue;
      for (let row = Math.max(0, y - 1); row <= Math.min(height - 1, y + 1); row++) {
        for (let column = Math.max(0, x - 1); column <= Math.min(width - 1, x + 1); column++) colours[row * width + column] = 0;
      }
    }
  }
  context.putImageData(part, 0, 0);
  return context.canvas;
}

function isOpaque(context) {
  const { data } = pixelsOf(context);
  // Not 255: a private window adds a little noise to whatever is read from a canvas.
  for (let place = 3; place < data.length; place += 4) if (data[place] < 250) return false;
  return true;
}

/** By no more than half at a time. Firefox and WebKit would skip pixels, and lose thin lines. */
async function shrunk(picture, width, height) {
  if (picture.width === width && picture.height === height) return picture;
  const [resizeWidth, resizeHeight] = [Math.max(width, picture.width >> 1), Math.max(height, picture.height >> 1)];
  return shrunk(await createImageBitmap(picture, { resizeWidth, resizeHeight, resizeQuality: "high" }), width, height);
}

async function paint({ content, whole, crop, shapes, size, quality }) {
  const picture = await createImageBitmap(new Blob([content]));
  const isTurned = whole && picture.width !== whole[0];
  const [width, height] = isTurned ? size.reverse() : size;
  const context = canvasOf(width, height);
  context.drawImage(await shrunk(shapes ? cutOut(picture, crop, shapes) : picture, width, height), 0, 0);
  // Safari writes no WebP, and gives a PNG in its place.
  const written = await context.canvas.convertToBlob({ type: isOpaque(context) ? "image/jpeg" : "image/webp", quality });
  return { content: await written.arrayBuffer(), width, height };
}

onmessage = async ({ data }) => postMessage(await paint(data).catch(() => undefined));
