"""From a file to its text."""

import re
from itertools import islice
from pathlib import Path

from nightwork.errors import BadInput, Fault

MOST_BYTES = 20_000_000

_ENCODINGS = ["utf_8", "utf_32", "utf_16", "cp1252"]
FENCE = re.compile(r"^(?:```|~~~)[`~]*+ *+(\S*+) *+$", re.MULTILINE)


def read_text(path: Path) -> str:
    try:
        with path.open("rb") as file:
            return decode(file.read(MOST_BYTES + 1), str(path))
    except OSError as error:
        raise BadInput(Fault(f"Cannot read this file: {error.strerror}.", str(path))) from error


def decode(data: bytes, source: str) -> str:
    """The text of a file's bytes, with plain line ends."""
    if len(data) > MOST_BYTES:
        raise BadInput(Fault(f"The file is past the limit of {MOST_BYTES // 1_000_000} MB.", source))
    text = data.decode() if data.isascii() else _beyond_ascii(data)
    if "\0" in text:
        raise BadInput(Fault("This is not a text file. Save it as UTF-8 text.", source))
    return plain_line_ends(text)


def plain_line_ends(text: str) -> str:
    """Text as any system saves or pastes it, without a byte-order mark."""
    return text.removeprefix("\ufeff").replace("\r\n", "\n").replace("\r", "\n")


def unfenced(text: str) -> str:
    """Text that is all in one Markdown code fence, as chat programs give it. Its lines keep their numbers."""
    match list(islice(FENCE.finditer(text), 3)):
        case [first, last] if first[1] != "statblock":  # that name says how to read what is inside
            before, after = text[: first.start()], text[last.end() :]
            if not (before + after).strip():
                return before + text[first.end() : last.start()]
    return text


def _beyond_ascii(data: bytes) -> str:
    from charset_normalizer import from_bytes  # most files need not pay for the import

    # The library's own favourite is at times cp1252 for valid UTF-8, so the order of the list decides.
    fits = from_bytes(data, cp_isolation=_ENCODINGS, threshold=100, preemptive_behaviour=False)
    return str(min(fits, key=lambda fit: _ENCODINGS.index(fit.encoding), default="\0"))
