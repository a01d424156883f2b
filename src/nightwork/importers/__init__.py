"""Creatures from any format that is known, recognised by content. Nothing here touches the file system."""

from nightwork.files.document import Document, parse_document
from nightwork.importers.entry import Entry, all_readable
from nightwork.rules.creature import Creature


def entries_from(document: Document) -> list[Entry]:
    name = document.data.get("name", "") if isinstance(document.data, dict) else ""
    return [Entry(str(name), lambda: document, document.source)]


def read_entries(text: str, source: str) -> list[Entry]:
    return entries_from(parse_document(text, source))


def read_creatures(text: str, source: str) -> list[Creature]:
    return all_readable(read_entries(text, source))
