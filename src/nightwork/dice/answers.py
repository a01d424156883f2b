"""Where rolled numbers come from: a list of physical rolls, a person who is asked, or digital dice.

Every answer is a short text, and all are kept, so an unfinished action is saved as its answers so far.
"""

import re
from collections import deque
from collections.abc import Callable, Iterable, Sequence
from dataclasses import dataclass, replace
from fractions import Fraction
from random import Random
from typing import Literal, TypeVar

from nightwork.dice.expression import Dice
from nightwork.dice.requests import D20, Harm, Side
from nightwork.dice.steps import Step
from nightwork.errors import BadInput
from nightwork.words import fold

Digital = Literal["all", "guards", "none"]
Meaning = TypeVar("Meaning")

ROLL_FOR_ME = "roll"
MOST_ANSWERS = 10_000


@dataclass(frozen=True)
class Option:
    name: str
    chance: Fraction | None = None


@dataclass(frozen=True)
class Question:
    """What is needed next: a throw of `dice`, or else one of the `options`."""

    key: str
    side: Side
    title: str
    dice: Dice | None = None
    detail: str = ""
    """Which die this is, and what is added to it."""
    against: str = ""
    options: tuple[Option, ...] = ()
    """For a throw, the results that the GM can name to settle it without dice."""
    takes_boost: bool = False
    """Whether `advantage`, `+1d4` or a total such as `=17` may still be given."""
    complaint: str = ""
    """Why the last answer was not taken."""
    who: str = ""
    """The name of whoever rolls or chooses."""
    default: str = ""
    """For a choice, the option that is taken when nobody is asked."""

    def __str__(self) -> str:
        wanted = self.detail if self.dice else ", ".join(option.name for option in self.options)
        return f"{self.title} ({wanted})"


class AnswerNeeded(BadInput):
    """The answers ran out. A heist keeps the action open; anywhere else this is bad input."""

    def __init__(self, question: Question) -> None:
        self.question = question
        lack = "The rolls ran out" if question.dice else "A choice is needed"
        super().__init__(f"{lack}. Still needed: {question}.")


class Answers:
    """Answers in this order: those `given`; digital dice for the sides in `digital`; then whoever `ask` asks.

    `ask` may raise AnswerNeeded to leave the question open, as `wait_for_answer` does.
    """

    def __init__(
        self,
        given: Iterable[int | str] | str = (),
        *,
        digital: Digital = "all",
        random: Random | None = None,
        ask: Callable[[Question], str] | None = None,
    ) -> None:
        self.unused = deque(split_answers(given))
        self.used: list[str] = []
        self.asked: list[str] = []
        """What each used answer was for."""
        self.digital = digital
        self.random = random or Random()
        self.ask = ask
        self._typed_ahead = 0

    @classmethod
    def of(cls, rolls: Iterable[int | str] | str | None, seed: int | None) -> "Answers":
        """Physical rolls if there are any, and digital dice if not."""
        return cls(rolls or (), digital="all" if rolls is None else "none", random=Random(seed))

    def take(self, question: Question, read: Callable[[str], Meaning]) -> Meaning:
        """The next answer, as `read` understands it. A person who slips is asked again."""
        while True:
            if self.unused and (question.dice or self.offers(question.options)):
                answer, typed = self.unused.popleft(), self._typed_ahead > 0
                self._typed_ahead -= typed
            elif self.rolls_itself(question):
                answer, typed = ROLL_FOR_ME, False
            else:
                answer, typed = self._reply(question), True
            if question.dice and fold(answer) == ROLL_FOR_ME:
                answer = str(self._throw(question.dice))
            try:
                meaning = read(answer)
            except BadInput as slip:
                if not typed:
                    raise BadInput(f"{question}: {slip}") from None
                self._forget_typed_ahead()
                question = replace(question, complaint=str(slip))
            else:
                self.used.append(answer)
                self.asked.append(f"{question.key} {question.dice or ''}")
                return meaning

    def settle(self, request: D20 | Harm) -> int | None:
        """A subclass may answer a request outright, so that no dice are asked for."""
        return None

    def hear(self, steps: Sequence[Step]) -> None:
        """Told the rolls so far before each question, for a subclass that shows them as it goes."""

    def offers(self, options: Iterable[Option]) -> bool:
        """Whether the next answer given names one of these options."""
        return bool(self.unused) and any(fold(self.unused[0]) == fold(option.name) for option in options)

    def _reply(self, question: Question) -> str:
        """One reply may hold the next answers too, such as both d20s."""
        answer, *ahead = split_answers((self.ask or wait_for_answer)(question)) or [ROLL_FOR_ME]
        self.unused.extendleft(reversed(ahead))
        self._typed_ahead += len(ahead)
        return answer

    def _forget_typed_ahead(self) -> None:
        while self._typed_ahead:
            self.unused.popleft()
            self._typed_ahead -= 1

    def rolls_itself(self, question: Question) -> bool:
        mine = self.digital == "all" or (self.digital == "guards" and question.side == "target")
        return mine and question.dice is not None

    def _throw(self, dice: Dice) -> int:
        return sum(self.random.randint(1, sides) for count, sides in dice.groups for _ in range(count))


def wait_for_answer(question: Question) -> str:
    raise AnswerNeeded(question)


def split_answers(given: Iterable[int | str] | str) -> list[str]:
    """`7,38`, `7 38` or a list, as a list of texts."""
    answers = re.findall(r"[^\s,;]+", given) if isinstance(given, str) else [str(item) for item in given]
    if len(answers) > MOST_ANSWERS:
        raise BadInput(f"At most {MOST_ANSWERS:,} rolls can be given at once.")
    return answers
