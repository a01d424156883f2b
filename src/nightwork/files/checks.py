"""Checks for mappings and lists, built from the `spelling` readers, that report every fault at once."""

import re
from collections.abc import Callable, Iterable, Mapping, Sequence
from dataclasses import dataclass
from itertools import islice
from typing import Any, TypeVar

from nightwork.errors import BadInput, Fault
from nightwork.files.document import Document, Keys
from nightwork.words import advice, fold, quoted

MOST_FAULTS = 100
MISSING = "This key is missing. Add it."

Value = TypeVar("Value")
Reader = Callable[[Any], Any]
Found = list[tuple[Keys, str]]
"""Faults, each with the keys that lead to it."""


class _Faults(Exception):
    def __init__(self, found: Found) -> None:
        self.found = found


@dataclass(frozen=True)
class Stray:
    """Stands in for the value of a key that does not belong: an unknown one, or one given twice."""

    key: str
    known: tuple[str, ...] | None = None

    def __str__(self) -> str:
        if self.known is None:
            return "This key is given twice. Keep one."
        return f"Unknown key. {advice(self.key, self.known)}"


def folded_keys(data: Mapping[Any, object], known: tuple[str, ...]) -> dict[str, object]:
    """Case and spacing of keys do not matter, and an empty value is no value."""
    folded: dict[str, object] = {}
    for written, value in data.items():
        key = fold(written)
        if key not in known:
            folded[key] = Stray(key, known)
        elif value is None or value == "":
            continue
        elif key in folded:
            folded[f"{key} "] = Stray(key)  # the space keeps it apart from the first, until it is reported
        else:
            folded[key] = value
    return folded


def as_list(value: object) -> object:
    """A list may also be given as one item, or as text with commas."""
    if isinstance(value, str):
        return [item.strip() for item in re.split("[,;]", value) if item.strip()]
    return [value] if isinstance(value, Mapping) else value


def _check_distinct(mapping: Mapping[Any, object], reader: Reader) -> None:
    """Keys have several spellings, and `dex` must not replace `Dexterity`."""
    seen: dict[object, object] = {}
    for key in islice(mapping, MOST_FAULTS):
        try:
            meaning = reader(key)
        except BadInput:
            continue  # the key's own reader reports it
        if seen.setdefault(meaning, key) != key:
            raise BadInput(f"{quoted(seen[meaning])} and {quoted(key)} are the same key. Keep one.")


def not_a_mapping(found: object) -> str:
    return f"Expected lines of `key: value`, not {_described(found)}."


def not_a_list(found: object) -> str:
    return f"Expected a list such as [a, b], not {_described(found)}."


def _described(value: object) -> str:
    if isinstance(value, list | tuple | Mapping):
        return "a mapping" if isinstance(value, Mapping) else "a list"
    return "nothing" if value is None else quoted(value)


def record(
    readers: Mapping[str, Reader], lacking: Callable[[Mapping[str, object]], Mapping[str, str]]
) -> Reader:
    """A mapping with known keys. `lacking` names the keys that should be there and are not, and says why."""
    known = tuple(readers)

    def read(value: object) -> dict[str, Any]:
        given = folded_keys(_mapping(value), known)
        parts = ((key.strip(), readers.get(key, _refuse), item) for key, item in given.items())
        missing: Found = [((key,), why) for key, why in lacking(given).items()]
        return dict(zip(given, _read_all(parts, missing), strict=True))

    return read


def needs(*keys: str) -> Callable[[Mapping[str, object]], dict[str, str]]:
    return lambda given: {key: MISSING for key in keys if key not in given}


def list_of(reader: Reader, most: int) -> Reader:
    def read(value: object) -> list[Any]:
        if not isinstance(items := as_list(value), list | tuple):
            raise BadInput(not_a_list(value))
        if len(items) > most:
            raise BadInput(f"This list is past the limit of {most} items.")
        return _read_all((place, reader, item) for place, item in enumerate(items))

    return read


def mapping_of(key_reader: Reader, value_reader: Reader) -> Reader:
    def pair(item: tuple[object, object]) -> tuple[Any, Any]:
        return key_reader(item[0]), value_reader(item[1])

    def read(value: object) -> dict[Any, Any]:
        mapping = _mapping(value)
        _check_distinct(mapping, key_reader)
        given = ((key, item) for key, item in mapping.items() if item not in (None, ""))
        return dict(_read_all((str(key), pair, (key, item)) for key, item in given))

    return read


def checked(document: Document, reader: Callable[[Any], Value]) -> Value:
    """The document's data as `reader` gives it, or BadInput with every fault and its place."""
    try:
        return reader(document.data)
    except _Faults as faults:
        raise in_file_order([document.fault(why, *keys) for keys, why in faults.found]) from None
    except BadInput as error:
        raise BadInput(document.fault(str(error))) from None


def in_file_order(found: Sequence[Fault]) -> BadInput:
    """The first faults that were found in one file, by line, and whether there are more."""
    faults = sorted(found[:MOST_FAULTS], key=lambda fault: fault.line or 0)
    if len(found) > MOST_FAULTS:
        faults.append(Fault(f"There are more faults than these {MOST_FAULTS}.", faults[0].source))
    return BadInput(*faults)


def _mapping(value: object) -> Mapping[Any, object]:
    if not isinstance(value, Mapping):
        raise BadInput(not_a_mapping(value))
    return value


def _refuse(stray: Stray) -> None:
    raise BadInput(str(stray))


def _read_all(parts: Iterable[tuple[str | int, Reader, object]], already: Found | None = None) -> list[Any]:
    """Each part is a key, its reader and its value. Raises all faults, and those `already` found."""
    values, found = [], list(already or ())
    for key, reader, value in parts:
        try:
            values.append(reader(value))
        except BadInput as error:
            found.append(((key,), str(error)))
        except _Faults as faults:
            found += [((key, *keys), message) for keys, message in faults.found]
        if len(found) > MOST_FAULTS:
            break
    if found:
        raise _Faults(found)
    return values
