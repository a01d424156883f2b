"""`nightwork presets`."""

import typer
from rich.console import RenderableType
from rich.text import Text

from nightwork.balance.presets import CHOKE, offers
from nightwork.cli import output
from nightwork.cli.options import Json
from nightwork.cli.parameters import examples
from nightwork.words import percent

app = typer.Typer(add_completion=False)


@app.command(epilog=examples("presets"))
def presets(as_json: Json = False) -> None:
    """List the named sets of house rules, which `--rules` takes in place of a file."""
    if as_json:
        output.show_json(offers())
    else:
        output.show(*on_offer(), "", "See what one changes: nightwork rules --rules NAME")


def on_offer() -> tuple[RenderableType, ...]:
    rows = ((Text(o.name, "cyan"), Text(f"{percent(o.choke):>6}", "bold"), o.about) for o in offers())
    return f"Presets of house rules, with the chance that {CHOKE}:", output.grid(*rows)
