"""Markdown code fences around a file's text."""

import re
from itertools import islice

FENCE = re.compile(r"^(?:```|~~~)[`~]*+ *+(\S*+) *+$", re.MULTILINE)


def unfenced(text: str) -> str:
    """Text that is all in one Markdown code fence, as chat programs give it. Its lines keep their numbers."""
    match list(islice(FENCE.finditer(text), 3)):
        case [first, last] if first[1] != "statblock":  # that name says how to read what is inside
            before, after = text[: first.start()], text[last.end() :]
            if not (before + after).strip():
                return before + text[first.end() : last.start()]
    return text
