"""The two ways a request can fail: the input is bad, or the rules say no."""

from collections.abc import Iterable
from dataclasses import dataclass


class NightworkError(Exception):
    """Base of every error that is meant for the user. Its text says what is wrong and how to fix it."""


@dataclass(frozen=True)
class Fault:
    """One thing wrong with some input, and where it is."""

    message: str
    source: str = ""
    line: int | None = None
    key: str = ""

    def __str__(self) -> str:
        place = (self.source, f"line {self.line}" if self.line else "", self.key)
        where = ", ".join(part for part in place if part)
        return f"{where}: {self.message}" if where else self.message


class BadInput(NightworkError, ValueError):
    """Input that cannot be used, with every fault found in it."""

    def __init__(self, *faults: Fault | str) -> None:
        self.faults = tuple(Fault(fault) if isinstance(fault, str) else fault for fault in faults)
        super().__init__("\n".join(map(str, self.faults)))


@dataclass(frozen=True)
class Refusal:
    """A reason why the rules bar an action. The code is stable; the message is for people."""

    code: str
    message: str


class Refused(NightworkError):
    """The rules bar an action. The GM can overrule them with `anyway=True`."""

    def __init__(self, refusals: Iterable[Refusal]) -> None:
        self.refusals = tuple(refusals)
        super().__init__(" ".join(refusal.message for refusal in self.refusals))
