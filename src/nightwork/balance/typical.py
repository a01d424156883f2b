"""A typical character of any class and level, for when there is no party yet.

They start from 16 in their main ability, raise it at levels 4 and 8, and carry nothing magical.
"""

import re
from functools import cache
from typing import NamedTuple

from nightwork.creatures import creature
from nightwork.errors import BadInput
from nightwork.importers import character
from nightwork.rules.creature import Creature, ability_modifier, proficiency_bonus
from nightwork.rules.vocabulary import CLASSES, SKILLS, THIEVES_TOOLS, Ability
from nightwork.words import one_of

LEVELS = range(1, 21)


class _Weapon(NamedTuple):
    name: str
    ability: Ability
    dice: str
    type: str


class _Build(NamedTuple):
    hit_die: int
    main: Ability
    weapon: _Weapon
    trained: tuple[str, ...] = ()
    expert: tuple[str, ...] = ()


_DAGGER = _Weapon("Dagger", "dex", "1d4", "piercing")
_SHORTSWORD = _Weapon("Shortsword", "dex", "1d6", "piercing")
_LONGSWORD = _Weapon("Longsword", "str", "1d8", "slashing")
_GREATAXE = _Weapon("Greataxe", "str", "1d12", "slashing")

_BUILDS = {
    "barbarian": _Build(12, "str", _GREATAXE, ("athletics",)),
    "bard": _Build(8, "cha", _DAGGER, ("acrobatics", "deception", "stealth")),
    "cleric": _Build(8, "wis", _DAGGER),
    "druid": _Build(8, "wis", _DAGGER),
    "fighter": _Build(10, "str", _LONGSWORD, ("athletics",)),
    "monk": _Build(8, "dex", _SHORTSWORD, ("acrobatics", "stealth")),
    "paladin": _Build(10, "str", _LONGSWORD, ("athletics",)),
    "ranger": _Build(10, "dex", _SHORTSWORD, ("athletics", "stealth")),
    "rogue": _Build(8, "dex", _SHORTSWORD, ("acrobatics", "deception", THIEVES_TOOLS), ("stealth",)),
    "sorcerer": _Build(6, "cha", _DAGGER, ("deception",)),
    "warlock": _Build(8, "cha", _DAGGER, ("deception",)),
    "wizard": _Build(6, "int", _DAGGER),
}


@cache
def typical(level: int, character_class: str = "rogue") -> Creature:
    name = one_of(character_class, _BUILDS, "a class")
    if level not in LEVELS:
        raise BadInput(f"There is no level {level}. Use {LEVELS[0]} to {LEVELS[-1]}.")
    hit_die, main, weapon, trained, expert = _BUILDS[name]
    scores: dict[Ability, int] = {"str": 10, "dex": 14, "con": 14, "int": 10, "wis": 10, "cha": 10}
    scores[main] = min(20, 16 + 2 * (level // 4))
    proficiency, edge = proficiency_bonus(level), ability_modifier(scores[weapon.ability])
    attack = {"name": weapon.name, "to_hit": edge + proficiency, "damage": f"{weapon.dice}+{edge}"}
    levels, toughness = {name: level}, ability_modifier(scores["con"])
    return creature(
        {
            "name": f"Level {level} {name}",
            "class": name,
            "level": level,
            "hp": character.fixed_hit_points(hit_die, level, is_first_class=True) + level * toughness,
            "abilities": scores,
            "skills": {
                skill: ability_modifier(scores[SKILLS[skill]]) + proficiency * (1 + (skill in expert))
                for skill in (*trained, *expert)
            },
            "attacks": [{**attack, "type": weapon.type}],
            "attacks_per_action": character.attacks_per_action(levels),
            "sneak_attack": character.sneak_attack(levels),
            "features": character.features(levels, (), is_2024=True),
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
