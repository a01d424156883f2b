"""What `print` and `export` share: where the heist comes from, and where the result goes."""

from pathlib import Path
from secrets import token_hex
from typing import Annotated

import typer

from nightwork.cli import output
from nightwork.cli.parameters import switch
from nightwork.creatures import file_named
from nightwork.errors import BadInput, Fault
from nightwork.heist import Heist
from nightwork.scenarios import BUNDLED, load_scenario
from nightwork.store import HeistFile
from nightwork.words import listed

Source = Annotated[
    str | None,
    typer.Argument(
        metavar="[SCENARIO]", help=f"A scenario file, a saved heist, or the bundled {listed(BUNDLED, 'or')}."
    ),
]
Overwrite = Annotated[bool, switch("--overwrite", "Replace the file if it exists.")]

_DATABASE = b"SQLite format 3\0"


def heist_in(source: str | None, edition: str) -> Heist | None:
    if source is None:
        return None
    if (path := file_named(source)) and _is_saved_heist(path):
        with HeistFile.open(path) as saved:
            return saved.heist
    return load_scenario(source, edition=edition)


def write(content: bytes | str, path: Path, overwrite: bool, as_json: bool) -> None:
    """An old file stays whole until the new one is."""
    if _is_saved_heist(path):
        raise BadInput(
            Fault("This is a saved heist, which is never replaced. Choose another name.", str(path))
        )
    draft = path.parent / f".{token_hex(8)}.part" if overwrite else path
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
        raise BadInput(
            Fault("This file already exists. Choose another name, or add --overwrite.", str(path))
        ) from None
    except OSError as error:
        raise BadInput(Fault(f"Cannot write this file: {error.strerror}.", str(path))) from None
    if as_json:
        output.show_json({"path": path})
    else:
        output.show(output.harmless(f"Wrote {path}."))


def _is_saved_heist(path: Path) -> bool:
    try:
        if not path.is_file():
            return False
        with path.open("rb") as file:
            return file.read(len(_DATABASE)) == _DATABASE
    except OSError:
        return False  # whoever opens it next says why it cannot be read
