// Sends files as `fetch` would, and shows how far they have got, which `fetch` cannot tell.

const make = (tag, properties) => Object.assign(document.createElement(tag), properties);

function workOn(files) {
  if (files.some(({ name }) => /vtt$/i.test(name))) return "Finding rooms…";
  return files.some(({ type }) => type.startsWith("image/")) ? "Fitting the picture…" : "Reading it…";
}

export function upload(url, { method, body, headers }) {
  const files = body.getAll("file").filter((file) => file.name);
  const line = make("p", { textContent: files.length ? "Sending…" : workOn(files) });
  const bar = make("progress", { ariaLabel: "Progress" });
  document.getElementById("notice").replaceChildren(line, bar);

  const request = new XMLHttpRequest();
  request.open(method, url);
  for (const header of Object.entries(headers)) request.setRequestHeader(...header);
  request.upload.onprogress = ({ loaded, total }) => Object.assign(bar, { max: total, value: loaded });
  request.upload.onload = () => {
    line.textContent = workOn(files);
    bar.removeAttribute("value");
  };
  return new Promise((resolve, reject) => {
    request.onerror = reject;
    request.onload = () => {
      const place = { "Content-Location": request.getResponseHeader("Content-Location") ?? "" };
      const answer = new Response(request.responseText, { status: request.status, headers: place });
      resolve(Object.defineProperty(answer, "url", { value: request.responseURL }));
    };
    request.send(body);
  });
}
