"""Plays the evening of docs/guide.md, and rewrites its pictures: `python -m scripts.screenshots`."""

from collections.abc import Iterator
from io import BytesIO
from itertools import chain
from pathlib import Path
from tempfile import TemporaryDirectory

from PIL import Image
from playwright.sync_api import Browser, Page, expect

from scripts import counting_house
from tests.web import seeded_dice
from tests.web.gm import GM
from tests.web.serving import LAPTOP, Served, chromium, settle

IMAGES = Path(__file__).parents[1] / "docs" / "images"

Moments = Iterator[tuple[str, GM]]
"""Each picture's name, and whose page it shows."""


def building(gm: GM, map_file: bytes) -> Moments:
    yield "quick-takedown", gm
    gm.chooses_file("The Counting House.dd2vtt", map_file)
    for room in counting_house.ROOMS:
        if room == "Gallery":
            yield "names", gm
        gm.enters(room)
    gm.uses("Doors")
    gm.tap("Study to Vault", "#map")
    gm.uses("Loot")
    gm.taps_room("Vault")
    gm.enters("The ledger")
    gm.uses("Guards")
    for kind, posts in (("Bandit Captain", ["Study"]), ("Guard", ["Yard", "Hall", "Guardroom", "Guardroom"])):
        gm.tap(f"{kind} CR", "#stage")
        for room in posts:
            gm.taps_room(room)
    gm.uses("Patrols")
    gm.tap("Tough", "#stage")
    for room in ("Gallery", "Dining room", "Kitchen"):
        gm.taps_room(room)
    yield "patrols", gm
    gm.uses("Party")
    for character in ("Rogue", "Fighter", "Wizard"):
        gm.tap(character, "#ready-made")
    gm.tap("Start playing")
    gm.go("Prepare")
    expect(gm.page.locator("[data-working]")).to_have_count(0, timeout=120_000)
    yield "prepare", gm
    gm.go("Table")


def playing(gm: GM, player: GM) -> Moments:
    gm.walks("Yard")
    yield "meeting", gm
    gm.tap("Strike first")
    gm.tick("Knock out")
    gm.roll(14)
    gm.tap("+10")
    yield "proposal", gm
    gm.tap("Undo")
    gm.tap("Stash")
    for room in ("Kitchen", "Dining room", "Gallery"):
        gm.walks(room)
        gm.plays_on()
    gm.walks("Study")
    gm.tap("Strike first")
    yield "takedown", gm
    gm.roll(18)
    player.sees("dead in Study", "body")
    yield "players", player
    gm.tap("Pick: the lock to Vault")
    gm.plays_on()
    gm.walks("Vault")
    gm.tap("Take The ledger")
    gm.tap("More", ".tools")
    gm.tap("Leave the site")
    yield "end", gm


def visit(browser: Browser, link: str) -> GM:
    page = browser.new_context(**LAPTOP, color_scheme="dark", device_scale_factor=1.25).new_page()
    page.goto(link)
    settle(page)
    return GM(page)


def save(name: str, page: Page) -> None:
    assert not "".join(page.locator("#notice").all_inner_texts()), f"An error is on the page for {name}."
    page.mouse.move(0, 0)
    page.wait_for_load_state()
    Image.open(BytesIO(page.screenshot(animations="disabled"))).save(IMAGES / f"{name}.webp", quality=82)


def main() -> None:
    with (
        TemporaryDirectory() as folder,
        Served(Path(folder), program=[seeded_dice.__file__]) as served,
        chromium() as browser,
    ):
        gm, player = (visit(browser, link) for link in (served.gm_link, served.players_link))
        for name, viewer in chain(
            building(gm, counting_house.as_universal_vtt(browser)), playing(gm, player)
        ):
            save(name, viewer.page)


if __name__ == "__main__":
    main()
