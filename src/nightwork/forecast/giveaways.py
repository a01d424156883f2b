"""What gives the party away, read from what one command changed."""

from collections.abc import Iterator
from typing import NamedTuple

from nightwork.heist import Accept, Command, Heist, Sneak, TakeDown, Together
from nightwork.heist.site import lookup
from nightwork.heist.state import Proposal
from nightwork.rules.vocabulary import ALERTS

_TOLD = {
    "alarm": "{guard} raises the alarm",
    "witness": "{guard} sees an attack",
    "encounter": "{guard} spots the party",
    "body_found": "A body is found in {zone}",
    "theft_found": "The theft in {zone} is noticed",
    "post_empty": "The post in {zone} is found empty",
    "noise": "A noise in {zone} is heard",
    "missed_check_in": "{guard} misses a check-in",
    "wakes": "{guard} wakes and calls out",
    "takedown": "The takedown of {guard} goes wrong",
    "choke": "The choke on {guard} fails",
}


class Cause(NamedTuple):
    kind: str
    """A kind of consequence, `takedown` or `choke`."""
    text: str


class Fallout(NamedTuple):
    tipped_off: dict[str, Cause]
    """By guard, how it came to know where the party is."""
    raised_by: Cause | None
    """What raised the alert, if anything did."""
    shouter: str | None
    """If that was an alarm, the guard, whose tip-off is the real cause."""


def fallout(before: Heist, command: Command, after: Heist) -> Fallout | None:
    tipped_off = {
        guard.id: _cause(before, command, guard.id)
        for guard in after.guards.values()
        if guard.awareness == "aware" and before.guards[guard.id].awareness != "aware"
    }
    if ALERTS.index(after.site.alert) <= ALERTS.index(before.site.alert):
        return Fallout(tipped_off, None, None) if tipped_off else None
    if not isinstance(command, Accept):
        # Only a Scramble that ends in Abort raises the alert with no proposal.
        target = next(who for who in _takedown_targets(command) if after.guards[who].awareness == "wary")
        return Fallout(tipped_off, _cause(before, command, target), None)
    proposal = lookup.proposal(before, command.proposal)
    guard = proposal.guards[0] if proposal.guards else None
    return Fallout(
        tipped_off, _proposed(before, proposal, guard), guard if proposal.kind == "alarm" else None
    )


def _cause(heist: Heist, command: Command, guard: str) -> Cause:
    if isinstance(command, Accept | Sneak):
        return _proposed(heist, lookup.proposal(heist, command.proposal), guard)
    kind = "takedown" if guard in _takedown_targets(command) else "choke"
    return Cause(kind, _TOLD[kind].format(guard=heist.guards[guard].label))


def _proposed(heist: Heist, proposal: Proposal, guard: str | None) -> Cause:
    who = heist.guards[guard].label if guard else "Someone"
    return Cause(proposal.kind, _TOLD[proposal.kind].format(guard=who, zone=heist.zones[proposal.zone].label))


def _takedown_targets(command: Command) -> Iterator[str]:
    parts = command.commands if isinstance(command, Together) else ()
    return (part.target for part in parts if isinstance(part, TakeDown))
