"""A GM at one of `engines`. Taps and drags go through the browser's own input."""

from base64 import b64encode
from contextlib import contextmanager

from tests.web.engines import wait_for

_FIND = """const [selector, text] = arguments;
const shown = [...document.querySelectorAll(selector)].filter((one) => one.getClientRects().length);
const found = shown.find((one) => (one.ariaLabel ?? one.textContent).includes(text));
if (!found) return null;"""
_CLEAR_POINT = f"""{_FIND}
if (!found.closest("#map")) found.scrollIntoView({{ block: "nearest" }});
const {{ x, y, width, height }} = found.getBoundingClientRect();
const shares = [0.5, 0.3, 0.7, 0.1, 0.9];
const points = shares.flatMap((down) => shares.map((across) => [x + width * across, y + height * down]));
return points.find((point) => found.contains(document.elementFromPoint(...point)));"""
_BOX = f"""{_FIND}
const {{ x, y, width, height }} = found.getBoundingClientRect();
return [x, y, width, height];"""
_DROP = """const [name, content] = arguments;
const dataTransfer = new DataTransfer();
dataTransfer.items.add(new File([Uint8Array.from(atob(content), (one) => one.charCodeAt(0))], name));
document.body.dispatchEvent(new DragEvent("drop", { dataTransfer, bubbles: true, cancelable: true }));"""
_SETTLED = """if (!window.faults) {
  window.faults = [];
  for (const type of ["error", "unhandledrejection", "securitypolicyviolation"]) {
    addEventListener(type, (event) => faults.push(`${event.message ?? event.reason ?? event.blockedURI}`));
  }
}
const progress = document.getElementById("progress");
if (progress?.hidden) return [[document.getElementById("starting").innerText]];
if (progress) progress.style.display = "none";  // Without a GPU, drawing it takes longer than the start.
return document.querySelector("body[data-connected=yes]:not([data-busy])") && [faults];"""


class DrivenGM:
    def __init__(self, engine):
        self.engine = engine

    def opens(self, link):
        self.engine.go(link)
        self.settle()

    def reloads(self):
        self.engine.driver.refresh()
        self.settle()

    def settle(self):
        """A script's error, or a breach of the policy, fails the test."""
        (faults,) = wait_for(lambda: self.engine.run(_SETTLED), "the page to settle")
        assert not faults, faults

    @contextmanager
    def at(self, window):
        own = self.engine.driver.current_window_handle
        self.engine.turn_to(window)
        self.settle()
        yield
        self.engine.turn_to(own)

    def opens_a_window(self, text):
        driver = self.engine.driver
        before = set(driver.window_handles)
        self.taps(text)
        return wait_for(lambda: set(driver.window_handles) - before, "another window").pop()

    def point(self, selector, text=""):
        """Where nothing lies on the first such thing whose name holds `text`."""
        return wait_for(lambda: self.engine.run(_CLEAR_POINT, selector, text), f"{selector} {text}")

    def box(self, selector, text=""):
        return wait_for(lambda: self.engine.run(_BOX, selector, text), f"{selector} {text}")

    def sees(self, text, within="#main"):
        self.box(within, text)

    def finds(self, script, answer):
        wait_for(lambda: self.engine.run(script) == answer, f"{answer} from {script}")

    def taps(self, text, selector="a, button, summary"):
        self.drags(self.point(selector, text))

    def drags(self, start, *onward):
        moves = [
            {"type": "pointerMove", "x": round(x), "y": round(y), "duration": 0} for x, y in (start, *onward)
        ]
        down, up = ({"type": kind, "button": 0} for kind in ("pointerDown", "pointerUp"))
        self.engine.act([{"type": "pointer", "id": "mouse", "actions": [moves[0], down, *moves[1:], up]}])
        self.settle()

    def drops(self, name, content):
        self.engine.run(_DROP, name, b64encode(content).decode())
        self.settle()
