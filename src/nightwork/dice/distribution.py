"""How many ways some dice can make each total."""

from collections.abc import Iterator
from functools import lru_cache
from itertools import accumulate, chain, repeat
from operator import sub
from typing import NamedTuple

from nightwork.dice.expression import Dice


class Distribution(NamedTuple):
    """`ways[i]` ways to make `lowest + i`."""

    lowest: int
    ways: tuple[int, ...]

    def items(self) -> Iterator[tuple[int, int]]:
        return enumerate(self.ways, self.lowest)

    def plus(self, other: "Distribution") -> "Distribution":
        ways = [0] * (len(self.ways) + len(other.ways) - 1)
        for offset, mine in enumerate(self.ways):
            for index, theirs in enumerate(other.ways, offset):
                ways[index] += mine * theirs
        return Distribution(self.lowest + other.lowest, tuple(ways))


def totals(dice: Dice) -> Distribution:
    sides = sorted(sides for count, sides in dice.groups for _ in range(abs(count)))
    return Distribution(dice.lowest, _ways(tuple(sides)))


@lru_cache(maxsize=1024)
def _ways(sides: tuple[int, ...]) -> tuple[int, ...]:
    """One die more is a sliding sum, so 10d6 is built from 9d6 in a single pass."""
    if not sides:
        return (1,)
    running = list(accumulate(chain(_ways(sides[:-1]), repeat(0, sides[-1] - 1))))
    return tuple(map(sub, running, chain(repeat(0, sides[-1]), running)))
