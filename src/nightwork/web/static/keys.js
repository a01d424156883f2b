// A key presses the first control on the page that names it in `data-key`. Digits go to the roll that is due.

import { showNotice } from "./show.js";

const first = (selector) => [...document.querySelectorAll(selector)].find((e) => !e.disabled && e.offsetParent);

addEventListener("keydown", (event) => {
  const isTyping = event.target.matches("input:not([type=radio], [type=checkbox]), select, textarea");
  if (event.ctrlKey || event.metaKey || event.altKey || event.repeat) return;
  if (event.key === "Escape") {
    const menu = document.querySelector(".menu[open]");
    if (menu) return menu.removeAttribute("open");
    if (document.querySelector("#notice > *")) return showNotice();
  }
  // An emptied roll field keeps the focus, and must not swallow the keys that follow.
  const isIdle = event.target.matches("[data-roll]") && !event.target.value;
  if (isTyping && !isIdle) return event.key === "Escape" && event.target.blur();

  const roll = first("[data-roll]");
  if (roll && /^[0-9=+-]$/.test(event.key)) return isIdle || roll.focus();
  const key = event.key.length === 1 ? event.key.toLowerCase() : event.key;
  const control = first(`[data-key="${CSS.escape(key)}"]`);
  if (!control) return;
  event.preventDefault();
  control.click();
});
