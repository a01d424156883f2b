"""`nightwork choke`."""

from functools import partial

import typer

from nightwork.cli import output, summary
from nightwork.cli.options import (
    Anyway,
    Awareness,
    ChokeOptions,
    DeathSaves,
    DiceOptions,
    EachRound,
    Finish,
    Json,
    Rules,
)
from nightwork.cli.parameters import examples, with_options
from nightwork.cli.play import play_aloud, play_for_json
from nightwork.cli.who import Who
from nightwork.rules.choke.attempt import Choke
from nightwork.rules.choke.odds import ChokeOdds
from nightwork.rules.choke.play import play_choke
from nightwork.rules.house_rules import DEFAULTS

app = typer.Typer(add_completion=False)


@app.command(
    epilog=examples(
        "choke --attacker wren.yaml --target Guard --garrote soft --dice table",
        "choke --attacker wren.yaml --target Guard --dice table --each-round",
        "choke --level 5 --str 18 --target Guard --boost grab=+1d4 --seed 1",
    )
)
@with_options
def choke(
    who: Who,
    moment: Awareness,
    how: ChokeOptions,
    dice: DiceOptions,
    finish: Finish = False,
    death_saves: DeathSaves = None,
    each_round: EachRound = False,
    rules: Rules = DEFAULTS,
    anyway: Anyway = False,
    as_json: Json = False,
) -> None:
    """Play a choke: the grab, then the victim's turns until it is out or free."""
    action = Choke(
        **who._asdict(), **vars(moment), **vars(how), finish=finish, death_saves=death_saves, rules=rules
    )
    if each_round and not dice.unused:
        dice.ask = dice.prompt
    play = partial(play_choke, action, dice, anyway=anyway, each_round=each_round)
    output.show_warnings(who.attacker, who.target)
    if as_json:
        play_for_json(play, dice)
        return
    output.show(summary.choke_heading(action, each_round=each_round), "")
    if (odds := ChokeOdds.of(action, anyway=anyway)).grab is not None:
        output.show(summary.choke_chances(odds, brief=True), "")
    play_aloud(play, dice, partial(summary.choke_outcome, action))
