"""The house-rules file: a mapping of the names in `HouseRules`."""

from collections.abc import Mapping
from dataclasses import replace
from os import PathLike
from pathlib import Path
from typing import Annotated, Any, Self

from pydantic import create_model, model_validator

from nightwork.errors import BadInput
from nightwork.files import spelling
from nightwork.files.document import Document, read_document
from nightwork.files.schema import Record, keyed_by, read_by
from nightwork.rules.house_rules import DEFAULTS, SETTINGS, TABLE, HouseRules, Row, Setting
from nightwork.words import one_of

_Face = Annotated[
    int, read_by(spelling.whole, lowest=SETTINGS["table"].lowest, highest=SETTINGS["table"].highest)
]


class _Row(Record):
    scramble: _Face
    subdue: _Face
    clean_kill: _Face

    @model_validator(mode="after")
    def _in_order(self) -> Self:
        if not self.scramble <= self.subdue <= self.clean_kill:
            raise BadInput("The lowest faces must not fall from scramble to subdue to clean_kill.")
        return self


def _table_row(value: object) -> str:
    return one_of(spelling.challenge_rating(value), TABLE, "a row of the table")


def _field(setting: Setting) -> Any:
    if setting.kind == "table":
        return Annotated[dict[Annotated[str, read_by(_table_row)], _Row], keyed_by(_table_row)]
    if setting.kind == "switch":
        return Annotated[str, read_by(one_of, known=setting.choices, what="a choice for this rule")]
    reader = spelling.whole if setting.kind == "number" else spelling.duration
    return Annotated[int, read_by(reader, lowest=setting.lowest, highest=setting.highest)]


_FIELDS: dict[str, Any] = {name: (_field(setting), None) for name, setting in SETTINGS.items()}
_HouseRulesFile = create_model("_HouseRulesFile", __base__=Record, **_FIELDS)


def house_rules_from(document: Document, base: HouseRules = DEFAULTS) -> HouseRules:
    """`base` with the document's changes. An empty document changes nothing."""
    if document.data is None:
        return base
    changes = _HouseRulesFile.read(document).model_dump(exclude_unset=True)
    rows = {cr: Row(**row) for cr, row in changes.pop("table", {}).items()}
    return replace(base, table={**base.table, **rows}, **changes)


def house_rules(source: str | PathLike[str] | Mapping[str, object] | None = None) -> HouseRules:
    """House rules from a file or a mapping; with neither, the defaults."""
    if source is None or isinstance(source, Mapping):
        return house_rules_from(Document(source, "house rules"))
    return house_rules_from(read_document(Path(source)))
