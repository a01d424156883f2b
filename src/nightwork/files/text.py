"""From a file to its text."""

from pathlib import Path

from nightwork.errors import BadInput, Fault

MOST_BYTES = 20_000_000

_ENCODINGS = ["utf_8", "utf_32", "utf_16", "cp1252"]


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
    if text is None or "\0" in text:
        raise BadInput(Fault("This is not a text file. Save it as UTF-8 text.", source))
    return plain_line_ends(text)


def _beyond_ascii(data: bytes) -> str | None:
    from charset_normalizer import from_bytes  # most files need not pay for the import

    # Its `best()` takes some valid UTF-8, such as `cEé`, for cp1252, so the order of the list decides.
    fits = from_bytes(data, cp_isolation=_ENCODINGS, threshold=100, preemptive_behaviour=False)
    return str(min(fits, key=lambda fit: _ENCODINGS.index(fit.encoding))) if fits else None


def plain_line_ends(text: str) -> str:
    """Text as any system saves or pastes it, without a byte-order mark."""
    return text.removeprefix("\ufeff").replace("\r\n", "\n").replace("\r", "\n")
