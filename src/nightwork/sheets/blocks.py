"""What a sheet is made of, whether it ends up on paper or in Markdown. All text in it is plain text."""

from collections import defaultdict
from collections.abc import Iterable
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


Face: TypeAlias = Literal["plain", "bold", "italic"]


@dataclass(frozen=True)
class Lettering:
    text: str
    size: float
    face: Face


@dataclass(frozen=True)
class Label:
    """Lines centred on a point of a drawing, and shrunk if they are wider than `width`."""

    x: float
    y: float
    width: float
    lines: tuple[Lettering, ...]
    backing: str
    """A colour. On black, the letters are white."""
    is_framed: bool


@dataclass(frozen=True)
class Drawing:
    """Its lengths are in points."""

    caption: str
    svg: str
    width: float
    height: float
    labels: tuple[Label, ...]


@dataclass(frozen=True)
class Drawings:
    """Side by side, and only on paper."""

    drawings: tuple[Drawing, ...]
    is_key: bool = False


Block: TypeAlias = Heading | Prose | Term | Table | Drawings


@dataclass(frozen=True)
class Sheet:
    """On paper, each starts a page. Under `cards`, each heading starts a card."""

    title: str
    blocks: tuple[Block, ...]
    layout: Literal["page", "columns", "cards"] = "page"


def filled(table: Table) -> Table:
    """Without the columns that are empty all the way down."""
    kept = [place for place in range(len(table.columns)) if any(row[place] for row in table.rows)]
    rows = tuple(tuple(row[place] for place in kept) for row in table.rows)
    return Table(tuple(table.columns[place] for place in kept), rows)


def alike_together(rows: Iterable[tuple[str, tuple[Cell, ...]]]) -> tuple[tuple[Cell, ...], ...]:
    """From names and their cells, one row for all the names whose cells are the same."""
    names: defaultdict[tuple[Cell, ...], list[str]] = defaultdict(list)
    for name, cells in rows:
        names[cells].append(name)
    return tuple((Strong(", ".join(alike)), *cells) for cells, alike in names.items())


def lines_of(cell: Cell) -> tuple[Line, ...]:
    return cell if isinstance(cell, tuple) else (cell,)
