"""Many targets in one walk of a rule.

A rule only hands a target's numbers on to its rolls. Given a column in place of each number, the exact
driver gets a column of weights from each roll, and its arithmetic runs down all of them at once.
"""

from collections.abc import Callable, Iterable, Sequence
from itertools import repeat
from operator import add, mul
from typing import Generic, TypeAlias, TypeVar

Value = TypeVar("Value")


class Weights:
    """One whole number for each target, added and multiplied item by item.

    They are only worked out if they are read, and those of a path that misses the goal never are.
    """

    __slots__ = ("_items",)

    def __init__(self, items: Callable[[], Iterable[int]]) -> None:
        self._items: Callable[[], Iterable[int]] | list[int] = items

    @property
    def items(self) -> list[int]:
        if not isinstance(self._items, list):
            self._items = list(self._items())
        return self._items

    def __add__(self, other: "Weight") -> "Weights":
        return self if other == 0 else Weights(lambda: map(add, self.items, each(other)))

    def __mul__(self, other: "Weight") -> "Weights":
        return self if other == 1 else Weights(lambda: map(mul, self.items, each(other)))

    __radd__ = __add__
    __rmul__ = __mul__


Weight: TypeAlias = int | Weights


def each(weight: Weight) -> Iterable[int]:
    """A weight target by target. A plain number is the same for all, however many."""
    return weight.items if isinstance(weight, Weights) else repeat(weight)


def extreme(pick: Callable[..., int], weights: Sequence[Weight]) -> Weight:
    """The `min` or `max` of several weights, target by target."""
    if any(isinstance(weight, Weights) for weight in weights):
        return Weights(lambda: map(pick, *map(each, weights)))
    return pick(weights)


class Column(Generic[Value]):
    """One value for each target, such as its AC."""

    __slots__ = ("distinct", "places")

    def __init__(self, values: Iterable[Value]) -> None:
        seen: dict[Value, int] = {}
        self.places = [seen.setdefault(value, len(seen)) for value in values]
        self.distinct = list(seen)

    def spread(self, weights: Sequence[int]) -> Weights:
        """An outcome's weight against every target, from that against each distinct value."""
        return Weights(lambda: map(weights.__getitem__, self.places))
