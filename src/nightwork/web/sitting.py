"""One heist as it is being played: its file, and the little that matters only while the screen is on."""

from collections.abc import Iterable
from dataclasses import dataclass
from hashlib import blake2s
from itertools import dropwhile
from pathlib import Path
from typing import NamedTuple

from nightwork.dice.answers import ROLL_FOR_ME, Answers, Digital
from nightwork.errors import BadInput
from nightwork.heist import Command, Finish, GoOn, Heist, Outcome, Wait, underway
from nightwork.heist.log import Entry
from nightwork.store import HeistFile


class Told(NamedTuple):
    """The rolls of the last action, and what was done after them."""

    entries: list[Entry]
    can_be_corrected: bool
    """Not so if all were made in secret, as the clock ran."""


@dataclass
class Sitting:
    path: Path
    file: HeistFile
    plan: list[Command] | None = None
    """While actions are being gathered to go on three."""
    _told: tuple[int, Told] | None = None
    _waiting: range = range(0)

    @property
    def heist(self) -> Heist:
        return self.file.heist

    @property
    def version(self) -> str:
        """What a page carries, so that a tap on it cannot land on a later revision, or on another heist."""
        planned = "" if self.plan is None else f".{_digest(repr(self.plan).encode())}"
        return f"{_digest(bytes(self.path))}.{self.file.revision}{planned}"

    @property
    def just_rolled(self) -> Told | None:
        return self._told[1] if self._told and self._told[0] == self.file.revision else None

    @property
    def wait_left(self) -> int:
        """The seconds still to go of a wait that was cut short."""
        clock = self.heist.site.clock
        return self._waiting.stop - clock if clock in self._waiting else 0

    def stop_waiting(self) -> None:
        self._waiting = range(0)

    def check(self, seen: str) -> None:
        """Refuse a tap that was made on a page that is out of date."""
        if seen != self.version:
            raise OutOfDate("The heist had moved on by the time of that tap, so it changed nothing.")

    def do(self, command: Command, answers: Iterable[str] = (), digital: Digital = "all") -> None:
        """Each roll is a command of its own, whoever makes it, so that undo steps back by one roll."""
        given = list(answers)
        # A wire's finish opens with a choice that is never asked for, so it must come with the command.
        outcome = self._save(command, [given.pop(0)] if given and isinstance(command, GoOn | Finish) else [])
        was_asked = bool(outcome.paused) or isinstance(command, GoOn)
        while outcome.paused:
            if not given:
                question = underway.standing(self.heist, self.heist.underway[outcome.paused]).question
                if not (question and Answers(digital=digital).rolls_itself(question)):
                    break
                given.append(ROLL_FOR_ME)
            outcome = self._save(GoOn(outcome.paused), [given.pop(0)])
        from_first_roll = dropwhile(lambda entry: not entry.steps, outcome.entries)
        told = [entry for entry in from_first_roll if entry.steps or (was_asked and entry.kind == "action")]
        self._told = (self.file.revision, Told(told, was_asked)) if told else None
        if isinstance(command, Wait) and command.seconds is not None:
            self._waiting = range(self.heist.site.clock, self.heist.site.clock + outcome.wait_left)

    def _save(self, command: Command, answers: list[str]) -> Outcome:
        dice = Answers(answers, digital="none")
        return self.file.do(command, dice, pause=True, revision=self.file.revision)


def _digest(data: bytes) -> str:
    return blake2s(data, digest_size=6).hexdigest()


class OutOfDate(BadInput):
    """The page that a tap was made on no longer shows the heist as it is."""
