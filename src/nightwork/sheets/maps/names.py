"""Fitting a room's name, and what else is said of it, into the room."""

import re
from collections.abc import Sequence
from typing import NamedTuple
from unicodedata import east_asian_width

from nightwork.sheets.blocks import Face, Lettering

_SIZES = (10, 9, 8, 7, 6.5)
_SMALLEST = 6
_LINE = 1.05
_SPACE = re.compile(r" (?!\d+\b)")
"""Where a line may break: not between a name and its number."""


class Remark(NamedTuple):
    text: str
    face: Face


def fitted(name: str, remarks: Sequence[Remark], width: float, height: float) -> list[Lettering]:
    """In the largest letters that fit, or none."""
    for size in _SIZES:
        small = max(_SMALLEST, size - 2)
        pieces = (Lettering(name, size, "bold"), *(Lettering(text, small, face) for text, face in remarks))
        lines = [Lettering(line, one.size, one.face) for one in pieces for line in _wrapped(one, width)]
        is_narrow = all(_ems(line.text) * line.size <= width for line in lines)
        if is_narrow and sum(line.size for line in lines) * _LINE <= height:
            return lines
    return []


def _wrapped(piece: Lettering, width: float) -> list[str]:
    lines: list[str] = []
    for word in _SPACE.split(piece.text):
        if lines and _ems(longer := f"{lines[-1]} {word}") * piece.size <= width:
            lines[-1] = longer
        else:
            lines.append(word)
    return lines


def _ems(text: str) -> float:
    """Roughly. Typst shrinks a label that turns out wider."""
    return sum(
        1
        if east_asian_width(letter) in "WF"
        else 0.3
        if letter in " ,.iljtf"
        else 0.7
        if letter.isupper()
        else 0.52
        for letter in text
    )
