"""`nightwork odds`."""

from collections.abc import Callable

import typer
from rich.console import RenderableType

from nightwork.cli import output, summary
from nightwork.cli.options import (
    Anyway,
    Awareness,
    ChokeOptions,
    Json,
    Rules,
    TakedownMoment,
    TakedownOptions,
)
from nightwork.cli.parameters import examples, with_options
from nightwork.cli.who import Who
from nightwork.rules.choke.attempt import Choke
from nightwork.rules.choke.odds import ChokeOdds
from nightwork.rules.house_rules import DEFAULTS
from nightwork.rules.takedown.attempt import Takedown
from nightwork.rules.takedown.odds import TakedownOdds

app = typer.Typer(
    add_completion=False,
    no_args_is_help=True,
    help="Show the exact odds of a takedown or a choke.",
    epilog=examples(
        "odds takedown --attacker wren.yaml --target Guard", "odds choke --attacker wren.yaml --target Guard"
    ),
)


@app.command(
    epilog=examples(
        'odds takedown --attacker wren.yaml --target "Bandit Captain"',
        "odds takedown --level 5 --dex 18 --cr 2 --ac 15 --hp 30 --alert unaware",
    )
)
@with_options
def takedown(
    who: Who,
    moment: TakedownMoment,
    how: TakedownOptions,
    rules: Rules = DEFAULTS,
    anyway: Anyway = False,
    as_json: Json = False,
) -> None:
    """The chance of each result of a takedown, and that the target goes down."""
    action = Takedown(**who._asdict(), **vars(moment), **vars(how), rules=rules)
    output.show_warnings(who.attacker, who.target)
    show_takedown(action, TakedownOdds.of(action, anyway=anyway), anyway, as_json)


def show_takedown(action: Takedown, odds: TakedownOdds, anyway: bool, as_json: bool) -> None:
    if as_json:
        output.show_json(odds)
    else:
        _show(summary.takedown_heading(action), odds, anyway, lambda: summary.takedown_chances(action, odds))


@app.command(
    epilog=examples(
        "odds choke --attacker wren.yaml --target Guard --garrote soft",
        "odds choke --level 5 --str 18 --target Guard --helped --tactic escape",
    )
)
@with_options
def choke(
    who: Who,
    moment: Awareness,
    how: ChokeOptions,
    rules: Rules = DEFAULTS,
    anyway: Anyway = False,
    as_json: Json = False,
) -> None:
    """The chance of a knockout by choke, in all and round by round."""
    action = Choke(**who._asdict(), **vars(moment), **vars(how), rules=rules)
    output.show_warnings(who.attacker, who.target)
    show_choke(action, ChokeOdds.of(action, anyway=anyway), anyway, as_json)


def show_choke(action: Choke, odds: ChokeOdds, anyway: bool, as_json: bool) -> None:
    if as_json:
        output.show_json(odds)
    else:
        _show(summary.choke_heading(action), odds, anyway, lambda: summary.choke_chances(odds))


def _show(
    heading: RenderableType,
    odds: TakedownOdds | ChokeOdds,
    anyway: bool,
    chances: Callable[[], RenderableType],
) -> None:
    output.show(heading)
    if odds.refusals:
        output.show("", output.refusals(odds.refusals, overruled=anyway))
    if odds.allowed or anyway:
        output.show("", chances(), *(("", output.notes(odds.notes)) if odds.notes else ()))
