"""What a sheet is made of, whether it ends up on paper or in Markdown. All text in it is plain text."""

from dataclasses import dataclass
from typing import Literal, TypeAlias

from nightwork.dice.requests import Source

MARKS: dict[Source, str] = {"ruling": "†", "house": "‡"}
LEGEND = "† Nightwork's ruling. ‡ House rule. The rest of the reference is the authors'."


@dataclass(frozen=True)
class Strong:
    text: str


@dataclass(frozen=True)
class Boxes:
    """To tick, with what they stand for."""

    text: str = ""
    count: int = 1
    ticked: int = 0


Line: TypeAlias = str | Strong | Boxes
Cell: TypeAlias = Line | tuple[Line, ...]


@dataclass(frozen=True)
class Heading:
    text: str


@dataclass(frozen=True)
class Prose:
    text: str


@dataclass(frozen=True)
class Term:
    term: str
    text: str


@dataclass(frozen=True)
class Table:
    columns: tuple[tuple[str, float], ...]
    """Each title with its share of the width."""
    rows: tuple[tuple[Cell, ...], ...]
    roomy: bool = False
    """With space to write in."""


Block: TypeAlias = Heading | Prose | Term | Table


@dataclass(frozen=True)
class Sheet:
    """On paper, each starts a page. Under `cards`, each heading starts a card."""

    title: str
    blocks: tuple[Block, ...]
    layout: Literal["page", "columns", "cards"] = "page"


def lines_of(cell: Cell) -> tuple[Line, ...]:
    return cell if isinstance(cell, tuple) else (cell,)
