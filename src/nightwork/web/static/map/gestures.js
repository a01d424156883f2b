// A tap or a drag on the map fills in a form and sends it. It knows nothing of the game.
//
// What can be tapped or dragged has `data-thing`. A form says which things it answers with `data-tap` or `data-drag`
// ("ground" is anywhere), and what a drag shows with `data-draws`. Its fields say what they want with `data-takes`:
// any of the thing's own data, or one of the values in `dragged`. With no such form, a link is only a link.

import { visit } from "../send.js";
import { floorAt, numbers, pointAt, scale, view } from "./camera.js";
import { claimDrags } from "./pointer.js";
import { SHAPES, doorway, written } from "./shapes.js";

const SMALLEST_BOX = 12; // Pixels.

const formFor = (how, kind) => document.querySelector(`form[data-${how}~="${kind}"]`);
const polygonOf = (zone) => view().querySelector(`.room[data-zone="${CSS.escape(zone ?? "")}"] polygon`);
const roomAt = ({ clientX, clientY }) =>
  document.elementsFromPoint(clientX, clientY).map((one) => one.closest(".room")).find(Boolean);

let sending = Promise.resolve();
let lastTapped;

function answered() {
  return new Promise((resolve) => {
    if (!("busy" in document.body.dataset)) return resolve();
    new MutationObserver((_, watcher) => {
      watcher.disconnect();
      resolve(answered());
    }).observe(document.body, { attributeFilter: ["data-busy"] });
  });
}

function send(how, kind, values) {
  const submit = () => {
    const form = formFor(how, kind);
    if (!form) return;
    for (const field of form.querySelectorAll("[data-takes]")) {
      field.value = values[field.dataset.takes] ?? field.dataset.otherwise ?? "";
    }
    form.requestSubmit();
  };
  // A builder's next tap need not wait, and goes to the form as the last tap has left it.
  if ("building" in view().dataset) sending = sending.then(answered).then(submit);
  else submit();
}

addEventListener("click", (event) => {
  const thing = event.target.closest("[data-thing]");
  const kind = thing?.dataset.thing.split(" ").find((one) => formFor("tap", one));
  if (!kind || event.ctrlKey || event.metaKey) return;
  event.preventDefault();
  event.stopImmediatePropagation();
  if (event.detail > 1 && thing.dataset.zone === lastTapped) return;
  lastTapped = thing.dataset.zone;
  send("tap", kind, { ...thing.dataset, query: thing.getAttribute("href")?.split("?")[1] });
}, true);

function dragged(thing, floor, points, end) {
  const [from, to] = [thing?.dataset.zone, roomAt(end)?.dataset.zone];
  const beyond = polygonOf(to);
  const isDoor = points.length === 2 && polygonOf(from) && floor.contains(beyond ?? floor);
  return {
    ...thing?.dataset,
    to,
    floor: floor.dataset.floor,
    points: written(points),
    crossed: roomAt(midway(points, floor))?.dataset.zone,
    doorway: isDoor ? written(doorway(polygonOf(from), beyond, points)) : "",
  };
}

function midway(points, floor) {
  const middle = new DOMPoint(...[0, 1].map((axis) => (points[0][axis] + points.at(-1)[axis]) / 2));
  const { x, y } = middle.matrixTransform(floor.getScreenCTM());
  return { clientX: x, clientY: y };
}

claimDrags((press) => {
  const things = [press.target.closest("[data-thing]"), roomAt(press)];
  const kinds = [...things.flatMap((one) => one?.dataset.thing.split(" ").map((kind) => [kind, one]) ?? []), ["ground"]];
  const [kind, thing] = kinds.find(([kind]) => formFor("drag", kind)) ?? [];
  if (!kind) return null;
  const form = formFor("drag", kind);
  const polygon = polygonOf(thing?.dataset.zone);
  const floor = polygon?.closest(".storey") ?? floorAt(pointAt(press));
  const onFloor = (event) => pointAt(event).map((at, axis) => at - numbers(floor.dataset.shift)[axis]);
  const [shape, from] = [SHAPES[form.dataset.draws ?? "line"]({ floor, polygon, thing }), onFloor(press)];
  const sketch = () => floor.querySelector(".sketch");
  let aimed;

  function aim(room) {
    aimed?.classList.remove("aimed");
    (aimed = form.querySelector("[data-takes=to]") && room)?.classList.add("aimed");
  }
  return {
    move(event) {
      sketch().setAttribute("points", written(shape(from, onFloor(event))));
      aim(roomAt(event));
    },
    drop(event) {
      const values = dragged(thing, floor, shape(from, onFloor(event)), event);
      const goal = form.querySelector("[data-takes=to]");
      const isNowhere = goal && [undefined, values.zone].includes(values.to ?? goal.dataset.otherwise);
      const isThin = form.dataset.draws === "box" && from.some((at, axis) => Math.abs(onFloor(event)[axis] - at) * scale() < SMALLEST_BOX);
      if (!isNowhere && !isThin) send("drag", kind, values);
    },
    cancel() {
      sketch().setAttribute("points", "");
      aim();
    },
  };
});

// A right click, or a long press, follows the link that a tap would have acted on.
addEventListener("contextmenu", (event) => {
  const link = event.target.closest("a.room");
  if (!link || "building" in view().dataset) return;
  event.preventDefault();
  visit(link.getAttribute("href"), "push");
});
