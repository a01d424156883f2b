"""A room's shape, in few corners."""

from collections.abc import Collection, Sequence

from nightwork.geometry import Outline, distance_to_line, in_hundredths
from nightwork.geometry.lattice import Areas, Lattice, node, spot

Cell = tuple[int, int]

_LONG = 200
_CORNERS = 0, 1, 1 + 1j, 1j, 0


def simplified(ring: Sequence[complex], slack: float, scale: float) -> Outline:
    """Douglas and Peucker's method, on a ring whose last point is its first."""
    turns = [
        ring[0],
        *(b for a, b, c in zip(ring, ring[1:], ring[2:], strict=False) if b - a != c - b),
        ring[0],
    ]
    kept, spans = [], [(0, len(turns) - 1)]
    while spans:
        first, last = spans.pop()
        start = turns[first]
        strays = [distance_to_line(turn, start, turns[last]) for turn in turns[first:last]]
        if max(strays) <= slack:
            kept.append(start)
            continue
        # Cutting a long span near its middle keeps a zigzag from taking quadratic time.
        margin = len(strays) // 8 if len(strays) > _LONG else 0
        cut = first + max(range(margin, len(strays) - margin), key=strays.__getitem__)
        spans += [(cut, last), (first, cut)]
    return tuple((round(corner.real * scale), round(corner.imag * scale)) for corner in kept)


def around(cells: Collection[Cell]) -> Outline:
    """The outline of some grid squares."""
    lattice = Lattice()
    for x, y in cells:
        for side, neighbour in enumerate(((x, y - 1), (x + 1, y), (x, y + 1), (x - 1, y))):
            if neighbour not in cells:
                lattice.draw(node(complex(x, y) + corner) for corner in _CORNERS[side : side + 2])
    rim = max(Areas(lattice).found, key=lambda area: area.size).rim
    return simplified([spot(point) for point in rim], 0, 100)


def edge_between(cell: Cell, neighbour: Cell) -> Outline:
    one, other = complex(*cell), complex(*neighbour)
    middle, half = (one + other + 1 + 1j) / 2, (other - one) * 0.5j
    return tuple(sorted(in_hundredths(middle - half, middle + half)))
