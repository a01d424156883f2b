"""Creatures from any format that is known, recognised by content. Nothing here touches the file system."""

from nightwork.importers.entry import all_readable
from nightwork.importers.formats import KINDS, entries_from, read_entries
from nightwork.rules.creature import Creature

__all__ = ["KINDS", "entries_from", "read_creatures", "read_entries"]


def read_creatures(text: str, source: str) -> list[Creature]:
    """Every creature in an upload or a paste. If some cannot be read, the others warn of it."""
    return all_readable(read_entries(text, source))
