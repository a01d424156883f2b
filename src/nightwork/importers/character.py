"""What the apps that store a character's choices, and not its totals, both leave to be worked out."""

import re
from collections.abc import Iterable, Mapping
from itertools import islice
from typing import Any, TypeVar

from nightwork.dice.expression import Dice
from nightwork.errors import BadInput
from nightwork.files.creature_file import MOST_ATTACKS
from nightwork.rules.vocabulary import DAMAGE_TYPES
from nightwork.words import listed

MOST_ITEMS = 3000
"""Items, effects or modifiers on one sheet."""

NativeAttack = dict[str, Any]


Item = TypeVar("Item")


def limited(items: Iterable[Item]) -> list[Item]:
    found = list(islice(items, MOST_ITEMS + 1))
    if len(found) > MOST_ITEMS:
        raise BadInput(f"A sheet is limited to {MOST_ITEMS:,} items, and as many modifiers.")
    return found


def slug(name: str) -> str:
    """`Sleight of Hand` as both apps key it: `sleight-of-hand`."""
    return "-".join(re.findall("[a-z0-9]+", name.lower()))


def main_class(levels: Mapping[str, int]) -> str | None:
    """The class with most levels; of equals, the first."""
    return max(levels, key=levels.__getitem__, default=None)


def sneak_attack(levels: Mapping[str, int]) -> str | None:
    return f"{(levels['rogue'] + 1) // 2}d6" if levels.get("rogue") else None


def fixed_hit_points(die: int, levels: int, *, is_first_class: bool) -> int:
    """Before Constitution: the whole die at first level, and half of it plus one after."""
    average = die // 2 + 1
    return levels * average + (die - average if is_first_class else 0)


def attack(name: str, to_hit: int, damage: Iterable[tuple[Dice, str]]) -> NativeAttack:
    first, *others = (
        {"damage": str(dice), "type": kind if kind in DAMAGE_TYPES else None} for dice, kind in damage
    )
    return {"name": name or "Attack", "to_hit": to_hit, **first, "plus": others}


def at_hand(attacks: Iterable[tuple[NativeAttack, bool]], warnings: list[str]) -> list[NativeAttack]:
    """The attacks that differ, equipped ones first. Players often forget to equip a weapon."""
    distinct: dict[str, tuple[NativeAttack, bool]] = {}
    for found in sorted(attacks, key=lambda found: not found[1]):
        distinct.setdefault(repr(found[0]), found)
    kept = list(distinct.values())[:MOST_ATTACKS]
    if stowed := [attack["name"] for attack, is_equipped in kept if not is_equipped]:
        warnings.append(f"Not equipped, but counted as at hand: {listed(stowed)}.")
    if len(distinct) > len(kept):
        warnings.append(f"Only the first {MOST_ATTACKS} attacks were kept.")
    return [attack for attack, _ in kept]
