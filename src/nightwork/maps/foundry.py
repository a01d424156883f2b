"""A Foundry VTT scene, in the layouts from before and after version 10."""

import math
from collections.abc import Callable, Hashable, Iterator

from nightwork.errors import BadInput
from nightwork.maps import limits
from nightwork.maps.draft import OPEN, Barrier, Draft
from nightwork.maps.drawing import Drawing, Pin, Wall
from nightwork.maps.fields import Record, as_number, items, number, point, record, records, text
from nightwork.maps.rooms import find_rooms
from nightwork.words import counted

_SECRET_DOOR = 2
_LOCKED = 2
_HEX_ROWS, _HEX_COLUMNS = (2, 3), (4, 5)
_HEX_STRIDE = math.sqrt(3) / 2


def read(scene: Record) -> Draft:
    size, place = _picture(scene)
    listed = records(scene, "walls")
    limits.within(len(listed), limits.MOST_WALLS, "walls")
    # Foundry itself passes over a wall that has lost a coordinate.
    whole = [wall for wall in listed if len(items(wall, "c")) == 4 and None not in wall["c"]]
    walls = [(source, wall) for source in whole if (wall := _wall(source, place))]
    notes, stairs = list(_notes(scene)), list(_stairs(scene))
    limits.within(len(notes) + len(stairs), limits.MOST_MARKS, "doors and notes")

    drawings = []
    for floor, is_here in _floors(scene, whole):
        pins = [Pin(place(at), name) for source, at, name in notes if is_here(source)]
        landings = [(key, place(at)) for source, at, key in stairs if is_here(source)]
        drawings.append(
            Drawing(size, [wall for source, wall in walls if is_here(source)], pins, landings, floor)
        )
    draft = find_rooms(drawings)
    draft.name = text(scene, "navName") or text(scene, "name")
    backgrounds = (record(holder, "background") for holder in (scene, *records(scene, "levels")[:1]))
    draft.picture_name = next(filter(None, (text(one, "src") for one in backgrounds)), text(scene, "img"))
    if broken := len(listed) - len(whole):
        draft.warnings.append(f"Left out {counted(broken, 'wall')} with no position.")
    return draft


def _picture(scene: Record) -> tuple[complex, Callable[[complex], complex]]:
    """Its size in squares, and where a pixel of the padded canvas is on it."""
    is_new = isinstance(scene.get("grid"), dict)
    square = number(scene["grid"], "size", 100) if is_new else number(scene, "grid", 100)
    if square < 1:
        raise BadInput("The grid's size is less than a pixel. Set it in Foundry, and export the scene again.")
    width, height, padding = (
        number(scene, "width", 4000),
        number(scene, "height", 3000),
        number(scene, "padding", 0.25),
    )
    corner = _padding(scene, padding * complex(width, height), square)
    shift = complex(
        *(
            number(record(scene, "background"), f"offset{axis}", number(scene, f"shift{axis}", 0))
            for axis in "XY"
        )
    )
    return complex(width, height) / square, lambda pixel: (pixel + shift) / square - corner


def _padding(scene: Record, least: complex, square: float) -> complex:
    """In squares. It is rounded up to whole squares or hexes."""
    kind = number(scene["grid"], "type", 1) if isinstance(scene.get("grid"), dict) else 1
    across = down = 1.0
    is_hex = kind in _HEX_ROWS + _HEX_COLUMNS
    if is_hex and record(scene, "flags", "core").get("legacyHex"):
        across = down = round(square / _HEX_STRIDE) / square
        is_hex = False
    elif is_hex:
        across, down = (1, _HEX_STRIDE) if kind in _HEX_ROWS else (_HEX_STRIDE, 1)
    # Foundry multiplies by the inverse, which can round up where dividing would not.
    columns = math.ceil(least.real * (1 / (across * square)))
    rows = math.ceil(least.imag * (1 / (down * square)))
    # Every other row of hexes is set half a hex along.
    stagger = 0 if not is_hex else rows % 2 / 2 if kind in _HEX_ROWS else columns % 2 * 0.5j
    return complex(columns * across, rows * down) + stagger


def _wall(wall: Record, place: Callable[[complex], complex]) -> Wall | None:
    x1, y1, x2, y2 = (as_number(value, "c") for value in wall["c"])
    if door := number(wall, "door", 0):
        way = Barrier(secret=door == _SECRET_DOOR, locked=number(wall, "ds", 0) == _LOCKED)
    elif number(wall, "move", 1):
        way = None
    elif number(wall, "sight", number(wall, "sense", 1)) in (1, 20):
        way = OPEN  # a curtain
    else:
        return None
    return Wall(place(complex(x1, y1)), place(complex(x2, y2)), way)


def _notes(scene: Record) -> Iterator[tuple[Record, complex, str]]:
    for note in records(scene, "notes"):
        if None not in (note.get("x"), note.get("y")):
            yield note, point(note), text(note, "text")
    for note in records(record(scene, "flags", "ddb"), "notes"):
        label = text(note, "label")
        yield from ((note, point(at), label) for at in records(note, "positions"))


def _stairs(scene: Record) -> Iterator[tuple[Record, complex, Hashable]]:
    """The Stairways module pairs its ends by name. A region that teleports names the region it leads to."""
    flags = record(scene, "flags")
    holder = (
        (flags["stairways"], "data") if isinstance(flags.get("stairways"), dict) else (flags, "stairways")
    )
    for end in records(*holder):
        if None not in (end.get("x"), end.get("y")):
            yield end, point(end), text(end, "name")
    for region in records(scene, "regions"):
        shapes, behaviours = records(region, "shapes"), records(region, "behaviors")
        teleports = [record(one, "system") for one in behaviours if one.get("type") == "teleportToken"]
        if shapes and (teleports or not behaviours):
            middle = _middle(shapes[0])
            for address in (text(region, "_id"), *(text(teleport, "destination") for teleport in teleports)):
                if address:
                    yield region, middle, address.rpartition(".")[2]


def _middle(shape: Record) -> complex:
    if values := [as_number(value, "points") for value in items(shape, "points")]:
        return complex(sum(values[::2]), sum(values[1::2])) * 2 / len(values)
    corner = complex(number(shape, "x", 0), number(shape, "y", 0))
    return corner + complex(number(shape, "width", 0), number(shape, "height", 0)) / 2


def _floors(scene: Record, walls: list[Record]) -> Iterator[tuple[int, Callable[[Record], bool]]]:
    """Floors that lie one over another, each with a test of what is on it."""
    levels = {_heights(level)[0]: text(level, "_id") for level in records(scene, "levels")}
    if len(levels) < 2:
        # With the Levels module, only the heights of the doors show where the floors are.
        bottoms = {_heights(wall)[0] for wall in walls if wall.get("door")} - {-math.inf}
        levels = dict.fromkeys(bottoms, "")
    if len(levels) < 2:
        yield 0, lambda _: True
        return
    limits.within(len(levels), limits.MOST_FLOORS, "floors")
    ground = sorted(levels).index(min(levels, key=abs))
    for floor, height in enumerate(sorted(levels), -ground):

        def is_here(thing: Record, height: float = height) -> bool:
            if levels[height] and (listed := items(thing, "levels")):
                return levels[height] in listed
            bottom, top = _heights(thing)
            return bottom == height or bottom <= height < top

        yield floor, is_here


def _heights(thing: Record) -> tuple[float, float]:
    if isinstance(thing.get("elevation"), int | float):
        return (number(thing, "elevation"),) * 2
    span = record(thing, "flags", "wall-height") or record(thing, "elevation")
    bottom, top = span.get("bottom"), span.get("top")
    return (
        as_number(bottom, "bottom") if isinstance(bottom, int | float) else -math.inf,
        as_number(top, "top") if isinstance(top, int | float) else math.inf,
    )
