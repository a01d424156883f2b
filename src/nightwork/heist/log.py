"""What happened, as it is told. The record keeps these words, so no later rule can rewrite an evening."""

from collections.abc import Iterable
from dataclasses import dataclass
from typing import Literal

from nightwork.dice.steps import Note, Step

EntryKind = Literal["action", "consequence", "decision", "alert", "time", "edit"]


@dataclass(frozen=True, kw_only=True)
class Entry:
    clock: int
    kind: EntryKind
    text: str
    steps: tuple[Step, ...] = ()
    notes: tuple[Note, ...] = ()
    narration: str = ""
    public: tuple[str, ...] = ()
    """The lines that players may see. Nothing else in an entry ever reaches them."""


class Remark(Entry):
    """It answers a command, and can name it for Undo. The log leaves it out, as its other lines imply it."""


def news(entries: Iterable[Entry]) -> tuple[Entry, ...]:
    return tuple(entry for entry in entries if not isinstance(entry, Remark))
