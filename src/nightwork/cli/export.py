"""`nightwork export`."""

from pathlib import Path
from typing import Annotated

import typer

from nightwork.cli.handouts import Overwrite, Source, heist_in, write
from nightwork.cli.options import Edition, Json, RulesIfGiven
from nightwork.cli.parameters import examples, with_options
from nightwork.sheets import EXPORTS
from nightwork.words import listed, one_of

app = typer.Typer(add_completion=False)

Kind = Annotated[
    str,
    typer.Argument(
        metavar="KIND", help=f"One of {listed(EXPORTS, 'or')}.", autocompletion=lambda: list(EXPORTS)
    ),
]
Output = Annotated[
    Path | None,
    typer.Option(
        "--output", "-o", metavar="FILE", help="The file to write. By default nightwork-KIND, here."
    ),
]


@app.command(
    epilog=examples("export foundry", "export roll20 tutorial", "export markdown gannet-light -o light.md")
)
@with_options
def export(
    kind: Kind,
    source: Source = None,
    path: Output = None,
    rules: RulesIfGiven = None,
    edition: Edition = "2024",
    overwrite: Overwrite = False,
    as_json: Json = False,
) -> None:
    """Write tables and macros for Foundry VTT or Roll20, or the sheets as Markdown."""
    kind = one_of(kind, EXPORTS, "a kind of export")
    content = EXPORTS[kind].make(heist_in(source, edition), rules)
    write(content, path or Path(f"nightwork-{kind}{EXPORTS[kind].suffix}"), overwrite, as_json)
