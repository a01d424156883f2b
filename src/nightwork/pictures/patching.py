"""Laying the floor around a secret room over it, so that it leaves no hole."""

from collections.abc import Callable, Iterator, Sequence
from functools import cache
from itertools import islice, product
from math import ceil, dist
from typing import NamedTuple

from nightwork.geometry import Box, Outline, Point, bounds, contains, distance_to_wall
from nightwork.geometry.nesting import WALL

_SIDES = (100, 50, 20)
"""A whole square, where one fits, so that the grid runs on across the patch."""
_RINGS = 4
_MOST_SAMPLES, _MOST_TRIED, _MOST_ACROSS = 32, 400, 100


class Patch(NamedTuple):
    """Squares that are all of one size, by their top left corners."""

    samples: list[Point]
    """Of bare floor, as far as outlines can tell. The one that is most like them all is used."""
    places: list[Point]
    size: Point


def patch_over(
    secret: Outline, around: Sequence[Outline], inside: Sequence[Outline], blur: int
) -> Patch | None:
    """From the floor of the rooms `around` it, keeping `blur` clear of them and of all `inside` them."""
    box = bounds(secret).grown(WALL + blur)

    @cache
    def is_floor(point: Point) -> bool:
        return any(
            contains(room, point) and distance_to_wall(room, point) >= blur for room in around
        ) and not any(contains(one, point) or distance_to_wall(one, point) < WALL + blur for one in inside)

    for side in _SIDES:
        side *= ceil(max(box.width, box.height) / side / _MOST_ACROSS)
        if samples := list(islice(_bare(box, side, is_floor), _MOST_SAMPLES)):
            return Patch(samples, list(_squares(box, side)), (side, side))
    return None


def _bare(box: Box, side: int, is_floor: Callable[[Point], bool]) -> Iterator[Point]:
    """The nearest first. Those in the box are for a room that is no rectangle."""
    within = {*_squares(box, side)}
    squares = sorted(
        _squares(box.grown(_RINGS * side), side),
        key=lambda at: (at in within, dist((at[0] + side / 2, at[1] + side / 2), box.middle)),
    )
    for x, y in squares[:: 1 + len(squares) // _MOST_TRIED]:
        if all(map(is_floor, product((x, x + side // 2, x + side), (y, y + side // 2, y + side)))):
            yield x, y


def _squares(box: Box, side: int) -> Iterator[Point]:
    return product(range(box.left, box.left + box.width, side), range(box.top, box.top + box.height, side))
