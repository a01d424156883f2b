"""Points and outlines. A point is whole hundredths of a square, across and then down."""

from collections.abc import Iterable, Iterator
from typing import NamedTuple

Point = tuple[int, ...]
Outline = tuple[Point, ...]


class Box(NamedTuple):
    left: int = 0
    top: int = 0
    width: int = 0
    height: int = 0

    @property
    def middle(self) -> Point:
        return self.left + self.width // 2, self.top + self.height // 2

    def overlaps(self, other: "Box") -> bool:
        across, down = other.left - self.left, other.top - self.top
        return -other.width < across < self.width and -other.height < down < self.height

    def grown(self, margin: int) -> "Box":
        return Box(self.left - margin, self.top - margin, self.width + 2 * margin, self.height + 2 * margin)


def in_hundredths(*points: complex) -> Outline:
    """From grid squares."""
    return tuple((round(100 * point.real), round(100 * point.imag)) for point in points)


def sides(outline: Outline) -> Iterator[tuple[Point, Point]]:
    return zip(outline, (*outline[1:], *outline[:1]), strict=True)


def area(outline: Outline) -> float:
    return abs(sum(x * next_y - next_x * y for (x, y), (next_x, next_y) in sides(outline))) / 2


def bounds(points: Iterable[Point]) -> Box:
    xs, ys = zip(*points, strict=True)
    return Box(min(xs), min(ys), max(xs) - min(xs), max(ys) - min(ys))


def crossings(outline: Outline, y: float) -> list[float]:
    """Where a level line passes through it, from the left. In pairs, these are the stretches inside."""
    return sorted(
        x1 + (y - y1) * (x2 - x1) / (y2 - y1) for (x1, y1), (x2, y2) in sides(outline) if (y1 > y) != (y2 > y)
    )


def contains(outline: Outline, point: tuple[float, ...]) -> bool:
    return sum(x > point[0] for x in crossings(outline, point[1])) % 2 == 1


def distance_to_line(point: complex, start: complex, end: complex) -> float:
    along = min(1, max(0, ((point - start) / (end - start)).real)) if end != start else 0
    return abs(point - start - along * (end - start))


def distance_to_wall(outline: Outline, point: tuple[float, ...]) -> float:
    return min(
        distance_to_line(complex(*point), complex(*one), complex(*other)) for one, other in sides(outline)
    )
