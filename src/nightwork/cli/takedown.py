"""`nightwork takedown`."""

from functools import partial

import typer

from nightwork.cli import output, summary
from nightwork.cli.options import (
    Anyway,
    DiceOptions,
    Json,
    Rules,
    ScrambleOptions,
    TakedownMoment,
    TakedownOptions,
)
from nightwork.cli.parameters import examples, with_options
from nightwork.cli.play import play_aloud, play_for_json
from nightwork.cli.who import Who
from nightwork.rules.house_rules import DEFAULTS
from nightwork.rules.takedown.attempt import Takedown
from nightwork.rules.takedown.odds import TakedownOdds
from nightwork.rules.takedown.play import play_takedown

app = typer.Typer(add_completion=False)


@app.command(
    epilog=examples(
        "takedown --attacker wren.yaml --target Guard --alert unaware",
        'takedown --attacker wren.yaml --target "Bandit Captain" --dice table',
        "takedown --level 5 --dex 18 --cr 2 --ac 15 --hp 30 --rolls 7,38",
    )
)
@with_options
def takedown(
    who: Who,
    moment: TakedownMoment,
    how: TakedownOptions,
    scramble: ScrambleOptions,
    dice: DiceOptions,
    rules: Rules = DEFAULTS,
    anyway: Anyway = False,
    as_json: Json = False,
) -> None:
    """Play a stealth takedown: one d20 against the target's CR, and whatever follows."""
    action = Takedown(**who._asdict(), **vars(moment), **vars(how), **vars(scramble), rules=rules)
    play = partial(play_takedown, action, dice, anyway=anyway)
    output.show_warnings(who.attacker, who.target)
    if as_json:
        play_for_json(play, dice)
        return
    output.show(summary.takedown_heading(action), "")
    if (odds := TakedownOdds.of(action, anyway=anyway)).tiers:
        output.show(summary.takedown_chances(action, odds, brief=True), "")
    play_aloud(play, dice, partial(summary.takedown_outcome, action))
