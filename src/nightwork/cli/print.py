"""`nightwork print`."""

from collections.abc import Collection
from pathlib import Path
from typing import Annotated

import typer

from nightwork import sheets
from nightwork.cli import output
from nightwork.cli.handouts import Overwrite, Source, heist_in, write
from nightwork.cli.options import Edition, Json, RulesIfGiven
from nightwork.cli.parameters import Spelled, choice, examples, with_options
from nightwork.words import listed, one_of

app = typer.Typer(add_completion=False)


def _parts(text: str) -> list[str]:
    return [one_of(part, sheets.PARTS, "a part") for part in text.split(",")]


Paper = Annotated[str, choice("--paper", sheets.PAPERS, "a paper size", "The size: {}. By default a4.")]
Only = Annotated[
    Collection[str], Spelled("--only", "PARTS", _parts, f"Only some of {listed(sheets.PARTS)}, with commas.")
]
Output = Annotated[Path, typer.Option("--output", "-o", metavar="FILE", help="The PDF to write.")]


@app.command(epilog=examples("print -o reference.pdf", "print gannet-light --paper letter -o tonight.pdf"))
@with_options
def print_sheets(
    path: Output,
    source: Source = None,
    paper: Paper = "a4",
    only: Only = sheets.PARTS,
    rules: RulesIfGiven = None,
    edition: Edition = "2024",
    overwrite: Overwrite = False,
    as_json: Json = False,
) -> None:
    """Make a PDF of the two-page reference and, for a scenario, its cards, heist sheet and maps."""
    write(
        sheets.pdf(heist_in(source, edition), rules, paper=paper, parts=only, warn=output.remark),
        path,
        overwrite,
        as_json,
    )
