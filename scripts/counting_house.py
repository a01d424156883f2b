"""The map in the guide's pictures. All lengths are in squares of the grid."""

import json
from base64 import b64encode
from collections.abc import Iterator
from random import Random

from playwright.sync_api import Browser

from tests.maps.drawn import door, line, universal

WIDTH, HEIGHT, PIXELS_TO_A_SQUARE = 27, 19, 64
ROOMS = {
    "Kitchen": (3, 2, 8, 7, "tiles"),
    "Dining room": (8, 2, 15, 7, "planks"),
    "Study": (15, 2, 20, 7, "planks"),
    "Vault": (20, 2, 24, 7, "flags"),
    "Yard": (3, 7, 8, 15, "cobbles"),
    "Gallery": (8, 7, 24, 10, "flags"),
    "Hall": (8, 10, 15, 15, "tiles"),
    "Guardroom": (15, 10, 20, 15, "flags"),
    "Store": (20, 10, 24, 15, "planks"),
}
"""Left, top, right, bottom and floor, in the order in which Nightwork numbers them."""

ACROSS, DOWN = (1, 0), (0, 1)
DOORS = {
    *((x, y, ACROSS) for x, y in ((5, 7), (11, 7), (17, 7), (11, 10), (17, 10), (21, 10), (11, 15))),
    *((x, y, DOWN) for x, y in ((3, 12), (8, 4), (20, 4))),
}
EDGES = sorted(
    {
        edge
        for left, top, right, bottom, _ in ROOMS.values()
        for edge in (
            *((x, y, ACROSS) for x in range(left, right) for y in (top, bottom)),
            *((x, y, DOWN) for y in range(top, bottom) for x in (left, right)),
        )
    }
)
"""Each square's length of wall or door, by where it starts and which way it runs."""

FLOORS = {
    "planks": (2, 0.25, "#4a3019", ("#8a5f38", "#7d5430", "#94693f", "#835a35")),
    "tiles": (0.5, 0.5, "#6b6252", ("#b9ad92", "#ada083", "#c2b79e", "#a89a7d")),
    "flags": (1, 0.5, "#42454b", ("#7b7f86", "#70747b", "#858990", "#767a80")),
    "cobbles": (0.4, 0.25, "#3d3a33", ("#7a7364", "#6c6657", "#857e6d", "#635e51")),
}
"""The length and width of one piece, the colour between pieces, and their own colours."""
WOOD, DARK_WOOD, IRON, GOLD, LINEN = "#a9773f", "#5b391c", "#34373d", "#e3b94d", "#e8e0cc"
LAMPS = ((3.6, 4.5), (11.5, 4.5), (17.5, 3.3), (10, 7.4), (20, 7.4), (11.5, 14.4), (17, 12.6), (3.5, 11.4))
TREES = ((1, 1.5), (0.8, 5), (1.2, 8.3), (25.9, 2), (26.2, 6), (25.7, 10), (26, 14), (6, 0.2), (19, 0.1))
EFFECTS = """
<filter id="shadow"><feDropShadow dx=".06" dy=".09" stdDeviation=".08" flood-opacity=".7"/></filter>
<filter id="grain"><feTurbulence type="fractalNoise" baseFrequency="1.1" numOctaves="4"/>
  <feColorMatrix values="0 0 0 0 0  0 0 0 0 0  0 0 0 0 0  .7 0 0 0 -.22"/></filter>
<radialGradient id="glow"><stop stop-color="#ffd27a" stop-opacity=".5"/>
  <stop offset="1" stop-color="#ffb347" stop-opacity="0"/></radialGradient>
"""


def _box(x: float, y: float, width: float, height: float, fill: str, edge: str = "#0006") -> str:
    paint = f'fill="{fill}" stroke="{edge}" stroke-width=".035"'
    return f'<rect x="{x}" y="{y}" width="{width}" height="{height}" rx=".04" {paint}/>'


def _disc(x: float, y: float, radius: float, fill: str, edge: str = "none") -> str:
    return f'<circle cx="{x}" cy="{y}" r="{radius}" fill="{fill}" stroke="{edge}" stroke-width=".06"/>'


def _floor(left: float, top: float, right: float, bottom: float, kind: str, luck: Random) -> Iterator[str]:
    length, width, joint, colours = FLOORS[kind]
    yield f'<svg x="{left}" y="{top}" width="{right - left}" height="{bottom - top}">'
    for row in range(round((bottom - top) / width)):
        start = 0 if length == width else -luck.random() * length
        for piece in range(int((right - left) / length) + 2):
            yield _box(start + piece * length, row * width, length, width, luck.choice(colours), joint)
    yield "</svg>"


def _grounds(luck: Random) -> Iterator[str]:
    yield _box(0, 0, WIDTH, HEIGHT, "#3f5a35")
    for _ in range(500):
        yield _disc(luck.uniform(0, WIDTH), luck.uniform(0, HEIGHT), luck.uniform(0.05, 0.3), "#5a7a4433")
    yield _box(-1, 17, WIDTH + 2, 3, "#24506a")
    for _ in range(70):
        yield _box(luck.uniform(0, WIDTH), luck.uniform(17, HEIGHT), luck.random(), 0.04, "#6ea3bf77", "none")
    yield from _floor(0, 15, WIDTH, 17, "cobbles", luck)
    yield from _floor(1.5, 11.5, 3, 15, "cobbles", luck)
    yield from _floor(10.5, 17, 12.5, 18.5, "planks", luck)


def _rugs() -> Iterator[str]:
    for x, y, width, height, colour in (
        (9, 8, 14, 1, "#7c2630"),
        (10.5, 10.8, 2, 3.4, "#7c2630"),
        (16, 4.2, 3, 2, "#27496b"),
    ):
        yield _box(x, y, width, height, colour)
        yield _box(x + 0.12, y + 0.12, width - 0.24, height - 0.24, "none", GOLD)


def _furniture(luck: Random) -> Iterator[str]:
    yield f'<path d="M12.8 17.9q1.2-.9 3.2 0q-2 .9-3.2 0" fill="{WOOD}"/>'
    yield _box(3.1, 3.6, 0.8, 1.8, IRON) + _disc(3.5, 4.5, 0.25, "#f08a2c") + _box(4.6, 2.2, 3, 0.7, WOOD)
    seats = [(10 + place, side) for place in range(4) for side in (-1, 1)]
    yield from (_box(x - 0.25, 4.25 + 0.8 * side, 0.5, 0.5, DARK_WOOD) for x, side in seats)
    yield _box(9.4, 3.85, 4.2, 1.3, WOOD)
    yield from (_disc(x, 4.5 + 0.35 * side, 0.16, LINEN) for x, side in seats)
    yield (
        _box(16.5, 2.9, 2, 0.9, DARK_WOOD)
        + _box(17.1, 3.1, 0.6, 0.45, LINEN)
        + _box(15.15, 2.3, 0.45, 4, IRON)
    )
    for book in range(19):
        yield _box(15.2, 2.4 + book * 0.2, 0.35, 0.18, luck.choice(("#7c2630", "#27496b", "#3f5a35", WOOD)))
    for y in (2.5, 4.05, 5.6):
        yield _box(23.1, y, 0.65, 1, DARK_WOOD) + _box(23.1, y + 0.42, 0.65, 0.14, GOLD)
    yield from (_disc(luck.gauss(21.6, 0.3), luck.gauss(2.9, 0.17), 0.07, GOLD) for _ in range(60))
    for y in (10.5, 12.05, 13.6):
        yield _box(18.2, y + 0.1, 1.6, 0.8, "#566178") + _box(19.35, y + 0.2, 0.35, 0.6, LINEN)
    yield _disc(16.1, 13.9, 0.6, WOOD, DARK_WOOD) + _disc(5.5, 13.4, 0.65, "#24506a", "#a09a8c")
    yield from (_disc(x, y, 0.3, "#d3cab4", "#8d846f") for x in (9.3, 13.7) for y in (11.3, 13.7))
    for x, y in ((20.3, 13.9), (21.2, 13.9), (20.3, 13), (22.9, 10.4), (6.9, 7.4), (17, 15.7), (17.9, 15.9)):
        yield _box(x, y, 0.8, 0.8, WOOD) + _box(x + 0.12, y + 0.12, 0.56, 0.56, "#96672f")
    for x, y in ((23.4, 14.4), (22.6, 14.4), (23.4, 13.6), (7.4, 6.4), (3.6, 7.7), (3.6, 8.5), (19.3, 16.1)):
        yield _disc(x, y, 0.34, WOOD, IRON) + _disc(x, y, 0.2, "none", DARK_WOOD)
    for x, y in TREES:
        for spread, colour in ((0.7, "#24401f"), (0.5, "#31552a"), (0.3, "#436b36")):
            for _ in range(9):
                yield _disc(
                    x + luck.uniform(-spread, spread), y + luck.uniform(-spread, spread), spread, colour
                )


def _walls() -> Iterator[str]:
    for x, y, (across, down) in sorted(EDGES, key=lambda edge: edge not in DOORS):
        colour, half = (WOOD, 0.08) if (x, y, (across, down)) in DOORS else ("#24211e", 0.14)
        yield _box(x - half, y - half, across + 2 * half, down + 2 * half, colour, "none")


def _painting() -> str:
    luck = Random(0)
    layers = (
        *_grounds(luck),
        *(piece for room in ROOMS.values() for piece in _floor(*room, luck)),
        *_rugs(),
        '<g filter="url(#shadow)">',
        *_furniture(luck),
        "</g>",
        *(_disc(x, y, 2.2, "url(#glow)") for x, y in LAMPS),
        f'<rect width="{WIDTH}" height="{HEIGHT}" filter="url(#grain)"/>',
        '<g filter="url(#shadow)">',
        *_walls(),
        "</g>",
    )
    size = f'viewBox="0 0 {WIDTH} {HEIGHT}" width="{WIDTH * PIXELS_TO_A_SQUARE}"'
    return f'<svg id="map" {size}>{EFFECTS}{"".join(layers)}</svg>'


def as_universal_vtt(browser: Browser) -> bytes:
    """The walls, the doors and the picture, as a map maker would export them."""
    with browser.new_page() as page:
        page.set_content(_painting())
        picture = page.locator("#map").screenshot(type="jpeg", quality=90)
    walls = [
        wall
        for x, y, (across, down) in EDGES
        for wall in (door if (x, y, (across, down)) in DOORS else line)((x, y), (x + across, y + down))
    ]
    return json.dumps(universal(walls, size=(WIDTH, HEIGHT), image=b64encode(picture).decode())).encode()
