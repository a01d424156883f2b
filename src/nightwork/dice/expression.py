"""Dice as they are written: `2d6+1d4+3`, or `2d6min3`."""

import re
from collections import Counter
from typing import NamedTuple

from nightwork.dice.die import REROLL, Die
from nightwork.errors import BadInput
from nightwork.words import quoted

MOST_DICE = 100
HIGHEST_TOTAL = 1000

_LONGEST_TEXT = 100
_TERM = re.compile(
    r"\s*(?P<sign>[+-]?)\s*(?:(?P<count>[0-9]*)\s*d\s*(?P<sides>[0-9]+)"
    rf"(?P<reroll>{REROLL})(?:min(?P<floor>[0-9]+))?|(?P<flat>[0-9]+))\s*"
)
_DASHES = str.maketrans("−–—", "---")


class Dice(NamedTuple):
    """Some dice and a number to add. `groups` holds (count, die); a negative count is subtracted."""

    groups: tuple[tuple[int, Die], ...] = ()
    flat: int = 0

    @classmethod
    def of(cls, count: int, sides: int) -> "Dice":
        return cls(((count, Die(sides)),) if count else ())

    @classmethod
    def parse(cls, written: object) -> "Dice":
        """Read `1d6+1`, `1D6 + 1`, `d4` or a plain number."""
        text = str(written).translate(_DASHES).lower().strip()
        dice, position = cls(), 0
        while position < len(text) or not position:
            term = _TERM.match(text, position) if len(text) <= _LONGEST_TEXT else None
            if not term or (position and not term["sign"]):
                raise BadInput(f"{quoted(written)} is not dice. Write them like 2d6+3.")
            if term["flat"]:
                dice = dice.plus(cls(flat=int(term["sign"] + term["flat"])))
            else:
                count, die = int(term["sign"] + (term["count"] or "1")), _die(term)
                dice = dice.plus(cls(((count, die),) if count else ()))
            position = term.end()
        return dice.within_limits()

    def within_limits(self) -> "Dice":
        """These dice, unless there are so many that their odds would be slow to count."""
        reach = sum(abs(count) * die.sides for count, die in self.groups) + abs(self.flat)
        if sum(abs(count) for count, _ in self.groups) > MOST_DICE or reach > HIGHEST_TOTAL:
            raise BadInput(
                f"{quoted(self)} is past the limit of {MOST_DICE} dice and a total of {HIGHEST_TOTAL}."
            )
        return self

    def plus(self, other: "Dice") -> "Dice":
        # Added and subtracted dice stay apart: Bless and Bane are both rolled.
        counts: Counter[tuple[Die, bool]] = Counter()
        for count, die in self.groups + other.groups:
            counts[die, count < 0] += count
        return Dice(tuple((count, die) for (die, _), count in counts.items()), self.flat + other.flat)

    def doubled(self) -> "Dice":
        """Twice the dice and the same number, as on a critical hit."""
        return Dice(tuple((2 * count, die) for count, die in self.groups), self.flat)

    @property
    def bare(self) -> "Dice":
        """The dice that are picked up, without the number."""
        return Dice(self.groups)

    @property
    def lowest(self) -> int:
        return self.flat + sum(
            count * (die.lowest if count > 0 else die.highest) for count, die in self.groups
        )

    @property
    def highest(self) -> int:
        return self.flat + sum(
            count * (die.highest if count > 0 else die.lowest) for count, die in self.groups
        )

    @property
    def average(self) -> float:
        return self.flat + sum(count * die.average for count, die in self.groups)

    def __str__(self) -> str:
        text = "".join(f"{count:+}{die}" for count, die in self.groups)
        return (text + (f"{self.flat:+}" if self.flat or not text else "")).removeprefix("+")


def _die(term: re.Match[str]) -> Die:
    die = Die(int(term["sides"]), int(term["floor"] or 1), term["reroll"])
    # One with too many sides is refused for that, and is not worked out first.
    if not 1 <= die.floor <= die.sides or (die.sides <= HIGHEST_TOTAL and not die.ways):
        raise BadInput(f"{quoted(term[0].strip())} is not dice that can be rolled. Write them like 2d6+3.")
    return die
