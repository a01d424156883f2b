"""The exact odds of a choke."""

from collections import defaultdict
from collections.abc import Iterator
from dataclasses import dataclass, field
from fractions import Fraction
from functools import cache, cached_property, lru_cache
from typing import Any

from nightwork.dice.exact import Exact
from nightwork.dice.requests import Stage
from nightwork.dice.steps import Note
from nightwork.errors import Refusal
from nightwork.rules.choke import rule
from nightwork.rules.choke.attempt import Choke, Tactic

ROUNDS_SHOWN = 10


@lru_cache(maxsize=rule.GRIPS_KEPT)
def knockout_odds(grip: rule.Grip) -> Exact:
    return Exact(lambda ending: ending == "knockout", grip.boosts)


@dataclass(frozen=True, kw_only=True)
class ChokeOdds:
    """A choke's chances against a victim who follows `tactic`. They are None when it is refused."""

    allowed: bool
    refusals: tuple[Refusal, ...]
    dc: int
    tactic: Tactic
    grab: Fraction | None = None
    knockout_once_held: Fraction | None = None
    knockout: Fraction | None = None
    notes: tuple[Note, ...] = ()
    _from_hold: tuple[Exact, Stage] | None = field(default=None, repr=False, compare=False)

    @classmethod
    def of(cls, choke: Choke, *, anyway: bool = False) -> "ChokeOdds":
        """With `anyway`, a refused choke has the odds that it would have if overruled."""
        refusals = choke.refusals()
        if refusals and not anyway:
            return cls(allowed=False, refusals=refusals, dc=choke.dc, tactic=choke.tactic)
        grip = rule.Grip.of(choke)
        odds, start = knockout_odds(grip), rule.start(choke, grip)
        held = Stage(rule.turn, start.state[1])
        grab, once_held = odds.chance_of_reaching(start, held), odds.chance(held)
        return cls(
            allowed=not refusals,
            refusals=refusals,
            dc=choke.dc,
            tactic=choke.tactic,
            grab=grab,
            knockout_once_held=once_held,
            knockout=grab * once_held,
            notes=tuple(assumptions(choke)),
            _from_hold=(odds, held),
        )

    @cached_property
    def by_round(self) -> tuple[Fraction, ...] | None:
        """Knocked out by the end of the victim's turn 1, 2, ... 10, the grab included."""
        if self._from_hold is None or self.grab is None:
            return None
        odds, held = self._from_hold
        onward = cache(odds.onward)
        standing: dict[Any, Fraction] = {held: self.grab}
        knocked_out = []
        for _ in range(ROUNDS_SHOWN):
            before, standing = standing, defaultdict(Fraction)
            for position, chance in before.items():
                for end, step in onward(position).items() if isinstance(position, Stage) else [(position, 1)]:
                    standing[end] += chance * step
            knocked_out.append(standing["knockout"])
        return tuple(knocked_out)


def assumptions(choke: Choke) -> Iterator[Note]:
    if choke.incapacitated and choke.tactic != "passive":
        yield Note(f"{choke.target.name} is incapacitated and takes no action, but still saves.", "ruling")
    elif choke.tactic == "garrote" and not choke.garrote_can_be_cut:
        yield Note(f"There is no garrote that {choke.target.name} can cut, so they do nothing.", "ruling")
