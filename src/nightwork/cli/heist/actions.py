"""What the party does, alone or together."""

import shlex
from collections.abc import Callable
from typing import Annotated, get_args

from nightwork import heist as h
from nightwork.cli.heist.playing import played
from nightwork.cli.heist.table import (
    ACTIONS,
    BODIES,
    Attacker,
    Guard,
    Subcommand,
    Table,
    Target,
    Who,
    Zone,
    argument,
    name_option,
    names_option,
    number_option,
)
from nightwork.cli.options import ChokeMethod, Finish, ScrambleOptions, TakedownOptions
from nightwork.cli.parameters import Group, choice, switch
from nightwork.errors import BadInput
from nightwork.heist import Command
from nightwork.heist.commands.chokes import MOST_ROUNDS, VictimAction
from nightwork.heist.commands.errands import STEALTH_TOTALS
from nightwork.words import one_of, quoted

TABLE = Table(played)

Held = Annotated[str | None, argument("GUARD", "Needed only if several are held.")]
Stealth = Annotated[
    int | None,
    number_option("--stealth", *STEALTH_TOTALS, "The hider's total. Default: rolled when a guard looks."),
]


@TABLE.add(ACTIONS, "night.heist hall", "night.heist hall --who Wren")
def move(
    zone: Zone, who: Annotated[tuple[str, ...], names_option("--who", "Default: all who can.")] = ()
) -> Command:
    """Walk to a zone by the shortest way."""
    return h.Move(zone, who)


@TABLE.add(
    ACTIONS,
    "night.heist --attacker Wren --target gate --knockout",
    "night.heist --attacker Wren --target gate --dice table",
)
def takedown(attacker: Attacker, target: Target, how: TakedownOptions, scramble: ScrambleOptions) -> Command:
    """Play a takedown, at the site's alert state."""
    return h.TakeDown(attacker, target, **vars(how), **vars(scramble))


@TABLE.add(
    ACTIONS,
    "night.heist --attacker Brannoch --target gate",
    "night.heist --attacker Wren --target gate --garrote soft --rounds 0",
)
def choke(
    attacker: Attacker,
    target: Target,
    how: ChokeMethod,
    finish: Finish = False,
    rounds: Annotated[
        int | None, number_option("--rounds", 0, MOST_ROUNDS, "Stop after so many; 0 is only the grab.")
    ] = None,
) -> Command:
    """Grab a guard and choke it, until that ends or something needs a decision."""
    return h.StartChoke(attacker, target, **vars(how), finish=finish, rounds=rounds)


@TABLE.add(ACTIONS, "night.heist", "night.heist gate --action bang", "night.heist --to-end")
def choke_round(
    guard: Held = None,
    action: Annotated[
        VictimAction | None,
        choice("--action", get_args(VictimAction), "an action", "The victim's, in place of its tactic: {}."),
    ] = None,
    helped: Annotated[bool, switch("--helped", "Someone takes the Help action.")] = False,
    to_end: Annotated[
        bool, switch("--to-end", "Play on until it ends or something needs a decision.")
    ] = False,
) -> Command:
    """Play the next round of a choke."""
    return h.ChokeRound(guard, action, helped, None if to_end else 1)


@TABLE.add(ACTIONS, "night.heist", "night.heist gate --knockout")
def release(
    guard: Held = None,
    knockout: Annotated[bool, switch("--knockout", "Settle the rest as a knockout, without dice.")] = False,
) -> Command:
    """End a choke by letting go."""
    return h.EndChoke(guard, knockout)


@TABLE.add(ACTIONS, "night.heist lock --who Wren")
def task(name: Annotated[str, argument("TASK", "A task where the party is.")], who: Who = None) -> Command:
    """Work on a lock, a search or the like."""
    return h.DoTask(name, who)


@TABLE.add(ACTIONS, "night.heist ledger")
def loot(name: Annotated[str, argument("LOOT", "Something where the party is.")], who: Who = None) -> Command:
    """Take the loot. The next guard to come by will miss it."""
    return h.TakeLoot(name, who)


@TABLE.add(ACTIONS, "night.heist gate")
def check_in(guard: Guard, who: Who = None) -> Command:
    """Answer a check-in in a guard's place: its next one, or one just missed."""
    return h.AnswerCheckIn(guard, who)


@TABLE.add(ACTIONS, 'night.heist "takedown --attacker Wren --target gate" "move hall --who Brannoch"')
def together(
    parts: Annotated[list[str], argument("ACTION", "Each in quotes: a command, without the file.")],
) -> Command:
    """Several actions on three. They take the longest of their times, and only those still up can witness."""
    return h.Together(tuple(map(_part, parts)))


def _part(written: str) -> Command:
    try:
        name, *words = shlex.split(written) or [""]
    except ValueError:
        raise BadInput(f"{quoted(written)} has a quote that is not closed.") from None
    joinable = [other for other in TABLE if other != "together"]
    name = one_of(name, joinable, "an action that can be done together with others")
    made: list[Command] = []

    def kept(make: Callable[..., Command]) -> Callable[..., None]:
        def keep(command: Annotated[Command, Group(make)]) -> None:
            made.append(command)

        return keep

    parser = Subcommand(TABLE[name].function, None, (), kept).for_typer(name)
    with parser.make_context(f"nightwork heist {name} SAVE", words) as context:
        parser.invoke(context)
    return made[0]


@TABLE.add(BODIES, "night.heist gate --stealth 18")
def stash(guard: Guard, who: Who = None, stealth: Stealth = None) -> Command:
    """Bind, gag and hide a body, as far as it needs them."""
    return h.Stash(guard, who, stealth)


@TABLE.add(BODIES, "night.heist gate --who Wren")
def hide(guard: Guard, who: Who = None, stealth: Stealth = None) -> Command:
    """Hide a body where it lies."""
    return h.Hide(guard, who, stealth)


@TABLE.add(BODIES, "night.heist gate")
def bind(guard: Guard, who: Who = None) -> Command:
    """Tie a guard up."""
    return h.Bind(guard, who)


@TABLE.add(BODIES, "night.heist gate")
def gag(guard: Guard, who: Who = None) -> Command:
    """Gag a guard."""
    return h.Gag(guard, who)


@TABLE.add(BODIES, "night.heist gate --who Brannoch")
def carry(guard: Guard, who: Who = None) -> Command:
    """Pick a body up. It goes where its carrier goes."""
    return h.Carry(guard, who)


@TABLE.add(BODIES, "night.heist gate")
def drop(guard: Guard) -> Command:
    """Put a carried body down."""
    return h.Drop(guard)


@TABLE.add(BODIES, "night.heist gate", "night.heist gate --who Brannoch")
def wake(
    guard: Guard,
    who: Annotated[str | None, name_option("--who", "A character who must pass a Medicine check.")] = None,
) -> Command:
    """Wake a guard."""
    return h.Wake(guard, who)


@TABLE.add(BODIES, "night.heist --attacker Wren --target gate")
def finish(
    attacker: Attacker,
    target: Target,
    wire: Annotated[bool, switch("--wire", "With the wire still on, as the rule wire_finish says.")] = False,
) -> Command:
    """Kill a guard who is out."""
    return h.Finish(attacker, target, wire)
