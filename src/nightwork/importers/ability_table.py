"""The table of ability scores, in whatever order copying has left its cells."""

import re
from collections import deque
from dataclasses import dataclass, field

from nightwork.errors import BadInput
from nightwork.importers.stat_block import StatBlock
from nightwork.rules.creature import ability_modifier
from nightwork.rules.vocabulary import ABILITY_NAMES

# Small capitals in a PDF come out as `S tr`.
_ABILITY = "|".join(f"{name[0]} ?{name[1:3]}(?:{name[3:]})?" for name in ABILITY_NAMES.values())
_OPENING = re.compile(rf"(?i)(?:{_ABILITY}|mod|save)(?![a-z])(?!:? ?[+-])")
_CELL = re.compile(rf"(?i)(?<![a-z])({_ABILITY})(?![a-z])|\( ?([+-]? ?[0-9]+) ?\)|([+-]?[0-9]+)")


@dataclass
class _Column:
    score: str
    after: list[str] = field(default_factory=list)
    """Its modifier and, in the 2024 layout, its save."""


def opens_table(line: str) -> bool:
    """`Str 13` does, and the `Str +3` of a line of saves does not."""
    return bool(_OPENING.match(line))


def read_table(table: str, block: StatBlock) -> None:
    """Put the scores, and any saves beside them, into the block."""
    for ability, column in _columns(table).items():
        block.abilities[ability] = column.score
        if len(column.after) in (1, 2) and int(column.after[0]) != ability_modifier(int(column.score)):
            printed = f"{ability.title()} {column.score} is printed with {column.after[0]}"
            block.warnings.append(f"{printed}: the score was taken.")
        if len(column.after) == 2:
            block.saves += f", {ability} {column.after[1]}"


def _columns(table: str) -> dict[str, _Column]:
    """A score goes to the ability that has waited longest."""
    waiting: deque[str] = deque()
    columns: dict[str, _Column] = {}
    last, is_in_rows = _Column(""), False
    for word, bracketed, number in _CELL.findall(table):
        if word:
            waiting.append(word.replace(" ", "")[:3].lower())
            is_in_rows |= len(waiting) > 1
        elif waiting and number.isdecimal():
            last = _Column(number[:9])
            columns.setdefault(waiting.popleft(), last)
        elif is_in_rows and number.isdecimal():
            raise BadInput("The ability table has more scores than abilities. Give each modifier its sign.")
        else:
            last.after.append((bracketed or number).replace(" ", "")[:9])
    return columns
