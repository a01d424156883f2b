"""Dice as they are written: `2d6+1d4+3`."""

import re
from collections import Counter
from typing import NamedTuple

from nightwork.errors import BadInput
from nightwork.words import quoted

MOST_DICE = 100
HIGHEST_TOTAL = 1000

_LONGEST_TEXT = 100
_TERM = re.compile(r"\s*([+-]?)\s*(?:([0-9]*)\s*d\s*([0-9]+)|([0-9]+))\s*")
_DASHES = str.maketrans("−–—", "---")


class Dice(NamedTuple):
    """Some dice and a number to add. `groups` holds (count, sides); a negative count is subtracted."""

    groups: tuple[tuple[int, int], ...] = ()
    flat: int = 0

    @classmethod
    def of(cls, count: int, sides: int) -> "Dice":
        return cls(((count, sides),) if count else ())

    @classmethod
    def parse(cls, written: object) -> "Dice":
        """Read `1d6+1`, `1D6 + 1`, `d4` or a plain number."""
        text = str(written).translate(_DASHES).lower().strip()
        dice, position = cls(), 0
        while position < len(text) or not position:
            term = _TERM.match(text, position) if len(text) <= _LONGEST_TEXT else None
            if not term or (position and not term[1]) or (term[3] and not int(term[3])):
                raise BadInput(f"{quoted(written)} is not dice. Write them like 2d6+3.")
            sign = -1 if term[1] == "-" else 1
            if term[4]:
                dice = dice.plus(cls(flat=sign * int(term[4])))
            else:
                dice = dice.plus(cls.of(sign * int(term[2] or 1), int(term[3])))
            position = term.end()
        return dice.within_limits()

    def within_limits(self) -> "Dice":
        """These dice, unless there are so many that their odds would be slow to count."""
        reach = sum(abs(count) * sides for count, sides in self.groups) + abs(self.flat)
        if sum(abs(count) for count, _ in self.groups) > MOST_DICE or reach > HIGHEST_TOTAL:
            raise BadInput(
                f"{quoted(self)} is past the limit of {MOST_DICE} dice and a total of {HIGHEST_TOTAL}."
            )
        return self

    def plus(self, other: "Dice") -> "Dice":
        # Added and subtracted dice stay apart: Bless and Bane are both rolled.
        counts: Counter[tuple[int, bool]] = Counter()
        for count, sides in self.groups + other.groups:
            counts[sides, count < 0] += count
        return Dice(tuple((count, sides) for (sides, _), count in counts.items()), self.flat + other.flat)

    def doubled(self) -> "Dice":
        """Twice the dice and the same number, as on a critical hit."""
        return Dice(tuple((2 * count, sides) for count, sides in self.groups), self.flat)

    @property
    def bare(self) -> "Dice":
        """The dice that are picked up, without the number."""
        return Dice(self.groups)

    @property
    def lowest(self) -> int:
        return self.flat + sum(min(count, count * sides) for count, sides in self.groups)

    @property
    def highest(self) -> int:
        return self.flat + sum(max(count, count * sides) for count, sides in self.groups)

    @property
    def average(self) -> float:
        return (self.lowest + self.highest) / 2

    def __str__(self) -> str:
        text = "".join(f"{count:+}d{sides}" for count, sides in self.groups)
        return (text + (f"{self.flat:+}" if self.flat or not text else "")).removeprefix("+")
