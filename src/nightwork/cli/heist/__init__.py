"""`nightwork heist`."""

from collections.abc import Iterator, Mapping
from typing import Any

import typer
from typer.core import TyperGroup

from nightwork.cli.heist import actions, by_hand, decisions, events, odds, record
from nightwork.cli.heist.table import Subcommand
from nightwork.cli.parameters import examples

_PLAYED: dict[str, Subcommand] = actions.TABLE | decisions.TABLE | events.TABLE | by_hand.TABLE
_SUBCOMMANDS = record.TABLE | _PLAYED


class _BuiltWhenUsed(Mapping[str, Any]):
    """Building all of them would take longer than running one."""

    def __getitem__(self, name: str) -> Any:
        return odds.group() if name == "odds" else _SUBCOMMANDS[name].for_typer(name)

    def __iter__(self) -> Iterator[str]:
        return iter((*record.TABLE, "odds", *_PLAYED))

    def __len__(self) -> int:
        return len(_SUBCOMMANDS) + 1


class _Commands(TyperGroup):
    def __init__(self, **settings: Any) -> None:
        super().__init__(**settings)
        self.commands = _BuiltWhenUsed()  # type: ignore[assignment]


app = typer.Typer(
    cls=_Commands,
    add_completion=False,
    no_args_is_help=True,
    epilog=examples(
        "heist scenarios",
        "heist new night.heist --scenario tutorial",
        "heist takedown night.heist --attacker Tamsin --target lookout --knockout",
        "heist wait night.heist 10m",
    ),
)


@app.callback()
def _heist() -> None:
    """Run a heist: the site, the clock, and what comes of each guard put down."""
