"""A typical character of any class and level, for when there is no party yet.

They start from 16 in their main ability, raise it at levels 4 and 8, and carry nothing magical.
"""

import re
from functools import cache
from typing import NamedTuple

from nightwork.creatures import creature
from nightwork.errors import BadInput
from nightwork.rules.creature import Creature, ability_modifier, proficiency_bonus
from nightwork.rules.vocabulary import CLASSES, SKILLS, Ability
from nightwork.words import one_of

LEVELS = range(1, 21)


class _Weapon(NamedTuple):
    name: str
    ability: Ability
    dice: str
    type: str


class _Build(NamedTuple):
    main: Ability
    weapon: _Weapon
    trained: tuple[str, ...] = ()
    expert: tuple[str, ...] = ()


_DAGGER = _Weapon("Dagger", "dex", "1d4", "piercing")
_SHORTSWORD = _Weapon("Shortsword", "dex", "1d6", "piercing")
_LONGSWORD = _Weapon("Longsword", "str", "1d8", "slashing")
_GREATAXE = _Weapon("Greataxe", "str", "1d12", "slashing")

_BUILDS = {
    "barbarian": _Build("str", _GREATAXE, ("athletics",)),
    "bard": _Build("cha", _DAGGER, ("acrobatics", "deception", "stealth")),
    "cleric": _Build("wis", _DAGGER),
    "druid": _Build("wis", _DAGGER),
    "fighter": _Build("str", _LONGSWORD, ("athletics",)),
    "monk": _Build("dex", _SHORTSWORD, ("acrobatics", "stealth")),
    "paladin": _Build("str", _LONGSWORD, ("athletics",)),
    "ranger": _Build("dex", _SHORTSWORD, ("athletics", "stealth")),
    "rogue": _Build("dex", _SHORTSWORD, ("acrobatics", "deception"), ("stealth",)),
    "sorcerer": _Build("cha", _DAGGER, ("deception",)),
    "warlock": _Build("cha", _DAGGER, ("deception",)),
    "wizard": _Build("int", _DAGGER),
}


@cache
def typical(level: int, character_class: str = "rogue") -> Creature:
    name = one_of(character_class, _BUILDS, "a class")
    if level not in LEVELS:
        raise BadInput(f"There is no level {level}. Use {LEVELS[0]} to {LEVELS[-1]}.")
    main, weapon, trained, expert = _BUILDS[name]
    scores: dict[Ability, int] = {"str": 10, "dex": 14, "con": 14, "int": 10, "wis": 10, "cha": 10}
    scores[main] = min(20, 16 + 2 * (level // 4))
    proficiency, edge = proficiency_bonus(level), ability_modifier(scores[weapon.ability])
    attack = {"name": weapon.name, "to_hit": edge + proficiency, "damage": f"{weapon.dice}+{edge}"}
    return creature(
        {
            "name": f"Level {level} {name}",
            "class": name,
            "level": level,
            "abilities": scores,
            "skills": {
                skill: ability_modifier(scores[SKILLS[skill]]) + proficiency * (1 + (skill in expert))
                for skill in (*trained, *expert)
            },
            "attacks": [{**attack, "type": weapon.type}],
            "sneak_attack": f"{(level + 1) // 2}d6" if name == "rogue" else None,
            "grapple_ability": "dex" if name == "monk" else "str",
        }
    )


def typical_of_each_level(character_class: str = "rogue") -> list[Creature]:
    return [typical(level, character_class) for level in LEVELS]


def typical_named(name: str) -> Creature | None:
    """Such as `Level 5 rogue`."""
    found = re.fullmatch(rf"Level (\d\d?) ({'|'.join(_BUILDS)})", name)
    return typical(int(found[1]), found[2]) if found else None


def is_typical(who: Creature) -> bool:
    level, name = who.level, who.character_class
    return level in LEVELS and name in CLASSES and who == typical(level, name)
