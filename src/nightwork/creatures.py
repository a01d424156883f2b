"""A creature from wherever it is given: a file, a bestiary name or a mapping."""

import re
from collections.abc import Mapping
from os import PathLike
from os.path import exists, expanduser, isdir
from pathlib import Path
from typing import Any

from nightwork.errors import BadInput, Fault
from nightwork.files.document import Document
from nightwork.files.text import read_text
from nightwork.importers import entries_from, read_creatures, read_entries
from nightwork.importers.entry import picked
from nightwork.rules.creature import Creature


def creature(
    who: str | PathLike[str] | Mapping[str, Any] | Document | Creature,
    *,
    edition: str = "2024",
    pick: str | None = None,
    folder: Path | None = None,
) -> Creature:
    """The creature in a file or a mapping of any known format, or the one of that name in a bestiary.

    A relative path starts from `folder`. `pick` names the one meant where there are several.
    """
    if isinstance(who, Creature):
        return who
    if not isinstance(who, str | PathLike):
        return picked(entries_from(who if isinstance(who, Document) else Document(who)), pick).creature()
    # Unlike Path's methods, these functions take any text: a name need not be a possible path.
    path = Path(folder or "", expanduser(who))  # noqa: PTH111
    if not isinstance(who, str) or (exists(path) and not isdir(path)):  # noqa: PTH110, PTH112
        return picked(read_entries(read_text(path), str(path)), pick).creature()

    from nightwork import bestiary  # a command that is given files does not pay for it

    if re.search(r"[/\\]|\.[A-Za-z]{2,8}$", who) and not any(bestiary.has(who, e) for e in bestiary.EDITIONS):
        raise BadInput(Fault("There is no such file.", str(path)))
    return bestiary.find(who, edition)


def creatures_in(path: str | PathLike[str]) -> list[Creature]:
    """Every creature in a file. If some cannot be read, the others carry a warning that names them."""
    return read_creatures(read_text(Path(path)), str(path))
