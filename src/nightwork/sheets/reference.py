"""The reference, as two sheets."""

from collections.abc import Iterator

from nightwork.dice.requests import Source
from nightwork.rules import reference
from nightwork.rules.house_rules import HouseRules
from nightwork.sheets.blocks import MARKS, Block, Heading, Sheet, Table, Term

_SHEETS = {"Takedowns": ("takedown",), "Chokes and heists": ("choke", "heist")}


def reference_sheets(rules: HouseRules) -> Iterator[Sheet]:
    sections = reference.reference(rules)
    for title, topics in _SHEETS.items():
        blocks = (block for section in sections if section.topic in topics for block in _blocks(section))
        yield Sheet(title, tuple(blocks), "columns")


def meanings(rules: HouseRules, section: str) -> dict[str, str]:
    """The reference's own words for the terms of one section."""
    entries = next(found.entries for found in reference.reference(rules) if found.key == section)
    return {entry.term: entry.text for entry in entries}


def _blocks(section: reference.Section) -> Iterator[Block]:
    yield Heading(section.title)
    if table := section.table:
        rows = tuple((_marked(row.cells[0], row.source), *row.cells[1:]) for row in table.rows)
        widths = (max(9, *map(len, column)) for column in zip(*rows, strict=True))
        yield Table(tuple(zip(table.columns, widths, strict=True)), rows)
    for entry in section.entries:
        yield Term(_marked(entry.term, entry.source), entry.text)


def _marked(text: str, source: Source) -> str:
    return text + MARKS.get(source, "")
