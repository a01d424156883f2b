"""Writing a command's result to a file. A write that fails leaves no part of it behind."""

from pathlib import Path
from secrets import token_hex

from nightwork.errors import BadInput, Fault


def write_new(path: Path, content: bytes | str, if_taken: str = "Choose another name.") -> None:
    """It never replaces a file."""
    _write(path, path, content, if_taken)


def write_over(path: Path, content: bytes | str) -> None:
    """An old file stays whole until the new one is."""
    _write(path.parent / f".{token_hex(8)}.part", path, content, "Try again.")


def _write(draft: Path, path: Path, content: bytes | str, if_taken: str) -> None:
    try:
        file = draft.open("xb")
        try:
            with file:  # Windows neither moves nor deletes a file that is open
                file.write(content.encode() if isinstance(content, str) else content)
            draft.replace(path)
        except OSError:
            draft.unlink()
            raise
    except FileExistsError:
        raise BadInput(Fault(f"This file already exists. {if_taken}", str(path))) from None
    except OSError as error:
        raise BadInput(Fault(f"Cannot write this file: {error.strerror}.", str(path))) from None
