"""Changing a frozen dataclass."""

from typing import Any, TypeVar

Record = TypeVar("Record")


def altered(record: Record, **changes: Any) -> Record:
    """As `dataclasses.replace`, but several times as quick, as it neither sets each field nor checks any."""
    copy, values = object.__new__(type(record)), {**record.__dict__, **changes}
    assert len(values) == len(record.__dict__), changes
    object.__setattr__(copy, "__dict__", values)
    return copy
