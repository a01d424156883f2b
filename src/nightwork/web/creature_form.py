"""A creature's native keys as the fields of a form, and back: `attacks.0.damage` is its first attack's."""

from collections.abc import Iterator, Mapping
from typing import Any

from nightwork.web.fields import Fields
from nightwork.words import fold

_ROWS = ("attacks", "plus")
_DEEPEST = 5


def form_values(data: Mapping[str, Any]) -> dict[str, str]:
    """The data need not be valid: the form is also where what was read wrongly is put right."""
    return dict(_flat(data, ()))


def _flat(value: object, path: tuple[str, ...]) -> Iterator[tuple[str, str]]:
    if isinstance(value, list | tuple) and path and path[-1] in _ROWS:
        value = dict(enumerate(value))
    if isinstance(value, Mapping):
        for key, item in value.items() if len(path) < _DEEPEST else ():
            yield from _flat(item, (*path, fold(key)))
    elif isinstance(value, bool):
        yield ".".join(path), "yes" if value else "no"
    elif value is not None:
        yield ".".join(path), ", ".join(map(str, value)) if isinstance(value, list | tuple) else str(value)


def attack_rows(values: Mapping[str, str]) -> list[tuple[str, bool]]:
    """The start of each row's field names, and whether it is extra damage. The last is for a new attack."""
    rows = dict.fromkeys(key.rpartition(".")[0] for key in values if key.startswith("attacks."))
    return [(row, ".plus" in row) for row in (*rows, "attacks.new")]


def data_in(given: Fields) -> object:
    return _with_lists(given.nested())


def _with_lists(data: Any) -> Any:
    if not isinstance(data, dict):
        return data
    return {
        key: list(map(_with_lists, value.values())) if key in _ROWS and isinstance(value, dict) else value
        for key, value in data.items()
    }
