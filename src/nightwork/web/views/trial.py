"""What the Prepare page's form asks for: a site as it stands (A), and the rules and plan to try (B)."""

from collections import defaultdict, deque
from dataclasses import dataclass, replace
from functools import cache, cached_property
from typing import Any

from nightwork import bestiary
from nightwork.balance import (
    Balance,
    SiteBalance,
    charts,
    grids,
    guards_of,
    matchup,
    party_of,
    typical_of_each_level,
)
from nightwork.balance.grids import Grid
from nightwork.balance.typical import LEVELS
from nightwork.errors import BadInput
from nightwork.forecast import Plan
from nightwork.forecast.plan import APPROACHES, METHODS
from nightwork.heist import Heist
from nightwork.rules.choke.attempt import GARROTES
from nightwork.rules.creature import Creature
from nightwork.rules.house_rules import HouseRules
from nightwork.rules.presets import PRESETS
from nightwork.rules.vocabulary import ALERTS, CLASSES, Alert
from nightwork.scenarios import BUNDLED, FULL, parse_scenario
from nightwork.values import spelling
from nightwork.web.fields import Fields
from nightwork.web.pages.rules import house_rules_in

IN_PLAY, BESTIARY = "in-play", "bestiary"
PLAN_FLAGS = ("knockout", "hide_bodies", "loot", "stealth_first", "wait")

_USUAL_TARGET = "Guard Captain"
_RECENT: deque[Balance] = deque(maxlen=4)


@dataclass
class Trial:
    given: Fields
    in_play: Heist | None
    in_play_id: str = ""
    favourite_guards: tuple[Creature, ...] = ()

    @cached_property
    def sites(self) -> dict[str, str]:
        """Their titles, by name."""
        playing = {IN_PLAY: f"{self.in_play.site.name}, in play"} if self.in_play else {}
        return (
            playing
            | {name: scenario.title for name, scenario in BUNDLED.items()}
            | {BESTIARY: "Your favourites and the bestiary" if self.favourite_guards else "The bestiary"}
        )

    @cached_property
    def site(self) -> str:
        return self.given.choice("site", self.sites) or (IN_PLAY if self.in_play else FULL)

    @property
    def subject(self) -> str:
        """Tells this site from any other, and one heist in play from the next."""
        return self.in_play_id if self.site == IN_PLAY else self.site

    @cached_property
    def heist(self) -> Heist:
        if self.site == IN_PLAY and self.in_play:
            return self.in_play
        return Heist() if self.site == BESTIARY else _bundled(self.site)

    @cached_property
    def alert(self) -> Alert:
        return self.given.choice("alert", ALERTS) or (self.heist.site.alert if self.guards else "alert")

    @cached_property
    def guards(self) -> list[Creature]:
        return guards_of(self.heist)

    @property
    def level(self) -> int:
        return self.given.read("level", spelling.whole, LEVELS[0], LEVELS[-1]) or grids.USUAL_LEVEL

    @property
    def rules(self) -> HouseRules:
        """B's."""
        return self._rules_and_slips[0]

    @property
    def slips(self) -> list[str]:
        return self._rules_and_slips[1]

    @cached_property
    def _rules_and_slips(self) -> tuple[HouseRules, list[str]]:
        """A rule that is only half typed is left out, so that the rest is still drawn."""
        by_rule: defaultdict[tuple[str, ...], list[tuple[str, str]]] = defaultdict(list)
        for name, value in self.given.pairs:
            if name.startswith("rules."):
                by_rule[tuple(name.split(".")[:3])].append((name, value))
        if not by_rule:
            preset = self.given.choice("preset", PRESETS)
            return PRESETS[preset].rules if preset else self.heist.rules, []
        sound, slips = [], []
        for pairs in by_rule.values():
            try:
                house_rules_in(Fields(pairs))
                sound += pairs
            except BadInput as slip:
                slips.append(str(slip))
        return house_rules_in(Fields(sound)), slips

    @cached_property
    def balances(self) -> list[Balance]:
        """A, and B if its rules differ."""
        typical = (
            typical_of_each_level(self.given.choice("class", CLASSES) or "rogue") if self.is_typical else []
        )
        garrote = self.given.choice("garrote", GARROTES) or "none"
        side = (
            SiteBalance.of(self.heist, typical, garrote)
            if self.guards
            else Balance(typical or party_of(self.heist), self._every_guard(), garrote=garrote)
        )
        return [_kept(replace(side, rules=rules)) for rules in dict.fromkeys((self.heist.rules, self.rules))]

    def _every_guard(self) -> list[Creature]:
        kept = {guard.name for guard in self.favourite_guards}
        return [*self.favourite_guards, *(guard for guard in bestiary.search() if guard.name not in kept)]

    @property
    def is_typical(self) -> bool:
        return bool(self.given.raw("class") or not party_of(self.heist))

    @cached_property
    def target(self) -> Creature:
        by_name = {target.name: target for target in self.balances[0].targets}
        usual = None if self.guards else by_name[_USUAL_TARGET]
        return by_name.get(self.given.raw("target")) or usual or matchup.hardest(self.balances[0], self.alert)

    @property
    def target_facts(self) -> list[str]:
        """As it now is."""
        side = self.balances[0]
        now = side.takedown(0, side.targets.index(self.target), self.alert)
        target, hp = now.target, now.target.current_hp(now.hp)
        facts = (
            f"CR {target.challenge}",
            f"AC {target.ac}",
            f"{hp} hp" if hp == target.hp else f"{hp} of {target.hp} hp",
            f"passive Perception {target.passive_perception}",
            "wary" * now.wary + "aware" * now.aware,
            *target.conditions,
        )
        return list(filter(None, facts))

    def breakdowns(self) -> list[tuple[matchup.Breakdown, ...]]:
        """The takedown and the choke, each for every side."""
        attackers = self.balances[0].attackers
        named = [row for row, who in enumerate(attackers) if who.name == self.given.raw("attacker")]
        rows = [LEVELS.index(self.level)] if self.is_typical else named
        sides = (matchup.breakdowns(side, self.target, self.alert, rows) for side in self.balances)
        return list(zip(*sides, strict=True))

    def views(self) -> list[list[Grid]]:
        return grids.views(self.balances, self.alert, self.level)

    def charts(self) -> list[list[tuple[Grid, str]]]:
        return [[(grid, charts.markup(grid)) for grid in row] for row in self.views()]

    def jobs(self) -> list[tuple[Heist, Plan]]:
        """A, and B if its rules or its plan differ."""
        first = _plan(self.given.under("a"), Plan())
        second = _plan(self.given.under("b"), first)
        a, b = (
            (self.heist, first.at(self.heist)),
            (replace(self.heist, rules=self.rules), second.at(self.heist)),
        )
        return [a] if a == b else [a, b]


def _plan(given: Fields, base: Plan) -> Plan:
    """A field that is empty changes nothing."""
    parts: dict[str, Any] = {
        "route": given.note("route") or None,
        "approach": given.choice("approach", APPROACHES),
        "method": given.choice("method", METHODS),
        "garrote": given.choice("garrote", GARROTES),
        **{name: given.read(name, spelling.flag) for name in PLAN_FLAGS},
        "guards": {**base.guards, **{guard: how for guard, how in given.under("guards").pairs if how}},
    }
    return replace(base, **{name: value for name, value in parts.items() if value is not None})


@cache
def _bundled(name: str) -> Heist:
    return parse_scenario(BUNDLED[name].text, name)


def _kept(balance: Balance) -> Balance:
    """An equal one has its odds already, so a change to B does not work A out again."""
    kept = next((recent for recent in list(_RECENT) if recent == balance), balance)
    _RECENT.append(kept)
    return kept
