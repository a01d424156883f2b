"""What the party does, what the GM decides, and what happens to the site."""

import shlex
from collections.abc import Callable
from typing import Annotated, get_args

from nightwork import heist as h
from nightwork.cli.heist.playing import played
from nightwork.cli.heist.table import (
    ACTIONS,
    BODIES,
    DECISIONS,
    EVENTS,
    Guard,
    Person,
    Skill,
    Subcommand,
    Table,
    Time,
    Zone,
    argument,
    name_option,
    names_option,
    number_option,
    pair,
    time_option,
)
from nightwork.cli.options import ChokeMethod, Finish, ScrambleOptions, TakedownOptions
from nightwork.cli.parameters import Group, Spelled, choice, switch
from nightwork.dice.modifier import PLAIN, Boost
from nightwork.errors import BadInput
from nightwork.files import spelling
from nightwork.heist import Command
from nightwork.heist.commands.chokes import MOST_ROUNDS, VictimAction
from nightwork.heist.commands.events import Fate, NoiseKind
from nightwork.heist.commands.harm import MOST_POINTS
from nightwork.heist.consequences.effects import PRESETS
from nightwork.rules.vocabulary import ALERTS, DAMAGE_TYPES, Alert
from nightwork.words import listed, one_of, quoted

TABLE = Table(played)

Attacker = Annotated[str, name_option("--attacker", "A character.")]
Target = Annotated[str, name_option("--target", "A guard's id or label.", "ID")]
Who = Annotated[
    str | None, name_option("--who", "The character who does it. Default: whoever is best placed.")
]
Held = Annotated[str | None, argument("GUARD", "Needed only if several are held.")]
Proposal = Annotated[str | None, argument("ID", "The proposal. Needed only if several are open.")]
Unfinished = Annotated[str | None, argument("ID", "The action. Needed only if several are unfinished.")]
Place = Annotated[str | None, argument("ZONE", "Default: where the party is.")]
Points = Annotated[str, argument("POINTS", "How many hit points.")]
Stealth = Annotated[
    int | None, number_option("--stealth", -20, 100, "The hider's total. Default: rolled when a guard looks.")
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
    joinable = [
        n for n, one in TABLE.items() if one.panel in (ACTIONS, BODIES) and one.function is not together
    ]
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


@TABLE.add(DECISIONS, "night.heist 1", "night.heist 1 --alert suspicious")
def accept(
    proposal: Proposal = None,
    alert: Annotated[
        Alert | None,
        choice("--alert", ALERTS, "an alert state", "Go to this state in place of the one proposed."),
    ] = None,
    not_aware: Annotated[bool, switch("--not-aware", "The guards do not learn where the party is.")] = False,
) -> Command:
    """Let a proposal happen, as it stands or amended. To accept an encounter is to be seen."""
    return h.Accept(proposal, alert, not not_aware)


@TABLE.add(DECISIONS, "night.heist 1")
def dismiss(proposal: Proposal = None) -> Command:
    """Let a proposal come to nothing. Its cause does not come up again."""
    return h.Dismiss(proposal)


@TABLE.add(DECISIONS, "night.heist", "night.heist 1 --each --rolls 14,9")
def sneak(
    proposal: Proposal = None,
    each: Annotated[bool, switch("--each", "Everyone must succeed, and not just half.")] = False,
) -> Command:
    """Get past an encounter by Stealth."""
    return h.Sneak(proposal, each)


@TABLE.add(DECISIONS, "night.heist --who Wren")
def bluff(proposal: Proposal = None, who: Who = None) -> Command:
    """Get past an encounter by Deception."""
    return h.Bluff(proposal, who)


@TABLE.add(DECISIONS, "night.heist")
def run_for_help(proposal: Proposal = None) -> Command:
    """In place of an alarm that nobody hears, the guard runs to the nearest other guard or bell."""
    return h.RunForHelp(proposal)


@TABLE.add(DECISIONS, "night.heist --dice table", "night.heist --rolls 41")
def go_on(action: Unfinished = None) -> Command:
    """Go on with an action that stopped between two rolls."""
    return h.GoOn(action)


@TABLE.add(DECISIONS, "night.heist")
def cancel(action: Unfinished = None) -> Command:
    """Drop an action that stopped between two rolls. Nothing of it has happened."""
    return h.Cancel(action)


@TABLE.add(EVENTS, "night.heist 10m", "night.heist")
def wait(
    time: Annotated[list[str] | None, argument("TIME", "Default: until all work in hand is done.")] = None,
) -> Command:
    """Let time pass, until something needs a decision."""
    return h.Wait(spelling.duration(" ".join(time)) if time else None)


@TABLE.add(EVENTS, "night.heist gate 7 --type piercing")
def damage(
    who: Person,
    points: Points,
    kind: Annotated[
        str | None, Spelled("--type", "NAME", spelling.damage_type, "For resistances.", choices=DAMAGE_TYPES)
    ] = None,
    knockout: Annotated[bool, switch("--knockout", "At 0 hit points a guard is out, not dead.")] = False,
) -> Command:
    """Hurt a guard or a character."""
    return h.Damage(who, spelling.whole(points, 0, MOST_POINTS), kind, knockout)


@TABLE.add(EVENTS, "night.heist Wren 9")
def heal(who: Person, points: Points) -> Command:
    """Restore hit points. Any healing wakes a guard who is out."""
    return h.Heal(who, spelling.whole(points, 1, MOST_POINTS))


@TABLE.add(
    EVENTS,
    'night.heist "Pass without Trace" --who Wren,Brannoch',
    "night.heist Silence --zone hall",
    "night.heist Drunk --who gate --skill perception --boost disadvantage --for 1h",
)
def effect(
    label: Annotated[
        str,
        argument("LABEL", f"Any name. Presets: {listed(preset.label for preset, _ in PRESETS.values())}."),
    ],
    who: Annotated[tuple[str, ...], names_option("--who", "The guards or characters it is on.")] = (),
    zone: Annotated[str | None, name_option("--zone", "The zone it is on.")] = None,
    seconds: Annotated[
        int | None, time_option("--for", "Default: a preset's own time, or until it is ended.")
    ] = None,
    skill: Skill = None,
    boost: Annotated[
        Boost, Spelled("--boost", "BOOST", Boost.parse, "On that skill: advantage, disadvantage, +1d4 or -2.")
    ] = PLAIN,
    silent: Annotated[bool, switch("--silent", "No sound comes from it.")] = False,
    unseen: Annotated[bool, switch("--unseen", "Gives advantage on Stealth.")] = False,
    asleep: Annotated[bool, switch("--asleep", "Until hurt or woken.")] = False,
    disguised: Annotated[bool, switch("--disguised", "Can stand in at a post.")] = False,
) -> Command:
    """Put a spell or the like on some creatures, or on a zone."""
    marks = {"silent": silent, "unseen": unseen, "asleep": asleep, "disguised": disguised}
    return h.AddEffect(spelling.name(label), who, zone, seconds, skill, boost, **marks)


@TABLE.add(EVENTS, 'night.heist "The barge leaves" 25m')
def timer(label: Annotated[str, argument("LABEL", "What to be reminded of.")], time: Time) -> Command:
    """Set a reminder. It ends a wait."""
    return h.AddEffect(spelling.name(label), seconds=spelling.duration(" ".join(time), 1))


@TABLE.add(EVENTS, "night.heist Silence")
def end_effect(name: Annotated[str, argument("EFFECT", "Its id or label.")]) -> Command:
    """End an effect or a reminder early."""
    return h.EndEffect(name)


@TABLE.add(EVENTS, "night.heist hall --kind shout")
def noise(
    zone: Place = None,
    kind: Annotated[
        NoiseKind, choice("--kind", get_args(NoiseKind), "a noise", "{}. Default: scuffle.")
    ] = "scuffle",
) -> Command:
    """Make a noise. A bell is an alarm."""
    return h.MakeNoise(zone, kind)


@TABLE.add(EVENTS, "night.heist")
def start_fight(zone: Place = None) -> Command:
    """Roll initiative and run the fight on paper. Takedowns there are barred, and proposals wait."""
    return h.StartFight(zone)


def _fates(given: list[str]) -> dict[str, Fate]:
    pairs = (pair(text, "gate=dead") for text in given)
    return {guard: one_of(fate, get_args(Fate), "a fate") for guard, fate in pairs}


@TABLE.add(EVENTS, "night.heist --rounds 3 --fate gate=dead --word-got-out")
def end_fight(
    rounds: Annotated[int, number_option("--rounds", 1, MOST_ROUNDS, "How many it took.")],
    fates: Annotated[
        dict[str, Fate] | None,
        Spelled("--fate", "GUARD=FATE", _fates, f"{listed(get_args(Fate), 'or')}. Repeatable.", repeats=True),
    ] = None,
    word_got_out: Annotated[bool, switch("--word-got-out", "This proposes an alarm.")] = False,
) -> Command:
    """Say how long the fight took, what became of each guard, and whether word got out."""
    return h.EndFight(rounds, fates or {}, word_got_out)


@TABLE.add(EVENTS, "night.heist")
def leave() -> Command:
    """The party leaves the site, and the heist ends with a recap."""
    return h.Leave()
