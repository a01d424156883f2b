import { morph } from "./morph.js";
import { follow } from "./stream.js";

const view = document.getElementById("view");

follow("/players", (html) => morph(view, html, "innerHTML"), "Not connected, so this may be old. Trying again…");
