"""Answers to what is open: a roll, a proposal, a choke."""

from nightwork.heist import (
    Accept,
    AnswerCheckIn,
    Bluff,
    Cancel,
    Dismiss,
    EndChoke,
    GoOn,
    Heist,
    RunForHelp,
    Sneak,
)
from nightwork.rules.vocabulary import ALERTS
from nightwork.web.fields import Fields


def go_on(given: Fields, _: Heist) -> GoOn:
    return GoOn(given.need("underway"))


def cancel(given: Fields, _: Heist) -> Cancel:
    return Cancel(given.need("underway"))


def accept(given: Fields, _: Heist) -> Accept:
    return Accept(given.need("proposal"), given.choice("alert", ALERTS), not given.flag("unseen"))


def dismiss(given: Fields, _: Heist) -> Dismiss:
    return Dismiss(given.need("proposal"))


def run(given: Fields, _: Heist) -> RunForHelp:
    return RunForHelp(given.need("proposal"))


def sneak(given: Fields, _: Heist) -> Sneak:
    return Sneak(given.need("proposal"), given.flag("each"))


def bluff(given: Fields, _: Heist) -> Bluff:
    return Bluff(given.need("proposal"), given.text("who"))


def check_in(given: Fields, _: Heist) -> AnswerCheckIn:
    return AnswerCheckIn(given.need("guard"), given.text("who"))


def end_choke(given: Fields, _: Heist) -> EndChoke:
    return EndChoke(given.need("guard"), given.flag("knockout"))


ACTIONS = {a.__name__: a for a in (go_on, cancel, accept, dismiss, run, sneak, bluff, check_in, end_choke)}
