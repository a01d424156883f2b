// Fingers, the mouse and the wheel on a map. A drag moves the map, unless something else wants it.

import { pan, view, zoom } from "./camera.js";

const SLOP = 7;
const WHEEL = 0.0015;
const PINCHED_WHEEL = 0.01; // A touchpad's pinch comes as the wheel with Ctrl, in far smaller steps.

const pointers = new Map();
let start; // The press that may become a drag.
let drag;
let wasDragged = false;
let claim = () => null;

/** `by` is given the press that began a drag. It answers with { move, drop, cancel }, or leaves it to the map. */
export function claimDrags(by) {
  claim = by;
}

function spread() {
  const [one, other] = pointers.values();
  const middle = { clientX: (one.clientX + other.clientX) / 2, clientY: (one.clientY + other.clientY) / 2 };
  return { ...middle, apart: Math.hypot(one.clientX - other.clientX, one.clientY - other.clientY) || 1 };
}

function giveUp() {
  drag?.cancel();
  drag = start = null;
}

addEventListener("pointerdown", (event) => {
  if (event.isPrimary) {
    pointers.clear();
    wasDragged = false;
  }
  if (!view()?.contains(event.target)) return;
  pointers.set(event.pointerId, event);
  giveUp();
  if (pointers.size === 1) start = event;
});

addEventListener("pointermove", (event) => {
  const last = pointers.get(event.pointerId);
  if (!last) return;
  if (start) {
    if (Math.hypot(event.clientX - start.clientX, event.clientY - start.clientY) < SLOP) return;
    drag = start.button || start.shiftKey ? null : claim(start);
    start = null;
  }
  wasDragged = true;
  const before = pointers.size > 1 ? spread() : last;
  pointers.set(event.pointerId, event);
  if (drag) return drag.move(event);
  const now = pointers.size > 1 ? spread() : event;
  pan(now.clientX - before.clientX, now.clientY - before.clientY);
  if (now.apart) zoom(now.apart / before.apart, now);
});

addEventListener("pointerup", (event) => {
  if (!pointers.delete(event.pointerId)) return;
  drag?.drop(event);
  giveUp();
});

addEventListener("pointercancel", (event) => pointers.delete(event.pointerId) && giveUp());

addEventListener("keydown", (event) => {
  if (event.key !== "Escape" || !drag) return;
  event.stopPropagation();
  pointers.clear();
  giveUp();
}, true);

// The end of a drag is no tap.
addEventListener("click", (event) => {
  if (!wasDragged || !event.detail) return;
  wasDragged = false;
  event.preventDefault();
  event.stopImmediatePropagation();
}, true);

addEventListener("wheel", (event) => {
  if (!view()?.contains(event.target)) return;
  event.preventDefault();
  const pixels = event.deltaMode ? event.deltaY * 30 : event.deltaY;
  zoom(Math.exp(-Math.max(-40, Math.min(40, pixels * (event.ctrlKey ? 1 : WHEEL / PINCHED_WHEEL))) * PINCHED_WHEEL), event);
}, { passive: false });
