"""What every file's schema shares: keys in any case, typed values, and all faults reported at once."""

import re
from collections.abc import Callable, Mapping
from dataclasses import dataclass
from functools import partial
from typing import Annotated, Any, Self

from pydantic import BaseModel, BeforeValidator, ConfigDict, PlainValidator, ValidationError, model_validator
from pydantic_core import ErrorDetails

from nightwork.dice.expression import Dice
from nightwork.errors import BadInput, Fault
from nightwork.files import spelling
from nightwork.files.document import Document
from nightwork.words import advice, fold, quoted

MOST_FAULTS = 100


def read_by(reader: Callable[..., object], **limits: object) -> PlainValidator:
    """Marks a field as read by one of the `spelling` functions."""
    bound = partial(reader, **limits)
    return PlainValidator(lambda value: bound(value))


def _as_list(value: object) -> object:
    if isinstance(value, str):
        return [item.strip() for item in re.split("[,;]", value) if item.strip()]
    return [value] if isinstance(value, Mapping) else value


def keyed_by(reader: Callable[[Any], object]) -> BeforeValidator:
    """Marks a mapping whose keys have several spellings, so that `dex` cannot replace `Dexterity`."""

    def distinct(value: object) -> object:
        if not isinstance(value, Mapping):
            return value
        seen: dict[object, object] = {}
        for key in value:
            try:
                meaning = reader(key)
            except BadInput:
                continue  # the key's own reader reports it
            if seen.setdefault(meaning, key) != key:
                raise BadInput(f"{quoted(seen[meaning])} and {quoted(key)} are the same key. Keep one.")
        return value

    return BeforeValidator(distinct)


LISTED = BeforeValidator(_as_list)
"""Marks a list that may also be given as one item, or as text with commas."""

Name = Annotated[str, read_by(spelling.name)]
Note = Annotated[str, read_by(spelling.note)]
Flag = Annotated[bool, read_by(spelling.flag)]
Duration = Annotated[int, read_by(spelling.duration)]
Bonus = Annotated[int, read_by(spelling.whole, lowest=-20, highest=50)]
Difficulty = Annotated[int, read_by(spelling.whole, lowest=1, highest=50)]
WrittenDice = Annotated[Dice, read_by(lambda value: Dice.parse(spelling.name(value)))]


@dataclass(frozen=True)
class _Stray:
    """Stands in for the value of a key that does not belong, and knows why."""

    known: tuple[str, ...] | None


class Record(BaseModel):
    """A mapping with known keys. Case and spacing of keys do not matter, and an empty value is no value."""

    model_config = ConfigDict(extra="forbid", frozen=True, defer_build=True)

    @model_validator(mode="before")
    @classmethod
    def _fold_keys(cls, data: object) -> object:
        if not isinstance(data, Mapping):
            return data
        known = tuple(field.alias or name for name, field in cls.model_fields.items())
        folded: dict[str, object] = {}
        for written, value in data.items():
            key = fold(written)
            if key not in known:
                folded[key] = _Stray(known)
            elif key in folded:
                folded[f"{key} "] = _Stray(None)
            elif value is not None and value != "":
                folded[key] = value
        return folded

    @classmethod
    def read(cls, document: Document) -> Self:
        """The document as this record, or BadInput with every fault."""
        try:
            return cls.model_validate(document.data)
        except ValidationError as error:
            errors = error.errors(include_url=False)
            faults = [_fault(document, details) for details in errors[:MOST_FAULTS]]
            faults.sort(key=lambda fault: fault.line or 0)
            if len(errors) > MOST_FAULTS:
                faults.append(Fault(f"There are {len(errors) - MOST_FAULTS} more faults.", document.source))
            raise BadInput(*faults) from None


def _fault(document: Document, error: ErrorDetails) -> Fault:
    keys = [key.strip() if isinstance(key, str) else key for key in error["loc"] if key != "[key]"]
    match error["type"], error["input"]:
        case _, _Stray(None):
            message = "This key is given twice. Keep one."
        case _, _Stray(tuple(known)):
            message = f"Unknown key. {advice(keys[-1], known)}"
        case "missing", _:
            message = "This key is missing. Add it."
        case "value_error", _:
            message = str(error["ctx"]["error"])
        case "model_type" | "dict_type", found:
            message = f"Expected lines of `key: value`, not {'nothing' if found is None else quoted(found)}."
        case "list_type" | "tuple_type", found:
            message = f"Expected a list such as [a, b], not {quoted(found)}."
        case _:
            message = f"{error['msg']}."
    return document.fault(message, *keys)
