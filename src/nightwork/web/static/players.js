import { arrange } from "./map/camera.js";
import "./map/pointer.js";
import { morph } from "./morph.js";
import { follow } from "./stream.js";

const PICTURE_WAIT_MS = 1500;

const view = document.getElementById("view");
let latest;

/** The map would go blank while a new picture came, so that is fetched first, if it is quick. */
function withPictures(html) {
  const pictures = [...new DOMParser().parseFromString(html, "text/html").images].filter(({ id }) => !document.getElementById(id));
  const loads = pictures.map((picture) => Object.assign(new Image(), { src: picture.getAttribute("src") }).decode());
  return Promise.race([Promise.allSettled(loads), new Promise((resolve) => setTimeout(resolve, PICTURE_WAIT_MS))]);
}

async function show(html) {
  latest = html;
  await withPictures(html);
  if (html !== latest) return;
  morph(view, html, "innerHTML");
  arrange();
}

arrange();
follow("/players", show, "Not connected, so this may be old. Trying again…");
