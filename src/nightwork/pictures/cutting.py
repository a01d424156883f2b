"""Which pixels of a picture lie within some outlines."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from math import ceil, floor, inf
from typing import NamedTuple

from nightwork.geometry import Box, Outline, area, bounds
from nightwork.geometry.nesting import along_walls, lies_within, overlap, reaches_into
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
    """A yard does not show the house that stands in it, but a hidden yard does not hide the house."""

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
        shapes = [
            ([((x - box.left) * across - left, (y - box.top) * down - top) for x, y in outline], shows)
            for outline, shows in self._layers()
        ]
        lies = box.left + left / across, box.top + top / down, (right - left) / across, (bottom - top) / down
        size = shrunk(right - left, bottom - top, _LONG_SIDE)
        return Layout((left, top, right, bottom), shapes, size, Box(*map(round, lies)))

    def _layers(self) -> Iterator[tuple[Outline, bool]]:
        """From the bottom up. What is shown lies under all that is hidden, but for what it is wholly in."""
        shown = [room for room in self.shown if room]
        # One that only touches would leave a notch as long as itself, and give a secret room away.
        hidden = [one for one in self.hidden if one and any(overlap(one, room) for room in shown)]
        layers = [(area(one), inf, one, False) for one in hidden]
        for room in shown:
            around = min((area(one) for one in hidden if lies_within(room, one)), default=inf)
            layers.append((around, area(room), room, True))
        for *_, outline, shows in sorted(layers, reverse=True):
            yield outline, shows
            # The strips between the rooms of a house would be a plan of it.
            for one in (one for one in hidden if shows and reaches_into(one, outline)):
                yield from ((strip, False) for strip in along_walls(one))
