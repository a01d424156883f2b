"""Checks on the options of an action, which a program may pass as any text."""

from collections.abc import Collection

from nightwork.dice.requests import Boosts
from nightwork.rules.house_rules import HouseRules
from nightwork.words import one_of


def settle_option(action: object, name: str, known: Collection[str], what: str) -> None:
    """Put a frozen action's option in its proper spelling, or refuse it."""
    if (value := getattr(action, name)) not in known:
        object.__setattr__(action, name, one_of(value, known, what))


def settle_edition(action: object, rules: HouseRules) -> None:
    """Have both its creatures' conditions follow its house rules."""
    for name in ("attacker", "target"):
        if (who := getattr(action, name)).conditions_edition != rules.edition:
            object.__setattr__(action, name, who.playing_by(rules))


def settle_boosts(action: object, boosts: Boosts, rolls: Collection[str]) -> None:
    """Do as `settle_option` does for the rolls that its boosts name."""
    if boosts:
        named = {one_of(key, rolls, "a roll that can be boosted"): boost for key, boost in boosts.items()}
        object.__setattr__(action, "boosts", named)
