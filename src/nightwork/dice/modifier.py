"""What is added to a d20, and whatever helps or hinders it."""

from typing import NamedTuple

from nightwork.dice.expression import Dice
from nightwork.errors import BadInput
from nightwork.words import fold, quoted

_MOST_BONUS = 50


class Boost(NamedTuple):
    """Help or hindrance on one roll. `reroll` rolls one d20 again if the roll fails, as Inspiration does."""

    advantage: bool = False
    disadvantage: bool = False
    bonus: Dice = Dice()
    reroll: bool = False

    @classmethod
    def parse(cls, written: str) -> "Boost":
        """Read `advantage`, `disadvantage`, `reroll`, `bless`, `+1d4` or `-2`."""
        if named := _NAMED.get(fold(written)):
            return named
        if not cls.is_written(written):
            raise BadInput(
                f"{quoted(written)} is not a boost. "
                "Use advantage, disadvantage, reroll, bless, guidance, bane or a signed bonus such as +1d4."
            )
        return PLAIN.plus(cls(bonus=Dice.parse(written)))

    @staticmethod
    def is_written(text: str) -> bool:
        """Whether some text is meant as a boost."""
        return fold(text) in _NAMED or text.strip().startswith(("+", "-", "−"))

    def plus(self, other: "Boost") -> "Boost":
        bonus = self.bonus.plus(other.bonus)
        if max(bonus.highest, -bonus.lowest) > _MOST_BONUS:
            raise BadInput(f"A bonus of {bonus} is past the limit of {_MOST_BONUS} either way.")
        return Boost(
            self.advantage or other.advantage,
            self.disadvantage or other.disadvantage,
            bonus,
            self.reroll or other.reroll,
        )

    @property
    def edge(self) -> int:
        """1 with advantage, -1 with disadvantage, 0 with neither or both."""
        return self.advantage - self.disadvantage

    def __str__(self) -> str:
        bonus = "" if self.bonus == Dice() else f"+{self.bonus}".replace("+-", "-")
        parts = (bonus, ("", "advantage", "disadvantage")[self.edge], "reroll" if self.reroll else "")
        return ", ".join(part for part in parts if part)


PLAIN = Boost()
ADVANTAGE = Boost(advantage=True)
DISADVANTAGE = Boost(disadvantage=True)

_NAMED = {
    "advantage": ADVANTAGE,
    "adv": ADVANTAGE,
    "disadvantage": DISADVANTAGE,
    "dis": DISADVANTAGE,
    "reroll": Boost(reroll=True),
    "inspiration": Boost(reroll=True),
    "bless": Boost(bonus=Dice.of(1, 4)),
    "guidance": Boost(bonus=Dice.of(1, 4)),
    "bane": Boost(bonus=Dice.of(-1, 4)),
}


class Modifier(NamedTuple):
    """One side of a d20 roll: `Athletics`, +7, with advantage."""

    name: str = ""
    bonus: int = 0
    boost: Boost = PLAIN

    def boosted(self, boost: Boost) -> "Modifier":
        if boost == PLAIN:
            return self
        return Modifier(self.name, self.bonus, boost if self.boost == PLAIN else self.boost.plus(boost))

    @property
    def worth(self) -> float:
        """The average it adds to a d20, by which a creature picks the better of two skills."""
        return (
            self.bonus
            if self.boost is PLAIN
            else self.bonus + self.boost.bonus.average + 3.325 * self.boost.edge
        )

    def __str__(self) -> str:
        text = f"{self.name} {self.bonus:+}" if self.name else "d20"
        return f"{text} ({boost})" if (boost := str(self.boost)) else text
