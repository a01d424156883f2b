"""Rectangles for zones that nobody has drawn, such that neighbours share a wall wherever they can.

Rooms are added one at a time, in the order in which their zones were made, and none looks ahead. So the plan
with one more zone is the plan without it and one more step, which moves other rooms only to gain a wall.
"""

from collections.abc import Collection, Iterator, Mapping, Sequence
from functools import cache
from heapq import heappop, heappush
from itertools import count
from random import Random

from nightwork.geometry import Box

_CELL = 200
"""The side of a cell, and so the least wall that neighbours share. Boxes here are in cells."""
_ROW = 1 << 20
"""A cell is one number: its column, and this many for each row."""
_USUAL = ((3, 2),)
_SHAPES = (*_USUAL, (4, 2), (3, 3), (5, 2), (4, 3), (3, 4), (6, 2), (3, 5), (7, 2), (3, 6))
_LONGEST = 30
_LANDSCAPE = 1.6
_MOST_MOVED = 8
_MOST_TRIES, _FIRST_CREDIT, _CREDIT_EACH = 120, 600, 12
"""Tries for one link. Each room also earns only so many moves, which keeps the time in line with the site."""


def wings(links: Mapping[str, Sequence[str]]) -> Iterator[dict[str, Box]]:
    """Each group of zones that are joined, with its rooms, in hundredths of a square about its first."""
    zones = list(links)
    numbers = {zone: number for number, zone in enumerate(zones)}
    seen = set[int]()
    for first in (number for number in range(len(zones)) if number not in seen):
        wing, waiting = _Wing(), [first]
        while waiting:
            if (room := heappop(waiting)) not in seen:
                seen.add(room)
                neighbours = sorted(numbers[zone] for zone in links[zones[room]])
                wing.add(room, [other for other in neighbours if other in wing.boxes])
                for other in neighbours:
                    heappush(waiting, other)
        yield {zones[room]: Box(*(_CELL * cells for cells in box)) for room, box in wing.boxes.items()}


class _Wing:
    def __init__(self) -> None:
        self.boxes: dict[int, Box] = {}
        self._links: dict[int, list[int]] = {}
        self._owners: dict[int, int] = {}
        self._gaps: dict[int, int] = {}
        self._random = Random(0)
        self._credit = _FIRST_CREDIT

    def add(self, room: int, neighbours: Sequence[int]) -> None:
        self._links[room] = list(neighbours)
        for other in neighbours:
            self._links[other].append(room)
        self._credit += _CREDIT_EACH
        if not neighbours:
            self._put(room, Box(-2, -1, 4, 3))
            return
        self._put(room, self._best(room) or self._apart_from(neighbours[0]))
        for other in neighbours:
            for attempt in range(_MOST_TRIES):
                if self._credit <= 0 or _touch(self.boxes[room], self.boxes[other]):
                    break
                mover, target = self._random.sample((room, other), 2)
                self._try_to_join(mover, target, min(_MOST_MOVED, 2 + attempt // 6))

    def _put(self, room: int, box: Box) -> None:
        self.boxes[room] = box
        self._owners.update(dict.fromkeys(_cells(box), room))

    def _lift(self, room: int) -> Box:
        for cell in _cells(box := self.boxes.pop(room)):
            del self._owners[cell]
        return box

    def _is_free(self, box: Box) -> bool:
        return self._owners.keys().isdisjoint(_cells(box))

    def _best(self, room: int, noise: float = 0) -> Box | None:
        """The free place that touches the most neighbours, and is small, snug and near the middle."""
        neighbours = {other for other in self._links[room] if other in self.boxes}
        anchors = [self.boxes[other] for other in self._links[room] if other in neighbours][:2]
        best, least = None, 0.0
        for shape in _SHAPES:
            for box in filter(self._is_free, (box for anchor in anchors for box in _beside(anchor, *shape))):
                around = [self._owners.get(cell) for cell in _rim(box)]
                cost = (
                    -1000 * len(neighbours.intersection(around))
                    + box.width * box.height
                    + 6 * around.count(None) / len(around)
                    + _remoteness(box)
                    + noise * self._random.random()
                )
                if best is None or cost < least:
                    best, least = box, cost
            if best is None or all(_touch(best, self.boxes[other]) for other in neighbours):
                break
        return best

    def _apart_from(self, room: int) -> Box:
        """The nearest free place to a room that is walled in."""
        left, top, width, height = self.boxes[room]
        for gap in count(self._gaps.get(room, 1)):
            self._gaps[room] = gap
            ring = _beside(Box(left - gap, top - gap, width + 2 * gap, height + 2 * gap), *_USUAL[0])
            if free := list(filter(self._is_free, ring)):
                return min(free, key=_remoteness)
        raise AssertionError

    def _try_to_join(self, mover: int, other: int, most_moved: int) -> None:
        """Force one room against the other, rehouse those that it upsets, and keep any gain in walls."""
        self._credit -= 1
        box = self._forced(mover, other)
        evicted = sorted({self._owners.get(cell, mover) for cell in _cells(box)} - {mover})
        if len(evicted) > most_moved:
            return
        before = {room: self._lift(room) for room in (mover, *evicted)}
        self._put(mover, box)
        waiting = [*evicted, *self._parted_from(mover)]
        for room in waiting:
            if room in self.boxes:
                if room in before or len(before) > most_moved or self._is_settled(room):
                    continue
                before[room] = self._lift(room)
            self._credit -= 1
            if not (place := self._best(room, noise=6)):
                break
            self._put(room, place)
            waiting += self._parted_from(room)
        else:
            if self._walls(before, {}) > self._walls(before, before):
                return
        for room in before.keys() & self.boxes.keys():
            self._lift(room)
        for room, place in before.items():
            self._put(room, place)

    def _forced(self, mover: int, other: int) -> Box:
        """The mover stretched towards free ground, or else set down anywhere beside the other."""
        left, top, width, height = self.boxes[mover]
        if self._random.random() < len(self._links[mover]) / (len(self._links[mover]) + 4):
            more = self._random.randint(1, 4)
            back = self._random.choice((0, more))
            if self._random.random() < 0.5 and width + more <= _LONGEST:
                return Box(left - back, top, width + more, height)
            if height + more <= _LONGEST:
                return Box(left, top - back, width, height + more)
        shape = self._random.choice((*_SHAPES, (width, height)))
        return self._random.choice(list(_beside(self.boxes[other], *shape)))

    def _parted_from(self, room: int) -> list[int]:
        placed = (other for other in self._links[room][-_LONGEST:] if other in self.boxes)
        return [other for other in placed if not _touch(self.boxes[room], self.boxes[other])]

    def _is_settled(self, room: int) -> bool:
        return not self._parted_from(room)

    def _walls(self, rooms: Collection[int], instead: Mapping[int, Box]) -> int:
        """How many of these rooms' links have a wall."""
        pairs = {(min(room, other), max(room, other)) for room in rooms for other in self._links[room]}
        return sum(_touch(*(instead.get(room) or self.boxes[room] for room in pair)) for pair in pairs)


def _touch(one: Box, other: Box) -> bool:
    across = min(one.left + one.width, other.left + other.width) - max(one.left, other.left)
    down = min(one.top + one.height, other.top + other.height) - max(one.top, other.top)
    return min(across, down) == 0 < max(across, down)


def _beside(anchor: Box, width: int, height: int) -> Iterator[Box]:
    for top in range(anchor.top - height + 1, anchor.top + anchor.height):
        yield Box(anchor.left + anchor.width, top, width, height)
        yield Box(anchor.left - width, top, width, height)
    for left in range(anchor.left - width + 1, anchor.left + anchor.width):
        yield Box(left, anchor.top - height, width, height)
        yield Box(left, anchor.top + anchor.height, width, height)


def _remoteness(box: Box) -> float:
    return max(abs(box.left + box.width / 2) / _LANDSCAPE, abs(box.top + box.height / 2)) / 2


def _cells(box: Box) -> Iterator[int]:
    return map((box.left + box.top * _ROW).__add__, _offsets(box.width, box.height)[0])


def _rim(box: Box) -> Iterator[int]:
    return map((box.left + box.top * _ROW).__add__, _offsets(box.width, box.height)[1])


@cache
def _offsets(width: int, height: int) -> tuple[list[int], list[int]]:
    """From a box's first cell to each of its own, and to each that shares a side with it."""
    return [x + y * _ROW for y in range(height) for x in range(width)], [
        *(x + y * _ROW for x in range(width) for y in (-1, height)),
        *(x + y * _ROW for x in (-1, width) for y in range(height)),
    ]
