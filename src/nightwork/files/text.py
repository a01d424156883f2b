"""From a file to its text."""

from pathlib import Path

from charset_normalizer import from_bytes

from nightwork.errors import BadInput, Fault

MOST_BYTES = 20_000_000

_ENCODINGS = ["utf_8", "utf_16", "utf_32", "cp1252"]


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
    found = from_bytes(data, cp_isolation=_ENCODINGS, threshold=10, preemptive_behaviour=False).best()
    if found is None or "\0" in str(found):
        raise BadInput(Fault("This is not a text file. Save it as UTF-8 text.", source))
    return str(found).removeprefix("\ufeff").replace("\r\n", "\n").replace("\r", "\n")
