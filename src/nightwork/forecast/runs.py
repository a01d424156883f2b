"""Runs of one plan. They are independent, but share their work: the engine is pure, so whatever it has
made of a state, a command and some results, it is never asked again."""

from collections.abc import Callable
from dataclasses import dataclass, field, fields
from functools import partial
from operator import attrgetter
from random import Random
from typing import Any, NamedTuple

from nightwork.dice.answers import Answers
from nightwork.errors import BadInput
from nightwork.forecast.giveaways import Cause, Fallout, fallout
from nightwork.forecast.luck import Luck
from nightwork.forecast.party import Party, Turn
from nightwork.forecast.plan import Plan
from nightwork.heist import Heist, perform
from nightwork.heist.state import Activity, Guard, Hold, Proposal, Site, Timer
from nightwork.rules.vocabulary import Alert

MOST_COMMANDS = 10_000
"""In one run."""
_MOST_MOMENTS = 20_000


class Run(NamedTuple):
    alert: Alert
    step: int
    """How far along the route it ended."""
    seconds: int
    deeds: dict[tuple[int, str], None]
    """With the step of each, in order."""
    causes: list[Cause]
    """Of each rise in the alert, in order."""


@dataclass(slots=True)
class _Moment:
    heist: Heist
    turn: Turn | None
    luck: Luck[tuple["_Moment", Fallout | None]] = field(default_factory=Luck)


class Runs:
    def __init__(self, heist: Heist, plan: Plan, seed: int) -> None:
        self._start = heist
        self._party = Party(plan)
        self._random = Random(seed)
        self._moments: dict[object, _Moment] = {}

    def play(self) -> Run:
        if len(self._moments) > _MOST_MOMENTS:
            self._moments.clear()
        moment, step = self._moment(self._start, 0), 0
        deeds: dict[tuple[int, str], None] = {}
        causes: list[Cause] = []
        tipped_off: dict[str | None, Cause] = {}
        for _ in range(MOST_COMMANDS):
            if not (turn := moment.turn):
                site = moment.heist.site
                return Run(site.alert, step, site.clock - self._start.site.clock, deeds, causes)
            step = turn.step
            for deed in turn.deeds:
                deeds[step, deed] = None
            moment, after = moment.luck.draw(self._random, partial(self._perform, moment.heist, turn))
            if after:
                if after.raised_by:
                    causes.append(tipped_off.get(after.shouter, after.raised_by))
                tipped_off.update(after.tipped_off.items())
        raise BadInput(f"A run of this plan is not over after {MOST_COMMANDS:,} actions. Simplify the plan.")

    def _perform(self, heist: Heist, turn: Turn, dice: Answers) -> tuple[_Moment, Fallout | None]:
        after = perform(heist, turn.command, dice).heist
        return self._moment(after, turn.step), fallout(heist, turn.command, after)

    def _moment(self, heist: Heist, step: int) -> _Moment:
        moment = self._moments.setdefault((step, _essence(heist)), new := _Moment(heist, None))
        if moment is new:
            moment.turn = self._party.turn(heist, step)
        return moment


def _all_but(kind: Any, *ignored: str) -> Callable[[Any], object]:
    return attrgetter(*(part.name for part in fields(kind) if part.name not in ignored))


_SITE = _all_but(Site, "things_made", "proposals_made", "guards_spotted")
_GUARD = _all_but(Guard, "sighting")
_ACTIVITY = _all_but(Activity, "id", "number")
_TIMER = _all_but(Timer, "id", "number", "subject")
_HOLD = _all_but(Hold, "number", "boosts")
_PROPOSAL = _all_but(Proposal, "id", "number")


def _essence(heist: Heist) -> object:
    """A heist without its serial numbers and what the players have seen, which change no outcome."""
    return (
        _SITE(heist.site),
        tuple(zone for zone in heist.zones.values() if zone.tasks or zone.loot),
        tuple(heist.party.values()),
        tuple(map(_GUARD, heist.guards.values())),
        tuple(heist.effects.values()),
        tuple((_TIMER(timer), timer.kind == "activity" or timer.subject) for timer in heist.timers.values()),
        tuple(map(_ACTIVITY, heist.activities.values())),
        tuple(map(_HOLD, heist.holds.values())),
        tuple(map(_PROPOSAL, heist.proposals.values())),
    )
