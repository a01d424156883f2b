// What part of the map is in view. The world is moved and scaled by CSS; all in it is placed by `data-box`.

const MARGIN = 16;
const TOP = 56; // Kept clear for the buttons that lie on the map.
const CLOSEST = 3; // Pixels to a hundredth of a square.
const PROPERTIES = { box: ["x", "y", "w", "h"], fit: ["cell", "letter"] };

// Pages may hold no style of their own, and so the numbers are turned into rules here.
const places = new CSSStyleSheet();
const placed = new Set(); // Rules are only ever added, since any other change restyles the whole page.
document.adoptedStyleSheets = [...document.adoptedStyleSheets, places];

let camera; // Where the origin is in the view, and the scale.
let [site, tool, followed, isSteered] = ["", "", "", false];

export const view = () => document.getElementById("map");
export const numbers = (text) => text.split(/[ ,]/).map(Number);
export const scale = () => camera.scale;
const boxOf = (element) => numbers(element.dataset.box);
const whole = () => boxOf(view().querySelector(".plan"));

function look(x, y, scale) {
  camera = { x, y, scale };
  const world = view().querySelector(".world");
  world.style.translate = `${Math.round(x)}px ${Math.round(y)}px`;
  world.style.setProperty("--scale", `${scale}px`);
}

function scaleFor([, , width, height]) {
  const { clientWidth, clientHeight } = view();
  const loupe = Number(getComputedStyle(view()).getPropertyValue("--loupe") || 1); // For a map that is seen from afar.
  return Math.min((clientWidth - 2 * MARGIN) / width, (clientHeight - TOP - 2 * MARGIN) / height, (loupe * CLOSEST) / 6);
}

/** With `within`, it shows no more beyond that box than it must. */
function centre(box, scale, within = box) {
  const origin = (axis, size) => {
    const middle = (of) => size / 2 - (of[axis] + of[axis + 2] / 2) * scale;
    const slack = Math.max(0, (within[axis + 2] * scale - size) / 2 + MARGIN);
    return Math.min(middle(within) + slack, Math.max(middle(within) - slack, middle(box)));
  };
  look(origin(0, view().clientWidth), TOP + origin(1, view().clientHeight - TOP), scale);
}

export function fit(box = whole()) {
  isSteered = true;
  centre(box, scaleFor(box));
}

export function pan(across, down) {
  isSteered = true;
  look(camera.x + across, camera.y + down, camera.scale);
}

/** About a point of the window, or else the middle of the view. */
export function zoom(factor, about) {
  const { left, top, width, height } = view().getBoundingClientRect();
  const [x, y] = about ? [about.clientX - left, about.clientY - top] : [width / 2, height / 2];
  const scale = Math.min(CLOSEST, Math.max(scaleFor(whole()) / 3, camera.scale * factor));
  isSteered = true;
  look(x - ((x - camera.x) * scale) / camera.scale, y - ((y - camera.y) * scale) / camera.scale, scale);
}

export function pointAt({ clientX, clientY }) {
  const { left, top } = view().getBoundingClientRect();
  return [(clientX - left - camera.x) / camera.scale, (clientY - top - camera.y) / camera.scale];
}

/** The floor under a point of the world, or the nearest. */
export function floorAt([x, y]) {
  const away = (floor) => {
    const [left, top, width, height] = boxOf(floor);
    return Math.hypot(Math.max(left - x, 0, x - left - width), Math.max(top - y, 0, y - top - height));
  };
  return [...view().querySelectorAll(".storey")].reduce((best, floor) => (away(floor) < away(best) ? floor : best));
}

/** Brings a room's spot into view, if it is not. */
export function reveal(spot) {
  const box = boxOf(spot);
  const [x, y] = [box[0] + box[2] / 2, box[1] + box[3] / 2];
  const isWithin = (at, size) => at > 2 * MARGIN && at < size - 2 * MARGIN;
  const { clientWidth, clientHeight } = view();
  if (isWithin(camera.x + x * camera.scale, clientWidth) && isWithin(camera.y + y * camera.scale - TOP, clientHeight - TOP)) return;
  centre(box, camera.scale, boxOf(floorAt([x, y])));
}

/** All of the site if its names can then be read; if not, one floor; if not, the part that matters now. */
function frame() {
  const readable = Number(view().dataset.readable);
  const spot = view().querySelector("[data-follow]");
  const box = spot ? boxOf(spot) : boxOf(view().querySelector(".storey"));
  const floor = boxOf(floorAt(box));
  if (scaleFor(whole()) >= readable) centre(whole(), scaleFor(whole()));
  else centre(box, Math.max(scaleFor(floor), spot && !("building" in view().dataset) ? readable * 0.62 : 0), floor);
}

const resizes = new ResizeObserver(() => view() && !isSteered && frame());

/** Call it whenever the page has changed. */
export function arrange() {
  if (!view()) return;
  for (const [key, names] of Object.entries(PROPERTIES)) {
    for (const { dataset } of view().querySelectorAll(`[data-${key}]`)) {
      const selector = `[data-${key}="${dataset[key]}"]`;
      if (placed.has(selector)) continue;
      placed.add(selector);
      const values = numbers(dataset[key]).map((value, place) => `--${names[place]}:${value}`);
      places.insertRule(`${selector}{${values.join(";")}}`, places.cssRules.length);
    }
  }
  const spot = view().querySelector("[data-follow]");
  const hasMoved = followed !== (followed = spot?.dataset.box);
  const hasNewTool = tool !== (tool = view().dataset.building);
  if (site !== (site = view().dataset.site)) {
    isSteered = false;
    frame();
  } else if (hasNewTool && !isSteered) frame();
  else if (!view().querySelector(".world").style.translate) look(camera.x, camera.y, camera.scale);
  if (spot && hasMoved) reveal(spot);
  resizes.observe(view());
}

addEventListener("click", ({ target }) => {
  const { dataset } = target.closest("[data-zoom], [data-show]") ?? {};
  if (dataset?.zoom) zoom(Number(dataset.zoom));
  else if (dataset) fit(dataset.show ? numbers(dataset.show) : undefined);
});
