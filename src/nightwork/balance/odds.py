"""Exact takedown and choke odds of every attacker against every target, under one set of rules."""

from collections.abc import Iterator, Sequence
from dataclasses import KW_ONLY, dataclass
from fractions import Fraction
from functools import cached_property
from typing import NamedTuple

from nightwork.errors import BadInput
from nightwork.heist import Heist
from nightwork.heist.site import senses
from nightwork.rules.alert import OPEN_ALERTS
from nightwork.rules.choke.attempt import GARROTES, Choke, Garrote
from nightwork.rules.choke.odds import ChokeOdds
from nightwork.rules.creature import Creature
from nightwork.rules.house_rules import DEFAULTS, HouseRules
from nightwork.rules.options import settle_option
from nightwork.rules.takedown.sweep import sweep
from nightwork.rules.vocabulary import Alert

MOST_PAIRS = 100_000

Chances = list[list[Fraction | None]]
"""A row for each attacker, and in it a chance for each target. None where the rules refuse."""


class BalanceRow(NamedTuple):
    attacker: Creature
    target: Creature
    alert: Alert
    down: Fraction | None
    knockout: Fraction | None
    """By choke, which the alert state does not change."""


@dataclass(frozen=True)
class Balance:
    """Each kind of odds is worked out when it is first asked for."""

    attackers: Sequence[Creature]
    targets: Sequence[Creature]
    _: KW_ONLY
    rules: HouseRules = DEFAULTS
    garrote: Garrote = "none"

    def __post_init__(self) -> None:
        settle_option(self, "garrote", GARROTES, "a garrote")
        if not (self.attackers and self.targets):
            raise BadInput(f"There is no {'target' if self.attackers else 'attacker'} to sweep. Add one.")
        if len(self.attackers) * len(self.targets) > MOST_PAIRS:
            raise BadInput(f"A sweep is limited to {MOST_PAIRS:,} pairs of attacker and target.")

    @cached_property
    def downs(self) -> dict[Alert, Chances]:
        downs = [row.down for row in sweep(self.attackers, self.targets, rules=self.rules)]
        alerts = len(OPEN_ALERTS)
        width = alerts * len(self.targets)
        return {
            alert: [downs[start + offset : start + width : alerts] for start in range(0, len(downs), width)]
            for offset, alert in enumerate(OPEN_ALERTS)
        }

    @cached_property
    def knockouts(self) -> Chances:
        """Against a victim who does whatever is best for it."""

        def knockout(attacker: Creature, target: Creature) -> Fraction | None:
            return ChokeOdds.of(Choke(attacker, target, garrote=self.garrote, rules=self.rules)).knockout

        return [[knockout(attacker, target) for target in self.targets] for attacker in self.attackers]

    def rows(self) -> Iterator[BalanceRow]:
        """For each attacker, target and alert state short of Lockdown, in that order."""
        for row, attacker in enumerate(self.attackers):
            for column, target in enumerate(self.targets):
                knockout = self.knockouts[row][column]
                for alert, downs in self.downs.items():
                    yield BalanceRow(attacker, target, alert, downs[row][column], knockout)


def party_of(heist: Heist) -> list[Creature]:
    return [senses.creature_of(heist, character) for character in heist.party.values()]


def guards_of(heist: Heist) -> list[Creature]:
    """Each under its label, at full hit points."""
    return [senses.creature_of(heist, guard) for guard in heist.guards.values()]
