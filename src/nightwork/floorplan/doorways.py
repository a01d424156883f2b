"""Where a way between two rooms of one floor goes, if nobody has said."""

from collections.abc import Iterator
from heapq import nlargest
from itertools import groupby, pairwise

from nightwork.floorplan.ground import Ground, Wall, diagonal, middle, overlap, places, rounded
from nightwork.floorplan.parts import Opening
from nightwork.floorplan.walks import walk
from nightwork.geometry import Box, bounds
from nightwork.values.points import Corners

_DOOR = 100
_NARROWEST = 20
_SKIN, _THICKEST = 5, 60
"""How far beyond a wall to look for the next room."""
_MOST_WALLS = 40
_STEP, _MOST_STEPS = 100, 500


def gap_between(ground: Ground, one: str, other: str) -> Corners:
    """In the middle of the longest wall that they share, if there is one."""
    under, over = sorted((one, other), key=ground.height.__getitem__)
    left, top, width, height = ground.bounds[under]
    reach = Box(left - _THICKEST, top - _THICKEST, width + 2 * _THICKEST, height + 2 * _THICKEST)
    if not overlap(reach, ground.bounds[over]):
        return ()
    near = set(ground.walls_near(*diagonal(reach)))
    walls = nlargest(_MOST_WALLS, filter(near.__contains__, ground.walls[over]), key=_length)
    shared = max((part for wall in walls for part in _facing(ground, wall, under)), key=_length, default=None)
    if not shared or _length(shared) < _NARROWEST:
        return ()
    return _gap(shared, middle(shared[1:]))


def path_between(ground: Ground, one: str, other: str, start: complex, end: complex) -> Opening | None:
    """From a point in one to a point in the other, round all other rooms. Later paths keep off it."""
    points = walk(ground, start, end, through=(one, other), step=_STEP, most_steps=_MOST_STEPS)
    crossings = sorted(
        (
            (place, along, wall)
            for place, line in enumerate(pairwise(points))
            for wall in ground.walls_near(*line)
            if (along := wall.crossing(*line)) is not None
        ),
        key=lambda crossing: crossing[:2],
    )
    for leaves, enters in pairwise(crossings):
        if (leaves[2].zone, enters[2].zone) == (one, other):
            first, last = (
                points[at] + along * (points[at + 1] - points[at]) for at, along, _ in (leaves, enters)
            )
            path = rounded(first, *points[leaves[0] + 1 : enters[0] + 1], last)
            lines = list(pairwise(places(path)))
            if any(ground.room_at(middle(line)) for line in lines):
                return None
            for line in lines:
                ground.add(Wall("", *line))
            return Opening((one, other), _gap(leaves[2], first), path)
    return None


def _length(wall: Wall) -> float:
    return abs(wall.end - wall.start)


def _gap(wall: Wall, at: complex) -> Corners:
    half = (wall.end - wall.start) * min(_DOOR / _length(wall), 0.8) / 2
    return rounded(wall.nearest(at - half), wall.nearest(at + half))


def _facing(ground: Ground, wall: Wall, other: str) -> Iterator[Wall]:
    """The stretches of a wall that have its own room on one side, and the other room on the other."""
    run = wall.end - wall.start
    out = run * 1j / abs(run)
    ends = (end for near in ground.walls_near(*diagonal(_box_of(wall), _THICKEST)) for end in near[1:])
    beside = (place for end in ends if abs((place := (end - wall.start) / run).imag * run) <= _THICKEST)
    cuts = sorted({0.0, 1.0, *(round(place.real, 3) for place in beside if 0 < place.real < 1)})

    def faces(span: tuple[float, float]) -> bool:
        point = wall.start + run * sum(span) / 2
        return any(
            ground.room_at(point - side * _SKIN) == wall.zone
            and any(ground.room_at(point + side * depth) == other for depth in (_SKIN, _THICKEST))
            for side in (out, -out)
        )

    for is_shared, group in groupby(pairwise(cuts), faces):
        if is_shared:
            spans = list(group)
            yield Wall(wall.zone, wall.start + run * spans[0][0], wall.start + run * spans[-1][1])


def _box_of(wall: Wall) -> Box:
    return bounds(rounded(wall.start, wall.end))
