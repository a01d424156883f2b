"""The native creature format. Every other way of giving a creature ends in this check."""

import re
from collections.abc import Collection
from functools import reduce
from typing import Annotated, Self

from pydantic import Field, ValidationInfo, field_validator, model_validator

from nightwork.dice.expression import Dice
from nightwork.errors import BadInput
from nightwork.files import spelling
from nightwork.files.document import Document
from nightwork.files.schema import LISTED, Bonus, Flag, Name, Note, Record, WrittenDice, keyed_by, read_by
from nightwork.rules.creature import Attack, Creature, Damage, ability_modifier, proficiency_bonus
from nightwork.rules.vocabulary import ABILITIES, CLASSES, CREATURE_TYPES, NECKS, SKILLS, Ability, Neck, Size
from nightwork.words import listed, near_misses, one_of, quoted

MOST_ATTACKS = 30
MOST_HIT_POINTS = 10_000


def _known_word(value: object, known: Collection[str], what: str) -> str:
    """The known word in free text such as `Humanoid (any race)`. Homebrew passes; a likely slip does not."""
    text = spelling.name(value).lower()
    for word in re.findall("[a-z]+", text):
        for form in (word, word.removesuffix("s"), word.replace("ies", "y")):
            if form in known:
                return str(form)
    if close := near_misses(text, known, cutoff=80):
        raise BadInput(f"{quoted(value)} is not {what}. Did you mean {listed(close, 'or')}?")
    return text


def _creature_type(value: object) -> tuple[str, bool]:
    return _known_word(value, CREATURE_TYPES, "a creature type"), "swarm" in str(value).lower()


def _grapple_ability(value: object) -> str:
    return one_of(spelling.ability(value), ("str", "dex"), "an ability to grapple with")


_AnAbility = Annotated[Ability, read_by(spelling.ability)]
_DamageType = Annotated[str, read_by(spelling.damage_type)]
_Score = Annotated[int, read_by(spelling.whole, lowest=1, highest=30)]
_Skill = Annotated[str, read_by(spelling.skill)]


class _Damage(Record):
    damage: WrittenDice
    type: _DamageType | None = None


class _Attack(_Damage):
    name: Name = "Attack"
    to_hit: Bonus
    plus: Annotated[list[_Damage], LISTED] = []

    @model_validator(mode="after")
    def _within_limits(self) -> Self:
        reduce(Dice.plus, (extra.damage for extra in self.plus), self.damage).within_limits()
        return self

    def attack(self) -> Attack:
        return Attack(self.name, self.to_hit, tuple(Damage(d.damage, d.type) for d in (self, *self.plus)))


class _CreatureFile(Record):
    name: Name
    character_class: Annotated[str, read_by(_known_word, known=CLASSES, what="a class")] | None = Field(
        None, alias="class"
    )
    level: Annotated[int, read_by(spelling.whole, lowest=1, highest=30)] | None = None
    cr: Annotated[str, read_by(spelling.challenge_rating)] | None = Field(None, validate_default=True)
    size: Annotated[Size, read_by(spelling.size)] = "medium"
    type: Annotated[tuple[str, bool], read_by(_creature_type)] = ("humanoid", False)
    ac: Annotated[int, read_by(spelling.whole, lowest=1, highest=50)] | None = Field(
        None, validate_default=True
    )
    hp: Annotated[int, read_by(spelling.whole, lowest=1, highest=MOST_HIT_POINTS)] | None = Field(
        None, validate_default=True
    )
    proficiency: Annotated[int, read_by(spelling.whole, lowest=0, highest=15)] | None = None
    passive_perception: Annotated[int, read_by(spelling.whole, lowest=-10, highest=60)] | None = None
    abilities: Annotated[dict[_AnAbility, _Score], keyed_by(spelling.ability)] = {}
    skills: Annotated[dict[_Skill, Bonus], keyed_by(spelling.skill)] = {}
    saves: Annotated[dict[_AnAbility, Bonus], keyed_by(spelling.ability)] = {}
    attacks: Annotated[list[_Attack], Field(max_length=MOST_ATTACKS), LISTED] = []
    sneak_attack: WrittenDice | None = None
    spellcasting: _AnAbility | None = None
    grapple_ability: Annotated[Ability, read_by(_grapple_ability)] = "str"
    immunities: Annotated[list[Annotated[str, read_by(spelling.damage_or_condition)]], LISTED] = []
    resistances: Annotated[list[_DamageType], LISTED] = []
    vulnerabilities: Annotated[list[_DamageType], LISTED] = []
    legendary_resistance: Flag = False
    takedown: Flag | None = None
    swarm: Flag | None = None
    stealth_disadvantage: Flag = False
    neck: Annotated[Neck, read_by(one_of, known=NECKS, what="a kind of neck")] | None = None
    warnings: list[Note] = []

    # A key that failed its own check is absent from info.data, and counts as given.
    @field_validator("cr")
    @classmethod
    def _level_or_cr(cls, cr: str | None, info: ValidationInfo) -> str | None:
        if cr is None and info.data.get("level", 1) is None:
            raise BadInput("Give a guard its `cr`, or a character its `level`.")
        return cr

    @field_validator("ac", "hp")
    @classmethod
    def _needed_by_guards(cls, number: int | None, info: ValidationInfo) -> int | None:
        if number is None and info.data.get("level", 1) is None and info.data.get("cr", "") is not None:
            raise BadInput(f"A creature with a CR needs its `{info.field_name}`.")
        return number


def creature_from(document: Document) -> Creature:
    """Check a native creature, and fill in what follows from the rest."""
    given = _CreatureFile.read(document)
    abilities = {ability: given.abilities.get(ability, 10) for ability in ABILITIES}
    modifiers = {ability: ability_modifier(score) for ability, score in abilities.items()}
    skills = {skill: given.skills.get(skill, modifiers[ability]) for skill, ability in SKILLS.items()}
    proficiency = proficiency_bonus(given.level, given.cr) if given.proficiency is None else given.proficiency
    kind, is_swarm = given.type
    ac = given.ac or 10 + modifiers["dex"]
    hp = given.hp or 3 + (given.level or 1) * max(1, 5 + modifiers["con"])
    assumed = (
        (given.ac is None, f"No AC was given: assumed {ac}, as without armour."),
        (given.hp is None, f"No hit points were given: assumed {hp}, as with a d8 hit die."),
        (
            kind not in CREATURE_TYPES,
            f"{quoted(kind)} is no SRD type: taken to have a neck and vital organs.",
        ),
    )
    return Creature(
        name=given.name,
        character_class=given.character_class,
        level=given.level,
        cr=given.cr,
        size=given.size,
        type=kind,
        ac=ac,
        hp=hp,
        proficiency=proficiency,
        passive_perception=(
            10 + skills["perception"] if given.passive_perception is None else given.passive_perception
        ),
        abilities=abilities,
        skills=skills,
        saves=modifiers | given.saves,
        attacks=tuple(attack.attack() for attack in given.attacks)
        or (Attack.unarmed(modifiers["str"], proficiency),),
        sneak_attack=given.sneak_attack,
        spellcasting=given.spellcasting or CLASSES.get(given.character_class or ""),
        grapple_ability=given.grapple_ability,
        immunities=tuple(sorted(set(given.immunities))),
        resistances=tuple(sorted(set(given.resistances))),
        vulnerabilities=tuple(sorted(set(given.vulnerabilities))),
        legendary_resistance=given.legendary_resistance,
        takedown=given.takedown,
        swarm=is_swarm if given.swarm is None else given.swarm,
        stealth_disadvantage=given.stealth_disadvantage,
        neck=given.neck,
        warnings=tuple(dict.fromkeys([*given.warnings, *(text for applies, text in assumed if applies)])),
    )
