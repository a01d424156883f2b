"""Which pixels of a picture lie within some outlines."""

from collections.abc import Sequence
from dataclasses import dataclass
from math import ceil, floor
from typing import NamedTuple

from nightwork.geometry import Box, Outline, area, bounds
from nightwork.pictures.formats import shrunk

_LONG_SIDE = 2048
"""A cutting is made again for each room that the party enters, and is sent to phones."""
_RIM = 2
"""Clear pixels around it, so that its edge is trimmed like any other."""


class Cutting(NamedTuple):
    content: bytes
    box: Box
    """Where it lies on the map."""


class Layout(NamedTuple):
    """A stencil in the pixels of one picture."""

    crop: tuple[int, int, int, int]
    """Left, top, right and bottom."""
    shapes: list[tuple[list[tuple[float, float]], bool]]
    """To be painted in order, each with whether it shows. They are measured from the crop's corner."""
    size: tuple[int, int]
    """What the crop is shrunk to. That comes last, as it blends each pixel with its neighbours."""
    box: Box


@dataclass(frozen=True)
class Stencil:
    box: Box
    """Where the whole picture lies on the map."""
    shown: Sequence[Outline]
    hidden: Sequence[Outline] = ()
    """Where outlines overlap the smaller counts, so that a yard does not show the house that stands in it."""

    def on(self, width: int, height: int) -> Layout | None:
        """None if it shows nothing of a picture of that size."""
        box, corners = self.box, [corner for outline in self.shown for corner in outline]
        if not corners or min(box.width, box.height) <= 0:
            return None
        across, down, part = width / box.width, height / box.height, bounds(corners)
        x, y = part.left - box.left, part.top - box.top
        left, right = max(0, floor(x * across) - _RIM), min(width, ceil((x + part.width) * across) + _RIM)
        top, bottom = max(0, floor(y * down) - _RIM), min(height, ceil((y + part.height) * down) + _RIM)
        if left >= right or top >= bottom:
            return None
        outlines = [(one, True) for one in self.shown if one] + [(one, False) for one in self.hidden if one]
        shapes = [
            ([((x - box.left) * across - left, (y - box.top) * down - top) for x, y in outline], shows)
            for outline, shows in sorted(outlines, key=lambda pair: -area(pair[0]))
        ]
        lies = box.left + left / across, box.top + top / down, (right - left) / across, (bottom - top) / down
        size = shrunk(right - left, bottom - top, _LONG_SIDE)
        return Layout((left, top, right, bottom), shapes, size, Box(*map(round, lies)))
