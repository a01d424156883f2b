"""A command that has not happened yet, in a few words."""

from contextlib import suppress

from nightwork.errors import BadInput
from nightwork.heist import (
    AnswerCheckIn,
    Bind,
    Bluff,
    ChokeRound,
    Command,
    DoTask,
    Finish,
    Gag,
    Heist,
    Hide,
    Move,
    Sneak,
    StartChoke,
    Stash,
    TakeDown,
    Together,
    Wake,
)
from nightwork.heist.site import lookup
from nightwork.words import listed

_WORDS: dict[type[Command], str] = {
    TakeDown: "{attacker} takes down {target}",
    StartChoke: "{attacker} grabs {target}",
    ChokeRound: "A round of the choke on {target}",
    Finish: "{attacker} finishes {target}",
    Wake: "{who} rouses {target}",
    Stash: "{who} stashes {target}",
    Bind: "{who} binds {target}",
    Gag: "{who} gags {target}",
    Hide: "{who} hides {target}",
    Move: "{who}: walk to {to}",
    DoTask: "{who}: {task}",
    Sneak: "Sneaking past",
    Bluff: "Bluffing past",
    AnswerCheckIn: "Answering for {target}",
}


def parts(command: Command) -> tuple[Command, ...]:
    return command.commands if isinstance(command, Together) else (command,)


def actors(command: Command) -> tuple[str, ...]:
    who = getattr(command, "attacker", None) or getattr(command, "who", None) or ()
    return (who,) if isinstance(who, str) else tuple(who)


def describe(heist: Heist, command: Command) -> str:
    if isinstance(command, Together):
        return f"On three: {listed(describe(heist, part) for part in command.commands)}"
    names = {field: _label(heist, field, value) for field, value in vars(command).items()}
    return _WORDS.get(type(command), "An action").format_map(names)


def _label(heist: Heist, field: str, value: object) -> str:
    if isinstance(value, tuple):
        return listed(_label(heist, field, one) for one in value) or "The party"
    with suppress(BadInput):  # whoever was named may have been removed since
        if value and field in ("attacker", "target", "who", "to"):
            return (lookup.zone if field == "to" else lookup.person)(heist, str(value)).label
    return str(value or "Someone")
