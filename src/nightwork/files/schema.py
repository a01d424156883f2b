"""Files with many parts, as pydantic records: keys in any case, typed values, all faults at once."""

from collections.abc import Callable, Mapping
from functools import partial
from typing import Annotated, Any, Self

from pydantic import BaseModel, BeforeValidator, ConfigDict, PlainValidator, ValidationError, model_validator
from pydantic_core import ErrorDetails

from nightwork.dice.expression import Dice
from nightwork.files import checks, spelling
from nightwork.files.document import Document, Keys


def read_by(reader: Callable[..., object], **limits: object) -> PlainValidator:
    """Marks a field as read by one of the `spelling` functions."""
    bound = partial(reader, **limits)
    return PlainValidator(lambda value: bound(value))


def keyed_by(reader: Callable[[Any], object]) -> BeforeValidator:
    """Marks a mapping whose keys have several spellings, so that `dex` cannot replace `Dexterity`."""
    return BeforeValidator(lambda value: checks.distinct_keys(value, reader))


LISTED = BeforeValidator(checks.as_list)
"""Marks a list that may also be given as one item, or as text with commas."""

Name = Annotated[str, read_by(spelling.name)]
Note = Annotated[str, read_by(spelling.note)]
Flag = Annotated[bool, read_by(spelling.flag)]
Duration = Annotated[int, read_by(spelling.duration)]
Bonus = Annotated[int, read_by(spelling.whole, lowest=-20, highest=50)]
Difficulty = Annotated[int, read_by(spelling.whole, lowest=1, highest=50)]
WrittenDice = Annotated[Dice, read_by(spelling.dice)]


class Record(BaseModel):
    """A mapping with known keys. Case and spacing of keys do not matter, and an empty value is no value."""

    model_config = ConfigDict(extra="forbid", frozen=True, defer_build=True)

    @model_validator(mode="before")
    @classmethod
    def _fold_keys(cls, data: object) -> object:
        if not isinstance(data, Mapping):
            return data
        known = tuple(field.alias or name for name, field in cls.model_fields.items())
        return checks.folded_keys(data, known)

    @classmethod
    def read(cls, document: Document) -> Self:
        """The document as this record, or BadInput with every fault."""
        try:
            return cls.model_validate(document.data)
        except ValidationError as error:
            # One more than is shown, so that the refusal can say that there are more.
            errors = error.errors(include_url=False)[: checks.MOST_FAULTS + 1]
            raise checks.refusal(document, [_fault(details) for details in errors]) from None


def _fault(error: ErrorDetails) -> tuple[Keys, str]:
    keys = tuple(key.strip() if isinstance(key, str) else key for key in error["loc"] if key != "[key]")
    match error["type"], error["input"]:
        case _, checks.Stray() as stray:
            return keys, str(stray)
        case "missing", _:
            return keys, checks.MISSING
        case "value_error", _:
            return keys, str(error["ctx"]["error"])
        case "model_type" | "dict_type", found:
            return keys, checks.not_a_mapping(found)
        case "list_type" | "tuple_type", found:
            return keys, checks.not_a_list(found)
        case _:
            return keys, f"{error['msg']}."
