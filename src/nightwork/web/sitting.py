"""One heist as it is being played: its file, and the little that matters only while the screen is on."""

from collections.abc import Iterable
from dataclasses import dataclass, field
from hashlib import blake2s
from pathlib import Path

from nightwork.dice.answers import ROLL_FOR_ME, Answers, Digital
from nightwork.errors import BadInput
from nightwork.heist import Command, GoOn, Heist, Outcome, Wait, underway
from nightwork.heist.log import Entry
from nightwork.store import HeistFile


@dataclass
class Sitting:
    path: Path
    file: HeistFile
    plan: list[Command] | None = None
    """While actions are being gathered to go on three."""
    _told: tuple[int, tuple[Entry, ...]] = (-1, ())
    _waiting: range = field(default=range(0))

    @property
    def heist(self) -> Heist:
        return self.file.heist

    @property
    def version(self) -> str:
        """What a page carries, so that a tap on it cannot land on a later revision, or on another heist."""
        return f"{blake2s(bytes(self.path), digest_size=6).hexdigest()}.{self.file.revision}"

    @property
    def just_happened(self) -> tuple[Entry, ...]:
        revision, entries = self._told
        return entries if revision == self.file.revision else ()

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
        outcome = self._save(command, [given.pop(0)] if given and isinstance(command, GoOn) else [])
        while outcome.paused:
            if not given:
                question = underway.standing(self.heist, self.heist.underway[outcome.paused]).question
                if not (question and Answers(digital=digital).rolls_itself(question)):
                    break
                given.append(ROLL_FOR_ME)
            outcome = self._save(GoOn(outcome.paused), [given.pop(0)])
        self._told = self.file.revision, outcome.entries
        if isinstance(command, Wait) and command.seconds is not None:
            self._waiting = range(self.heist.site.clock, self.heist.site.clock + outcome.wait_left)

    def _save(self, command: Command, answers: list[str]) -> Outcome:
        dice = Answers(answers, digital="none")
        return self.file.do(command, dice, pause=True, revision=self.file.revision)


class OutOfDate(BadInput):
    """The page that a tap was made on no longer shows the heist as it is."""
