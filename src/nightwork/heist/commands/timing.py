"""Letting time pass, and doing several things in the same time."""

from dataclasses import dataclass, replace

from nightwork.errors import BadInput, Refusal, Refused
from nightwork.heist.commands.attacks import Attack
from nightwork.heist.commands.base import Command, in_range, need_clock
from nightwork.heist.play import Play
from nightwork.heist.site import lookup
from nightwork.rules.vocabulary import LONGEST_TIME


@dataclass(frozen=True)
class Wait(Command):
    """Let time pass, until something needs a decision. With no time, until all work in hand is done."""

    seconds: int | None = None

    stands_alone = True

    def run(self, play: Play) -> None:
        heist = play.heist
        need_clock(heist)
        if heist.holds:
            message = (
                f"{lookup.labels(heist, heist.holds)} must have a turn first: play the choke, or let go."
            )
            raise Refused([Refusal("choke_in_progress", message)])
        if self.seconds is not None:
            play.waiting_until = heist.site.clock + in_range(self.seconds, 0, LONGEST_TIME, "seconds")
        elif heist.activities:
            play.waiting_for.update(heist.activities)
        else:
            raise BadInput("Nobody is in the middle of anything. Say how long to wait.")


@dataclass(frozen=True)
class Together(Command):
    """Several actions on three. They take the longest of their times, and only those still up can witness."""

    commands: tuple[Command, ...]

    stands_alone = True

    def run(self, play: Play) -> None:
        if not self.commands:
            raise BadInput("Give one or more actions to do together.")
        if alone := next((command for command in self.commands if command.stands_alone), None):
            raise BadInput(f"{type(alone).__name__} cannot be done together with others. Give it on its own.")
        commands = [replace(command, anyway=command.anyway or self.anyway) for command in self.commands]
        _check_attacks(play, commands)
        for command in commands:
            command.run(play)


def _check_attacks(play: Play, commands: list[Command]) -> None:
    """Refuse now what would be refused anyway, before a player has rolled for the first of them."""
    attacks = [command for command in commands if isinstance(command, Attack)]
    if len({lookup.guard(play.heist, attack.target).id for attack in attacks}) < len(attacks):
        raise BadInput("Only one character can go for each guard at once. Another can help with a choke.")
    # Any other action may clear the way for those after it, as dropping a body frees the hands.
    for attack in commands:
        if not isinstance(attack, Attack):
            break
        if not (attack.anyway or play.declared_alert) and (refusals := attack.refusals(play.heist)):
            raise Refused(refusals)
