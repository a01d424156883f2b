"""What lies under each floor: its picture, where that goes, and the areas that were taken for rock."""

from collections.abc import Iterator
from dataclasses import replace

from nightwork.geometry import Box, bounds
from nightwork.heist.state import Floor, Heist
from nightwork.maps.draft import Draft
from nightwork.maps.pairing import is_same_shape
from nightwork.pictures import Picture, digest_of

_PLAIN_LONG_SIDE = 3000
"""A plain picture has no scale, and most battle maps are about thirty squares long."""


def backdrops(draft: Draft, heist: Heist) -> Iterator[Floor]:
    """For a draft that is on its floors."""
    if draft.is_plain_picture:
        yield from _under_rooms(draft, heist)
        return
    pictures = {draft.layers[place]: picture for place, picture in draft.pictures.items()}
    if draft.box and not all(is_same_shape(draft.box, picture) for picture in pictures.values()):
        _warn_of_stretching(draft)
    for level in draft.levels if draft.box else ():
        layer = level if level in draft.layers else draft.layers[0]
        there = heist.floors.get(str(layer))
        digest = digest_of(pictures[layer].content) if layer in pictures else there and there.picture
        spare = tuple(place.outline for place in draft.spare if place.floor == level)
        yield Floor(level=level, picture=digest or None, box=draft.box or Box(), spare=spare)


def _under_rooms(draft: Draft, heist: Heist) -> Iterator[Floor]:
    level, picture = draft.layers[0], draft.pictures[0]
    floor, rooms = heist.floors.get(str(level), Floor(level=level)), _rooms_on(heist, level)
    box = floor.box
    if not (box.width and (rooms or floor.spare or not floor.picture)):
        box = _covering(rooms, picture)
    elif not is_same_shape(box, picture):
        _warn_of_stretching(draft)
    for each in (
        floor,
        *(other for other in heist.floors.values() if _are_side_by_side(heist, floor, other)),
    ):
        yield replace(each, picture=digest_of(picture.content), box=box)


def _rooms_on(heist: Heist, level: int) -> Box | None:
    corners = [corner for zone in heist.zones.values() if zone.floor == level for corner in zone.outline]
    return bounds(corners) if corners else None


def _covering(rooms: Box | None, picture: Picture) -> Box:
    if not rooms:
        scale = _PLAIN_LONG_SIDE / max(picture.width, picture.height)
        return Box(0, 0, max(1, round(picture.width * scale)), max(1, round(picture.height * scale)))
    scale = max(rooms.width / picture.width, rooms.height / picture.height, 1 / min(picture[1:]))
    width, height = round(picture.width * scale), round(picture.height * scale)
    return Box(
        rooms.left + (rooms.width - width) // 2, rooms.top + (rooms.height - height) // 2, width, height
    )


def _are_side_by_side(heist: Heist, floor: Floor, other: Floor) -> bool:
    """Drawn on one picture, so that a new picture is for both."""
    one, two = _rooms_on(heist, floor.level), _rooms_on(heist, other.level)
    if not (one and two and floor.box.width and (floor.box, floor.picture) == (other.box, other.picture)):
        return False
    both = bounds([one[:2], two[:2], *((box.left + box.width, box.top + box.height) for box in (one, two))])
    return both.width >= one.width + two.width or both.height >= one.height + two.height


def _warn_of_stretching(draft: Draft) -> None:
    draft.warnings.append("The picture has another shape than the map, and is stretched to fit it.")
