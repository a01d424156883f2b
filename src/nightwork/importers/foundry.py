"""A character or an NPC exported from Foundry VTT's dnd5e system."""

import re
from collections.abc import Iterator
from typing import Any

from nightwork.dice.expression import Dice
from nightwork.errors import BadInput
from nightwork.importers import character
from nightwork.importers.character import NativeAttack
from nightwork.importers.foundry_actor import Actor, is_awake, system
from nightwork.importers.node import Node
from nightwork.importers.prose import NO_MELEE, PHYSICAL, defences_from, dice_in, plain
from nightwork.importers.stat_block import size_and_type
from nightwork.rules.creature import passive_score
from nightwork.rules.vocabulary import ABILITIES, SIZES, SKILLS
from nightwork.words import quoted

_SIZES = dict(zip(("tiny", "sm", "med", "lg", "huge", "grg"), SIZES, strict=True))
_SKILL_KEYS = {skill: skill[:3] for skill in SKILLS} | {
    "intimidation": "itm",
    "perception": "prc",
    "performance": "prf",
    "sleight_of_hand": "slt",
}
_AC_FORMULAS = {
    **dict.fromkeys(("default", "armored"), "@attributes.ac.armor + @attributes.ac.dex"),
    **dict.fromkeys(("mage", "draconic"), "13 + @abilities.dex.mod"),
    "unarmored": "10 + @attributes.ac.dex",
    "unarmoredMonk": "10 + @abilities.dex.mod + @abilities.wis.mod",
    "unarmoredBarb": "10 + @abilities.dex.mod + @abilities.con.mod",
    "unarmoredBard": "10 + @abilities.dex.mod + @abilities.cha.mod",
    "natural": "@attributes.ac.flat",
}


def native(document: Node) -> dict[str, Any]:
    if (kind := document["type"].text) not in ("character", "npc", ""):
        raise BadInput(f"This Foundry actor is a {quoted(kind)}. Export a character or an NPC.")
    actor = Actor(document)
    skills = {skill: _skill(actor, skill) for skill in SKILLS}
    passive = passive_score(skills["perception"]) + actor.number("skills.prc.bonuses.passive")
    armours, shields = _worn(actor, "light", "medium", "heavy", "natural"), _worn(actor, "shield")
    feats = {item["name"].text.lower().partition(" (")[0]: item for item in actor.of_type("feat")}
    monks = (item for item in actor.classes if item["name"].text == "Monk" and not armours + shields)
    return {
        "name": document["name"].text,
        "class": character.main_class(actor.levels),
        "level": None if actor.is_npc else actor.level or None,
        "cr": actor.cr,
        "size": _SIZES.get(size := actor.text("traits.size"), size),
        "type": _creature_type(actor),
        "ac": _armour_class(actor, armours, shields),
        "hp": _hit_points(actor),
        "proficiency": actor.proficiency,
        "passive_perception": passive + 5 * actor.flag("observantFeat"),
        "abilities": actor.scores,
        "skills": skills,
        "saves": {ability: _save(actor, ability) for ability in ABILITIES},
        "attacks": _attacks(actor),
        "sneak_attack": character.sneak_attack(actor.levels) or _feat_dice(feats.get("sneak attack")),
        "spellcasting": _spellcasting(actor),
        "grapple_ability": "dex" if any(system(m)["source.rules"].text == "2024" for m in monks) else "str",
        "immunities": _defences(actor, "di", "Immunity") + _defences(actor, "ci", "Immunity"),
        "resistances": _defences(actor, "dr", "Resistance"),
        "vulnerabilities": _defences(actor, "dv", "Vulnerability"),
        "legendary_resistance": bool(actor.data["resources.legres.max"].number())
        or "legendary resistance" in feats,
        "stealth_disadvantage": any(map(_is_noisy, armours)),
        "warnings": list(dict.fromkeys(actor.warnings)),
    }


def _properties(data: Node) -> set[str]:
    """A list since dnd5e 3.0, and a mapping of flags before."""
    properties = data["properties"]
    return (
        {key for key, on in properties.pairs() if on}
        if properties.is_mapping
        else {p.text for p in properties}
    )


def _creature_type(actor: Actor) -> str:
    species = (system(item)["type"] for item in actor.of_type("race"))
    kind = next(species, actor.data["details.type"])
    if not kind.is_mapping:
        return size_and_type(kind.text)[1]
    name = kind["custom"].text if kind["value"].text in ("custom", "") else kind["value"].text
    return name + (" swarm" if kind["swarm"] else "")


def _skill(actor: Actor, skill: str) -> int:
    key = f"skills.{_SKILL_KEYS[skill]}"
    ability = actor.text(f"{key}.ability")
    ability = ability if ability in ABILITIES else SKILLS[skill]
    half = actor.proficiency // 2
    untrained = half * (actor.flag("jackOfAllTrades") or actor.text(f"{key}.value") == "0.5")
    if actor.flag("remarkableAthlete") and ability in ("str", "dex", "con"):
        untrained = actor.proficiency - half
    trained = actor.proficiency * min(2, actor.number(f"{key}.value"))
    bonuses = (f"{key}.bonuses.check", f"abilities.{ability}.bonuses.check")
    general = ("bonuses.abilities.check", "bonuses.abilities.skill")
    return actor.mods[ability] + (trained or untrained) + sum(map(actor.number, bonuses + general))


def _save(actor: Actor, ability: str) -> int:
    is_trained = actor.flag("diamondSoul") or actor.number(f"abilities.{ability}.proficient") > 0
    bonus = actor.number(f"abilities.{ability}.bonuses.save") + actor.number("bonuses.abilities.save")
    return actor.mods[ability] + actor.proficiency * is_trained + bonus


def _worn(actor: Actor, *kinds: str) -> list[Node]:
    items = (item for item in actor.of_type("equipment") if system(item)["equipped"])
    return [item for item in items if system(item).either("type.value", "armor.type").text in kinds]


def _is_noisy(armour: Node) -> bool:
    return bool(system(armour)["stealth"]) or "stealthDisadvantage" in _properties(system(armour))


def _protection(actor: Actor, item: Node) -> int:
    armour = system(item)["armor"]
    return armour["value"].number() + is_awake(item) * actor.flat(armour["magicalBonus"].text, "AC")


def _armour_class(actor: Actor, armours: list[Node], shields: list[Node]) -> int:
    stored, calculation = actor.data["attributes.ac"], actor.text("attributes.ac.calc")
    if stored["override"].given or calculation == "flat":
        return stored["override"].number() or actor.number("attributes.ac.flat")
    if not calculation and stored["value"].given:  # before dnd5e 1.4 the total was typed in
        return actor.number("attributes.ac.value")
    dex, armour = actor.mods["dex"], 10
    if armours:
        data, armour = system(armours[0]), _protection(actor, armours[0])
        is_heavy = data.either("type.value", "armor.type").text == "heavy"
        dex = 0 if is_heavy else min(dex, data["armor.dex"].number(dex))
    parts = {"armor": armour, "dex": dex, "flat": actor.number("attributes.ac.flat")}
    actor.references |= {f"attributes.ac.{part}": str(value) for part, value in parts.items()}
    base = max(actor.flat(formula, "AC") for formula in _ac_formulas(actor, calculation)) or armour + dex
    shield = _protection(actor, shields[0]) if shields else 0
    return max(actor.number("attributes.ac.min"), base + shield + actor.number("attributes.ac.bonus"))


def _ac_formulas(actor: Actor, calculation: str) -> list[str]:
    if calculation == "custom":
        return [actor.text("attributes.ac.formula")]
    if calculation in _AC_FORMULAS:
        return [_AC_FORMULAS[calculation]]
    offered = actor.words("attributes.ac.calcs")
    if set(offered) - {"armored", "unarmored"} or actor.data["attributes.ac.formulas"] or not offered:
        actor.warnings.append("AC is the best of the calculations that could be read: check it.")
    return [_AC_FORMULAS[name] for name in ("default", *offered) if name in _AC_FORMULAS]


def _hit_points(actor: Actor) -> int | None:
    if actor.data["attributes.hp.max"] or not actor.classes:
        return actor.number("attributes.hp.max") or None
    total = actor.number("attributes.hp.bonuses.level") * actor.level + actor.number(
        "attributes.hp.bonuses.overall"
    )
    original = actor.data["details.originalClass"].text or actor.classes[0]["_id"].text
    for item in actor.classes:
        data = system(item)
        die = Dice.parse(data.either("hd.denomination", "hitDice").text or "d8").highest
        records = (step["value"] for step in data["advancement"].values() if step["type"].text == "HitPoints")
        rolls = next(records, Node(None))
        for level in range(1, min(30, data["levels"].number(1)) + 1):
            roll = rolls[str(level)]
            if not roll.given:
                actor.warnings.append("Hit points are not recorded for every level: assumed the fixed value.")
            is_first = roll.text == "max" or (not roll.given and level == 1 and item["_id"].text == original)
            fixed = character.fixed_hit_points(die, 1, is_first_class=is_first)
            total += max(
                1, actor.mods["con"] + (fixed if roll.text in ("max", "avg") else roll.number(fixed))
            )
    return total


def _spellcasting(actor: Actor) -> str | None:
    """Every actor has the field, caster or not."""
    of_classes = (system(item)["spellcasting.ability"].text for item in actor.of_type("class", "subclass"))
    own = actor.text("attributes.spellcasting") if actor.of_type("spell") else ""
    return next((ability for ability in (own, *of_classes) if ability in ABILITIES), None)


def _feat_dice(feat: Node | None) -> str | None:
    if not feat:
        return None
    data = system(feat)
    parts = [_formula(part) for activity in data["activities"].values() for part in activity["damage.parts"]]
    return dice_in(f"{', '.join(parts)} {data['damage.parts'].text} {plain(data['description.value'].text)}")


def _defences(actor: Actor, trait: str, what: str) -> list[str]:
    names = actor.words(f"traits.{trait}.value")
    physical = list(PHYSICAL) if "physical" in names else [name for name in names if name in PHYSICAL]
    groups = [name for name in names if name not in (*PHYSICAL, "physical")]
    is_bypassed = "physical" in names or actor.words(f"traits.{trait}.bypasses")
    if physical:
        groups.append(", ".join(physical) + (" from nonmagical attacks" if is_bypassed else ""))
    return defences_from("; ".join([*groups, actor.text(f"traits.{trait}.custom")]), what, actor.warnings)


def _attacks(actor: Actor) -> list[NativeAttack]:
    found = (
        (attack, actor.is_npc or system(item)["equipped"].value is not False)
        for item in actor.of_type("weapon", "feat")
        if (attack := _attack(actor, item))
    )
    attacks = character.at_hand(found, actor.warnings)
    if not attacks:
        actor.warnings.append(NO_MELEE)
    return attacks


def _attack(actor: Actor, item: Node) -> NativeAttack | None:
    """Since dnd5e 4.0 an attack is one of the item's activities; before, it was the item's own fields."""
    data, name = system(item), item["name"].text
    activity = next((a for a in data["activities"].values() if _is_melee(a, data)), None)
    if not activity and ("activities" in data or data["actionType"].text not in ("mwak", "msak")):
        return None
    roll = (activity or data)["attack"]
    is_spell = data["actionType"].text == "msak" or roll["type.classification"].text == "spell"
    mod = _attack_modifier(
        actor, data, roll["ability"].text if activity else data["ability"].text, is_spell=is_spell
    )
    magic = is_awake(item) * actor.flat(data["magicalBonus"].text, name)
    kind = "msak" if is_spell else "mwak"
    to_hit = actor.flat(roll["bonus"].text or data["attackBonus"].text, name, mod=mod)
    if not roll["flat"]:
        to_hit += (
            mod
            + magic
            + actor.proficiency * _is_proficient(actor, item)
            + actor.number(f"bonuses.{kind}.attack")
        )
    parts = _activity_damage(activity, data) if activity else [_pair(part) for part in data["damage.parts"]]
    damage = [
        (dice, type_) for formula, type_ in parts if (dice := actor.dice(formula, name, mod=mod)) is not None
    ]
    if not damage:
        return None
    damage[0] = damage[0][0].plus(Dice(flat=magic + actor.number(f"bonuses.{kind}.damage"))), damage[0][1]
    return character.attack(name, to_hit, damage)


def _is_melee(activity: Node, data: Node) -> bool:
    reach = activity["attack.type.value"].text or (
        "ranged" if data["type.value"].text.endswith("R") else "melee"
    )
    return activity["type"].text == "attack" and reach == "melee"


def _attack_modifier(actor: Actor, data: Node, ability: str, *, is_spell: bool) -> int:
    if ability == "spellcasting" or (is_spell and not ability):
        ability = actor.text("attributes.spellcasting") or "int"
    if ability:
        return actor.mods.get(ability, 0)
    is_either = "fin" in _properties(data) or ("activities" in data and data["type.value"].text == "natural")
    return max(actor.mods["str"], actor.mods["dex"]) if is_either else actor.mods["str"]


def _is_proficient(actor: Actor, item: Node) -> bool:
    data = system(item)
    if data["proficient"].given:
        return bool(data["proficient"])
    kind = data.either("type.value", "weaponType").text
    known = {kind[:3], data.either("type.baseItem", "baseItem").text} & set(
        actor.words("traits.weaponProf.value")
    )
    return actor.is_npc or item["type"].text == "feat" or kind == "natural" or bool(known)


def _pair(part: Node) -> tuple[str, str]:
    formula, kind, *_ = [*(value.text for value in part), "", ""]
    return formula, kind


def _formula(part: Node) -> str:
    if part["custom.enabled"]:
        return part["custom.formula"].text
    dice = (
        f"{part['number'].text}d{part['denomination'].text}"
        if part["number"] and part["denomination"]
        else ""
    )
    return " + ".join(filter(None, (dice, part["bonus"].text)))


def _activity_damage(activity: Node, data: Node) -> Iterator[tuple[str, str]]:
    base = _formula(data["damage.base"])
    if base and activity["damage.includeBase"].value is not False:
        # The system adds the modifier to a weapon's own dice, but not to a fixed amount.
        is_natural_spell = (
            activity["attack.type.classification"].text == "spell" and data["type.value"].text == "natural"
        )
        adds = re.search(r"d[0-9]|@scale", base) and "@mod" not in base and not is_natural_spell
        yield base + (" + @mod" if adds else ""), data["damage.base.types"].first.text
    for part in activity["damage.parts"]:
        yield _formula(part), part["types"].first.text
