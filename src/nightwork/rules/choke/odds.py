"""The exact odds of a choke."""

from collections import defaultdict
from collections.abc import Callable, Iterator
from dataclasses import dataclass, field
from fractions import Fraction
from functools import cache, cached_property, lru_cache
from typing import Any

from nightwork.dice.exact import Exact
from nightwork.dice.modifier import Boost
from nightwork.dice.requests import D20, Stage
from nightwork.dice.steps import Note
from nightwork.errors import Refusal
from nightwork.rules.choke import rule
from nightwork.rules.choke.attempt import Choke, Tactic
from nightwork.rules.damage import average_damage

ROUNDS_SHOWN = 10


@lru_cache(maxsize=rule.GRIPS_KEPT)
def knockout_odds(grip: rule.Grip) -> Exact:
    return Exact(lambda ending: ending == "knockout", grip.boosts)


@lru_cache(maxsize=rule.GRIPS_KEPT)
def _from_hold(grip: rule.Grip, garrote_hp: int, attacker_hp: int) -> tuple[Exact, Stage, Fraction]:
    odds, held = knockout_odds(grip), Stage(rule.turn, rule.Hold(grip, 0, garrote_hp, False, attacker_hp))
    return odds, held, odds.chance(held)


@lru_cache(maxsize=rule.GRIPS_KEPT)
def _grab_chance(tries: tuple[D20, ...], boosts: tuple[tuple[str, Boost], ...]) -> Fraction:
    return Exact(lambda end: end == "held", dict(boosts)).chance(Stage(rule.grab, (tries, "held")))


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
        grip = rule.Grip.of(choke, for_odds=True)
        # Hit points that nothing can take would only keep twins apart.
        attacker_hp = choke.attacker.hp if "attack" in grip.strikes else 0
        odds, held, once_held = _from_hold(grip, choke.rules.garrote_hp, attacker_hp)
        tries = tuple(map(D20.anonymous, rule.grab_rolls(choke)))
        grab = _grab_chance(tries, tuple(choke.boosts.items()))
        return cls(
            allowed=not refusals,
            refusals=refusals,
            dc=choke.dc,
            tactic=choke.tactic,
            grab=grab,
            knockout_once_held=once_held,
            knockout=grab * once_held,
            notes=(*assumptions(choke), *_danger(choke)),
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
            standing = _moved(standing, onward, lambda position: isinstance(position, Stage))
            while any(map(rule.is_mid_turn, standing)):
                standing = _moved(standing, onward, rule.is_mid_turn)
            knocked_out.append(standing["knockout"])
        return tuple(knocked_out)


def _moved(
    standing: dict[Any, Fraction],
    onward: Callable[[Stage], dict[Any, Fraction]],
    moves: Callable[[Any], bool],
) -> dict[Any, Fraction]:
    after: defaultdict[Any, Fraction] = defaultdict(Fraction)
    for position, chance in standing.items():
        for end, step in onward(position).items() if moves(position) else [(position, 1)]:
            after[end] += chance * step
    return after


def _danger(choke: Choke) -> Iterator[Note]:
    attacker, target = choke.attacker, choke.target
    if choke.tactic == "best" and not target.is_incapacitated:
        blows = target.attacks_per_action * choke.rules.choke_failures
        if blows * max(map(average_damage, target.attacks)) >= attacker.hp:
            risk = f"{target.name} could drop {attacker.name} before passing out."
            yield Note(f"{risk} Only the tactic attack counts that.", "ruling")


def assumptions(choke: Choke) -> Iterator[Note]:
    if choke.target.is_incapacitated and choke.tactic != "passive":
        yield Note(f"{choke.target.name} is incapacitated and takes no action, but still saves.", "ruling")
    elif choke.tactic == "garrote" and not choke.garrote_can_be_cut:
        yield Note(f"There is no garrote that {choke.target.name} can cut, so they do nothing.", "ruling")
