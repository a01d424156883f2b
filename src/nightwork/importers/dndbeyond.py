"""A D&D Beyond character. The file holds choices and modifiers, and no totals."""

import re
from collections.abc import Iterator
from typing import Any

from nightwork.dice.expression import Dice
from nightwork.importers import character
from nightwork.importers.character import NativeAttack
from nightwork.importers.node import Node
from nightwork.rules.creature import ability_modifier, passive_score, proficiency_bonus
from nightwork.rules.vocabulary import (
    ABILITIES,
    ABILITY_NAMES,
    CONDITIONS,
    DAMAGE_TYPES,
    SIZES,
    SKILLS,
    Ability,
)
from nightwork.words import quoted

_ABILITY_IDS = dict(enumerate(ABILITIES, 1))
_SIZE_IDS = dict(enumerate(SIZES, 2))
_SKILL_IDS = {
    skill: at for at, skill in enumerate(sorted(SKILLS, key=lambda s: ABILITIES.index(SKILLS[s])), 2)
}
_CLASS_FEATURE = 12168134
_SOURCES_OF_2024 = (145, 148)
_MEDIUM, _HEAVY, _SHIELD = 2, 3, 4
_TRAINING = ("half-proficiency", "half-proficiency-round-up", "proficiency", "expertise")

# The `typeId` of what a player typed over the sheet, in `characterValues`.
_AC, _AC_BONUSES, _BASE_AC, _PASSIVE_PERCEPTION = 1, (2, 3), 4, 5
_NAME, _DAMAGE_BONUS, _TO_HIT_BONUS, _TO_HIT, _HEX_WEAPON = 8, 10, 12, 13, 29
_SKILL, _SKILL_ABILITY, _SAVE = 23, 27, 38
"""A skill's or a save's override is followed by its two bonuses and its level of training."""


def native(sheet: Node) -> dict[str, Any]:
    return _Sheet(sheet).native()


class _Sheet:
    def __init__(self, sheet: Node) -> None:
        self.sheet = sheet
        self.warnings: list[str] = []
        self.classes = sorted(sheet["classes"], key=lambda taken: not taken["isStartingClass"])
        self.levels = {character.slug(c["definition.name"].text): c["level"].number() for c in self.classes}
        self.level = sum(self.levels.values())
        self.proficiency = proficiency_bonus(max(1, self.level))
        self.items = character.limited(sheet["inventory"])
        self.features = {
            feature["definition.id"].text: (taken, feature)
            for taken in self.classes
            for feature in taken["classFeatures"]
        }
        self.typed = {(v["typeId"].number(), v["valueId"].text): v["value"] for v in sheet["characterValues"]}
        self.modifiers: dict[tuple[str, str], list[Node]] = {}
        for modifier in character.limited(self.active_modifiers()):
            self.modifiers.setdefault((modifier["type"].text, modifier["subType"].text), []).append(modifier)
        self.scores = {ability: self.score(at, ability) for at, ability in _ABILITY_IDS.items()}
        self.mods = {ability: ability_modifier(score) for ability, score in self.scores.items()}
        worn = [i["definition"] for i in self.items if i["equipped"] and i["definition.armorTypeId"]]
        self.armours = [item for item in worn if item["armorTypeId"].number() != _SHIELD]
        self.shields = [item for item in worn if item["armorTypeId"].number() == _SHIELD]
        self.martial_arts = Node(None) if worn else self.feature("Martial Arts")

    def native(self) -> dict[str, Any]:
        skills = {skill: self.skill(skill) for skill in SKILLS}
        passive = passive_score(skills["perception"]) + self.bonus("passive-perception")
        casting = (
            _ABILITY_IDS.get(
                c.either(
                    "definition.spellCastingAbilityId", "subclassDefinition.spellCastingAbilityId"
                ).number()
            )
            for c in sorted(self.classes, key=lambda taken: -taken["level"].number())
        )
        return {
            "name": self.sheet["name"].text,
            "class": character.main_class(self.levels),
            "level": self.level,
            "size": self.size(),
            "ac": self.typed_over(_AC).number() or self.ac(),
            "hp": self.sheet["overrideHitPoints"].number() or self.hit_points(),
            "passive_perception": self.typed_over(_PASSIVE_PERCEPTION).number(passive),
            "abilities": self.scores,
            "skills": skills,
            "saves": {ability: self.save(at, ability) for at, ability in _ABILITY_IDS.items()},
            "attacks": character.at_hand(self.attacks(), self.warnings),
            "sneak_attack": character.sneak_attack(self.levels),
            "spellcasting": next(filter(None, casting), None),
            "grapple_ability": "dex" if self.martial_arts and self.is_2024_monk() else "str",
            "immunities": self.defences("immunity", DAMAGE_TYPES + CONDITIONS),
            "resistances": self.defences("resistance", DAMAGE_TYPES),
            "vulnerabilities": self.defences("vulnerability", DAMAGE_TYPES),
            "stealth_disadvantage": any(armour["stealthCheck"].number() == 2 for armour in self.armours)
            and not self.of("remove", "stealth") + self.of("ignore", "stealth"),
            "warnings": list(dict.fromkeys([*self.warnings, *self.left_out()])),
        }

    def active_modifiers(self) -> Iterator[Node]:
        replaced = {option["affectedClassFeatureId"].text for option in self.sheet["optionalClassFeatures"]}
        for group in ("race", "class", "background", "feat"):
            for modifier in self.sheet["modifiers"][group]:
                taken, feature = self.granted_by(modifier)
                if not taken or (
                    feature["definition.requiredLevel"].number() <= taken["level"].number()
                    and (taken["isStartingClass"] or modifier["availableToMulticlass"].value is not False)
                    and modifier["componentId"].text not in replaced
                ):
                    yield modifier
        # `modifiers.item` also lists what lies in the pack.
        for item in self.items:
            if item["equipped"] and not item["definition.isConsumable"]:
                is_weapon = item["definition.filterType"].text == "Weapon"
                yield from (m for m in _granted(item) if not (is_weapon and _is_weapons_own(m)))

    def granted_by(self, modifier: Node) -> tuple[Node, Node]:
        """The class and the feature that a modifier comes from; empty if it has another source."""
        is_feature = modifier["componentTypeId"].number(_CLASS_FEATURE) == _CLASS_FEATURE
        return self.features.get(
            modifier["componentId"].text if is_feature else "?", (Node(None), Node(None))
        )

    def feature(self, name: str) -> Node:
        return next((f for _, f in self.features.values() if f["definition.name"].text == name), Node(None))

    def typed_over(self, kind: int, target: object = "") -> Node:
        return self.typed.get((kind, str(target)), Node(None))

    def of(self, kind: str, *targets: str) -> list[Node]:
        return [modifier for target in targets for modifier in self.modifiers.get((kind, target), ())]

    def always(self, kind: str, *targets: str) -> list[Node]:
        """The modifiers that hold at all times. The GM is told of the others."""
        found = self.of(kind, *targets)
        for modifier in found:
            if limit := modifier["restriction"].text:
                what = f"{kind} to {modifier['subType'].text}".replace("-", " ")
                self.warnings.append(f"Left out, as it holds only at times: {what}, {quoted(limit)}.")
        return [modifier for modifier in found if not modifier["restriction"].text]

    def worth(self, modifier: Node) -> int:
        ability = _ABILITY_IDS.get(modifier["statId"].number())
        proficient = any(kind.value == 1 for kind in modifier["bonusTypes"])
        if modifier["dice.diceString"] and not modifier["value"].given:
            self.warnings.append(f"A rolled bonus to {quoted(modifier['subType'].text)} was left out.")
        return (
            modifier["value"].number()
            + (self.mods[ability] if ability else 0)
            + self.proficiency * proficient
        )

    def bonus(self, *targets: str) -> int:
        return sum(map(self.worth, self.always("bonus", *targets)))

    def score(self, at: int, ability: Ability) -> int:
        def entered(key: str) -> int:
            return sum(stat["value"].number() for stat in self.sheet[key] if stat["id"].number() == at)

        target = f"{ABILITY_NAMES[ability].lower()}-score"
        raisers = self.of("bonus", "ability-score-maximum")
        highest = 20 + sum(m["value"].number() for m in raisers if m["statId"].number() == at)
        raised = entered("stats") + sum(m["value"].number() for m in self.of("bonus", target))
        natural = min(raised, max(highest, entered("stats"))) + entered("bonusStats")
        if raised > highest:
            self.warnings.append(f"{ABILITY_NAMES[ability]} adds up to {raised}: held to its maximum.")
        return entered("overrideStats") or max(
            [natural, *(m["value"].number() for m in self.of("set", target))]
        )

    def trained(self, typed: Node, *targets: str) -> int:
        """What proficiency adds to a roll. A player's own choice counts from 1, for none, to 4."""
        half, whole = self.proficiency // 2, self.proficiency
        if typed.given:
            return {2: half, 3: whole, 4: 2 * whole}.get(typed.number(), 0)
        worths = zip(_TRAINING, (half, whole - half, whole, 2 * whole), strict=True)
        return max((worth for kind, worth in worths if self.always(kind, *targets)), default=0)

    def total(self, kind: int, at: int, ability: Ability, *targets: str) -> int:
        override, misc, magic, training = (self.typed_over(kind + step, at) for step in range(4))
        worked_out = self.mods[ability] + self.trained(training, *targets) + self.bonus(*targets)
        return override.number(worked_out + misc.number() + magic.number())

    def skill(self, skill: str) -> int:
        at = _SKILL_IDS[skill]
        ability = _ABILITY_IDS.get(self.typed_over(_SKILL_ABILITY, at).number(), SKILLS[skill])
        checks = f"{ABILITY_NAMES[ability].lower()}-ability-checks"
        return self.total(_SKILL, at, ability, character.slug(skill), checks, "ability-checks")

    def save(self, at: int, ability: Ability) -> int:
        return self.total(
            _SAVE, at, ability, f"{ABILITY_NAMES[ability].lower()}-saving-throws", "saving-throws"
        )

    def size(self) -> str:
        chosen = (size for size in SIZES if self.of("size", size))
        size = (
            next(chosen, None)
            or _SIZE_IDS.get(self.sheet["race.sizeId"].number())
            or self.sheet["race.size"].text
        )
        if size.lower() not in SIZES:
            self.warnings.append("No size was chosen: assumed Medium.")
        return size if size.lower() in SIZES else "medium"

    def hit_points(self) -> int:
        base = self.sheet["baseHitPoints"].number()
        # With fixed hit points the site works them out afresh, and the stored number may be stale.
        if self.sheet["preferences.hitPointType"].number() == 1:
            base = sum(
                character.fixed_hit_points(
                    c["definition.hitDice"].number(), c["level"].number(), is_first_class=not at
                )
                for at, c in enumerate(self.classes)
            )
        by_level = sum(
            self.worth(modifier) * self.granted_by(modifier)[0]["level"].number(self.level)
            for modifier in self.always("bonus", "hit-points-per-level")
        )
        return base + self.mods["con"] * self.level + by_level + self.sheet["bonusHitPoints"].number()

    def ac(self) -> int:
        base = max(map(self.armoured, self.armours)) if self.armours else self.unarmoured()
        shield = max((shield["armorClass"].number() for shield in self.shields), default=0)
        typed = sum(self.typed_over(kind).number() for kind in _AC_BONUSES)
        return self.typed_over(_BASE_AC).number(base) + shield + self.bonus("armor-class") + typed

    def armoured(self, armour: Node) -> int:
        kind, dex = armour["armorTypeId"].number(), self.mods["dex"]
        caps = self.of("set", "ac-max-dex-armored-modifier", "ac-max-dex-modifier")
        dex = {_MEDIUM: min(dex, max([2, *map(self.worth, caps)])), _HEAVY: 0}.get(kind, dex)
        return armour["armorClass"].number() + dex + self.bonus("armored-armor-class")

    def unarmoured(self) -> int:
        dex = 0 if self.of("ignore", "unarmored-dex-ac-bonus") else self.mods["dex"]
        # A shield ends a monk's Unarmored Defense, which is the one that adds Wisdom, and Bracers of Defense.
        defences = self.of("set", "unarmored-armor-class")
        usable = (
            m for m in defences if not (self.shields and _ABILITY_IDS.get(m["statId"].number()) == "wis")
        )
        floors = [self.worth(modifier) for modifier in self.of("set", "minimum-base-armor")]
        base = max([10 + dex + max(map(self.worth, usable), default=0), *floors])
        return base + (0 if self.shields else sum(map(self.worth, self.of("bonus", "unarmored-armor-class"))))

    def is_2024_monk(self) -> bool:
        monks = (c for c in self.classes if c["definition.name"].text == "Monk")
        sources = (source["sourceId"].number() for monk in monks for source in monk["definition.sources"])
        return any(source in _SOURCES_OF_2024 for source in sources) or bool(self.feature("Monk’s Focus"))

    def attacks(self) -> Iterator[tuple[NativeAttack, bool]]:
        for item in self.items:
            if item["definition.attackType"].number() == 1 and item["definition.damage.diceString"]:
                yield self.weapon(item), bool(item["equipped"])
        if self.martial_arts:
            best = max(self.mods["str"], self.mods["dex"])
            blow = self.martial_arts_die().plus(Dice(flat=best))
            yield character.attack("Unarmed Strike", best + self.proficiency, [(blow, "bludgeoning")]), True

    def martial_arts_die(self) -> Dice:
        return Dice.parse(self.martial_arts["levelScale.dice.diceString"].text or "1d4")

    def weapon(self, item: Node) -> NativeAttack:
        weapon, at = item["definition"], item["id"].text
        properties = {character.slug(quality["name"].text) for quality in weapon["properties"]}
        is_monks = bool(self.martial_arts and weapon["isMonkWeapon"])
        usable: dict[Ability, object] = {
            "str": True,
            "dex": is_monks or "finesse" in properties,
            "cha": self.typed_over(_HEX_WEAPON, at),
        }
        own = [modifier for modifier in _granted(item) if _is_weapons_own(modifier)]
        magic = sum(m["value"].number() for m in own if m["type"].text == "bonus")
        base = magic + max(self.mods[ability] for ability, allowed in usable.items() if allowed)
        category = "martial-weapons" if weapon["categoryId"].number() == 2 else "simple-weapons"
        to_hit = base + self.proficiency * bool(
            self.of("proficiency", category, character.slug(weapon["type"].text))
        )
        to_hit += self.bonus("melee-attacks", "weapon-attacks", "melee-weapon-attacks")
        to_hit += self.typed_over(_TO_HIT_BONUS, at).number()
        styles = [] if "two-handed" in properties else self.of("damage", "one-handed-melee-attacks")
        flat = base + sum(map(self.worth, styles)) + self.typed_over(_DAMAGE_BONUS, at).number()
        dice = Dice.parse(weapon["damage.diceString"].text)
        if is_monks:
            dice = max(dice, self.martial_arts_die(), key=lambda dice: dice.average)
        name = self.typed_over(_NAME, at).text or weapon["name"].text
        damage = [(dice.plus(Dice(flat=flat)), weapon["damageType"].text.lower()), *self.riders(name, own)]
        return character.attack(name, self.typed_over(_TO_HIT, at).number(to_hit), damage)

    def riders(self, name: str, modifiers: list[Node]) -> Iterator[tuple[Dice, str]]:
        for modifier in (modifier for modifier in modifiers if modifier["type"].text == "damage"):
            amount = modifier.either("dice.diceString", "die.diceString", "value").text
            if modifier["restriction"].text or not amount:
                self.warnings.append(f"{name}: only the damage that every hit deals is counted.")
            else:
                yield Dice.parse(amount), modifier["subType"].text

    def defences(self, kind: str, known: tuple[str, ...]) -> list[str]:
        return [modifier["subType"].text for modifier in self.always(kind, *known)]

    def left_out(self) -> Iterator[str]:
        def raises_scores(group: str) -> bool:
            return any(m["subType"].text.endswith("-score") for m in self.sheet["modifiers"][group])

        if self.of("bonus", "choose-an-ability-score"):
            yield "An ability score increase has not been chosen on the sheet."
        feats = " ".join(feat["definition.name"].text for feat in self.sheet["feats"])
        if raises_scores("race") and re.search("Ability Score (?:Improvements|Increase)", feats):
            yield "Both species and background raise its scores, and both are counted: check them."
        if self.of("bonus", "dual-wield-armor-class"):
            yield "The AC bonus for wielding two weapons was left out."
        for key, what in (("customDefenseAdjustments", "Defences"), ("customActions", "Actions")):
            if self.sheet[key]:
                yield f"{what} that the player added by hand were left out."


def _granted(item: Node) -> list[Node]:
    is_dormant = item["definition.canAttune"] and not item["isAttuned"]
    return [] if is_dormant else list(item["definition.grantedModifiers"])


def _is_weapons_own(modifier: Node) -> bool:
    return modifier["type"].text == "damage" or modifier["subType"].text == "magic"
