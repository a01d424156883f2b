"""What the GM decides: a proposal, or an action that stopped between two rolls."""

from typing import Annotated

from nightwork import heist as h
from nightwork.cli.heist.playing import played
from nightwork.cli.heist.table import (
    DECISIONS,
    Table,
    Who,
    argument,
)
from nightwork.cli.parameters import choice, switch
from nightwork.heist import Command
from nightwork.rules.vocabulary import ALERTS, Alert

TABLE = Table(played)

Proposal = Annotated[str | None, argument("ID", "The proposal. Needed only if several are open.")]
Unfinished = Annotated[str | None, argument("ID", "The action. Needed only if several are unfinished.")]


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
