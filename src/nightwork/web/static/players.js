import { arrange } from "./map/camera.js";
import "./map/pointer.js";
import { morph } from "./morph.js";
import { follow } from "./stream.js";

const PICTURE_WAIT_MS = 1500;

const view = document.getElementById("view");
let latest, leader;
let rooms = new Map();

/** If the party has split and not all of it fits, the map stays with whoever moved last. */
function lookAtLeader() {
  const tokens = [...view.querySelectorAll(".token.character")];
  const spots = new Map(tokens.map((token) => [token.getAttribute("aria-label"), token.closest(".spot")]));
  const before = rooms;
  rooms = new Map([...spots].map(([who, spot]) => [who, spot.querySelector("p").textContent]));
  leader = [...rooms.keys()].find((who) => before.has(who) && rooms.get(who) !== before.get(who)) ?? leader;
  (spots.get(leader) ?? [...spots.values()][0])?.setAttribute("data-follow", "");
  arrange();
}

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
  lookAtLeader();
}

lookAtLeader();
follow("/players", show, "Not connected, so this may be old. Trying again…");
