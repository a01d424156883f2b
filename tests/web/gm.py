"""A GM at the screen, who finds things by their names and counts taps."""

from playwright.sync_api import expect

from tests.web.serving import settle

_BRING = """([type, text, name]) => {
  const data = new DataTransfer();
  name ? data.items.add(new File([text], name)) : data.setData("text/plain", text);
  const init = { dataTransfer: data, clipboardData: data, bubbles: true, cancelable: true };
  document.body.dispatchEvent(new (type === "drop" ? DragEvent : ClipboardEvent)(type, init));
}"""


class GM:
    def __init__(self, page):
        self.page, self.taps = page, 0

    def tap(self, name, within="body", exact=False):
        """The first button or link whose name holds `name`."""
        scope = self.page.locator(within)
        controls = (scope.get_by_role(role, name=str(name), exact=exact) for role in ("button", "link"))
        self._press(next(controls).or_(next(controls)).first)

    def tick(self, label, within="#main"):
        scope = self.page.locator(within)
        self._press(
            scope.get_by_role("radio", name=label).or_(scope.get_by_role("checkbox", name=label)).first
        )

    def unfold(self, title):
        self._press(self.page.locator("summary", has_text=title).first)

    def roll(self, *faces):
        for face in faces:
            self._press(self.page.locator(f"#stage button[name=answer][value='{face}']").first)

    def go(self, title):
        self.tap(title, "nav", exact=True)

    def fill(self, within="#main", **by_name):
        for name, value in by_name.items():
            field = self.page.locator(within).locator(f"[name='{name}']:visible")
            if field.evaluate("field => field.tagName") == "SELECT":
                field.select_option(label=value)
            else:
                field.fill(str(value))
        settle(self.page)

    def rolls_all_dice(self):
        self.tap("More", ".tools")
        self.tap("Dice and this heist")
        self.tap("No dice")
        self.tap("Close")

    def brings(self, event, text, file_name=None):
        """A `drop` or a `paste` on the page, of a file if it has a name."""
        self.page.evaluate(_BRING, [event, text, file_name])
        settle(self.page)

    def keys(self, *keys):
        for key in keys:
            self.page.keyboard.press(key)
            settle(self.page)

    def sees(self, text, within="#main"):
        expect(self.page.locator(within)).to_contain_text(text)

    def _press(self, control):
        control.click()
        self.taps += 1
        settle(self.page)
