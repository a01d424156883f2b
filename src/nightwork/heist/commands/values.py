"""Whether a command holds what its annotations say, since a script can pass it anything."""

from collections.abc import Iterator, Mapping
from dataclasses import MISSING, fields
from functools import cache
from types import NoneType, UnionType
from typing import Any, Literal, Union, get_args, get_origin, get_type_hints

from nightwork.errors import BadInput, Fault
from nightwork.heist.commands.base import Command
from nightwork.heist.state import Loot, Stop, Task
from nightwork.words import quoted

LONGEST_TEXT = 10_000

_KINDS = {int: "a whole number", str: "text", bool: "True or False", tuple: "a list", Mapping: "a mapping"}


def check_values(command: Command) -> None:
    if faults := list(_faults(command, Command, "")):
        raise BadInput(*faults)


@cache
def _fields(kind: type) -> list[tuple[str, Any, bool]]:
    """Each one's name and type, and whether it must be given."""
    hints = get_type_hints(kind)
    return [(f.name, hints[f.name], f.default is MISSING) for f in fields(kind)]


def _faults(value: Any, hint: Any, key: str, *, needed: bool = False) -> Iterator[Fault]:
    if get_origin(hint) in (Union, UnionType):
        if value is None:
            return
        (hint,) = (option for option in get_args(hint) if option is not NoneType)
    # A command checks its own choices, so that it can suggest the nearest.
    kind = str if get_origin(hint) is Literal else get_origin(hint) or hint
    if problem := _problem(value, kind, needed=needed, is_name=not key.endswith(".note")):
        yield Fault(problem, key=key)
    elif kind is tuple:
        for item in value:
            yield from _faults(item, get_args(hint)[0], key)
    elif kind is Mapping:
        for pair in value.items():
            for item, inner in zip(pair, get_args(hint), strict=True):
                yield from _faults(item, inner, key)
    elif kind in (Command, Loot, Stop, Task):
        record: type = type(value)
        key = record.__name__ if kind is Command else key
        for name, inner, required in _fields(record):
            yield from _faults(getattr(value, name), inner, f"{key}.{name}", needed=required)


def _problem(value: object, kind: type, *, needed: bool, is_name: bool) -> str | None:
    if not isinstance(value, tuple | list if kind is tuple else kind) or (kind, type(value)) == (int, bool):
        return f"{quoted(value)} is not {_KINDS.get(kind, f'a {kind.__name__}')}."
    if not isinstance(value, str):
        return None
    if len(value) > LONGEST_TEXT:
        return f"This is too long. Keep it to {LONGEST_TEXT:,} characters."
    return "A name cannot be blank." if is_name and (value or needed) and not value.strip() else None
