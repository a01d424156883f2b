"""Things, commands and log entries as JSON with named fields, and back, by their type annotations.

Every field is written, so a default that changes later never changes an old file. One that is missing is
read as its default, so a field can be added. pydantic would cost every command a tenth of a second.
"""

import json
from collections.abc import Callable, Mapping
from dataclasses import fields, is_dataclass
from functools import cache, partial
from types import NoneType, UnionType
from typing import Any, Literal, Union, get_args, get_origin, get_type_hints

import nightwork.heist
from nightwork.dice.expression import Dice
from nightwork.errors import BadInput
from nightwork.heist import Command
from nightwork.store.errors import Unreadable
from nightwork.words import one_of, quoted

Reader = Callable[[Any], Any]

COMMANDS: dict[str, type] = {
    name: kind
    for name, kind in vars(nightwork.heist).items()
    if isinstance(kind, type) and issubclass(kind, Command) and kind is not Command
}


def to_text(data: object) -> str:
    return json.dumps(data, separators=(",", ":"))


@cache
def fields_of(kind: type) -> dict[str, Any]:
    """A dataclass's or a named tuple's, with their types."""
    hints = get_type_hints(kind)
    return {field.name: hints[field.name] for field in fields(kind)} if is_dataclass(kind) else hints


def encode(value: Any) -> Any:
    if value is None or isinstance(value, str | int):
        return value
    if isinstance(value, Dice):
        return str(value)
    if isinstance(value, Mapping):
        return {key: encode(item) for key, item in value.items()}
    if type(value) in (tuple, list):
        return [encode(item) for item in value]
    kind: type = type(value)
    data = {name: encode(getattr(value, name)) for name in fields_of(kind)}
    return {"command": kind.__name__, **data} if isinstance(value, Command) else data


def decode(kind: Any, data: object) -> Any:
    try:
        return _reader(kind)(data)
    except (BadInput, TypeError) as error:
        raise Unreadable(str(error)) from error


@cache
def _reader(kind: Any) -> Reader:
    origin, inner = get_origin(kind), get_args(kind)
    if kind in (str, int, bool):
        return partial(_exactly, kind)
    if kind is Dice:
        return Dice.parse
    if kind in (Command, Any):
        return _command
    if origin is Literal:
        return lambda data: data if data in inner else one_of(data, inner, "a known value")
    if origin in (Union, UnionType):
        (read,) = (_reader(option) for option in inner if option is not NoneType)
        return lambda data: None if data is None else read(data)
    if origin is tuple:
        read = _reader(inner[0])
        return lambda data: tuple(map(read, _exactly(list, data)))
    if origin is Mapping:
        read_key, read = map(_reader, inner)
        return lambda data: {read_key(key): read(item) for key, item in _exactly(dict, data).items()}
    return partial(_record, kind, {name: _reader(hint) for name, hint in fields_of(kind).items()})


def _exactly(kind: type, data: object) -> Any:
    if type(data) is not kind:
        raise Unreadable(f"{quoted(data)} is not of type {kind.__name__}")
    return data


def _record(kind: type, readers: Mapping[str, Reader], data: Any) -> object:
    if unknown := _exactly(dict, data).keys() - readers.keys():
        raise Unreadable(f"{kind.__name__} has no {quoted(min(unknown))}")
    return kind(**{name: readers[name](value) for name, value in data.items()})


def _command(data: object) -> object:
    options = dict(_exactly(dict, data))
    return _reader(COMMANDS[one_of(options.pop("command", None), COMMANDS, "a command")])(options)
