// Brings the page up to date in place, so that focus, open panels and half-typed forms stay as they are.

const touched = new WeakSet();
addEventListener("input", (event) => touched.add(event.target), true);

/** Once a form is sent, its fields follow the server again. */
export function forget(form) {
  for (const field of form.elements) touched.delete(field);
  HTMLFormElement.prototype.reset.call(form);
}

function isTouched(field) {
  const group = field.type === "radio" ? [...field.form.elements].filter(({ name }) => name === field.name) : [field];
  return group.some((one) => touched.has(one));
}

function needsChange(old, fresh) {
  if (old.dataset?.part ? old.dataset.part === fresh.dataset?.part : old.isEqualNode(fresh)) return false;
  if (!old.matches?.("input, select, textarea") || !isTouched(old)) return true;
  const isSameChoice = !["radio", "checkbox"].includes(old.type) || old.value === fresh.value;
  if (old.name === fresh.name && isSameChoice) return false;
  touched.delete(old);
  return true;
}

export function morph(target, content, morphStyle = "outerHTML") {
  Idiomorph.morph(target, content, {
    morphStyle,
    callbacks: { beforeNodeMorphed: needsChange, beforeAttributeUpdated: (name) => name !== "open" && name !== "style" },
  });
}

/** Nothing stays but the parts that were not sent again. */
export function replace(target, content) {
  for (const part of content.querySelectorAll("[data-part]")) {
    part.replaceWith(target.querySelector(`[data-part="${part.dataset.part}"]`) ?? part);
  }
  target.replaceWith(content);
}
