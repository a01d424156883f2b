"""`nightwork heist odds`: the odds as things now stand. Nothing is saved."""

from dataclasses import fields, replace
from typing import Any, TypeVar

from typer.core import TyperGroup

from nightwork.cli.heist.table import RECORD, Attacker, Save, Table, Target
from nightwork.cli.options import Anyway, ChokeMethod, Json, TakedownOptions
from nightwork.errors import Refusal
from nightwork.heist import StartChoke, TakeDown
from nightwork.rules.choke.odds import ChokeOdds
from nightwork.rules.takedown.odds import TakedownOdds
from nightwork.store import HeistFile

Odds = TypeVar("Odds", TakedownOdds, ChokeOdds)

_TABLE = Table()


def group() -> Any:
    return TyperGroup(
        name="odds",
        commands=[command.for_typer(name, "heist odds") for name, command in _TABLE.items()],
        help="Show the odds of a takedown or a choke as things now stand.",
        no_args_is_help=True,
        rich_help_panel=RECORD,
    )


@_TABLE.add(
    None, "night.heist --attacker Wren --target gate", "night.heist --attacker Wren --target captain --anyway"
)
def takedown(
    save: Save,
    attacker: Attacker,
    target: Target,
    how: TakedownOptions,
    anyway: Anyway = False,
    as_json: Json = False,
) -> None:
    """The odds of a takedown, with the site's alert state, the guard's wounds and every effect."""
    from nightwork.cli.odds import show_takedown  # it brings the readers of files with it

    with HeistFile.open(save) as file:
        command = TakeDown(attacker, target, **vars(how))
        action, refusals = command.attempt(file.heist), command.refusals(file.heist)
    show_takedown(action, _here(TakedownOdds.of(action, anyway=anyway), refusals, anyway), anyway, as_json)


@_TABLE.add(None, "night.heist --attacker Wren --target gate --garrote soft")
def choke(
    save: Save,
    attacker: Attacker,
    target: Target,
    how: ChokeMethod,
    anyway: Anyway = False,
    as_json: Json = False,
) -> None:
    """The odds of a choke, with the guard's awareness, its conditions and every effect."""
    from nightwork.cli.odds import show_choke

    with HeistFile.open(save) as file:
        command = StartChoke(attacker, target, **vars(how))
        action, refusals = command.attempt(file.heist), command.refusals(file.heist)
    show_choke(action, _here(ChokeOdds.of(action, anyway=anyway), refusals, anyway), anyway, as_json)


def _here(odds: Odds, refusals: list[Refusal], anyway: bool) -> Odds:
    """The site has refusals of its own, such as a guard out of reach, and then no odds apply."""
    chances: dict[str, Any] = {field.name: None for field in fields(odds) if field.default is None}
    return replace(
        odds, allowed=not refusals, refusals=tuple(refusals), **(chances if refusals and not anyway else {})
    )
