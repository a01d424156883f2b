"""Checks on the options of an action, which a program may pass as any text."""

from collections.abc import Collection

from nightwork.dice.requests import Boosts
from nightwork.words import one_of


def settle_option(action: object, name: str, known: Collection[str], what: str) -> None:
    """Put a frozen action's option in its proper spelling, or refuse it."""
    if (value := getattr(action, name)) not in known:
        object.__setattr__(action, name, one_of(value, known, what))


def settle_boosts(action: object, boosts: Boosts, rolls: Collection[str]) -> None:
    """The same for the rolls that its boosts name."""
    if boosts:
        named = {one_of(key, rolls, "a roll that can be boosted"): boost for key, boost in boosts.items()}
        object.__setattr__(action, "boosts", named)
