import pytest

from nightwork.errors import BadInput
from nightwork.importers.foundry_formula import worked_out
from tests.importers.sentry import attacks, data_of, only

ROGUE = {
    "_id": "r",
    "name": "Rogue",
    "type": "class",
    "system": {
        "levels": 3,
        "hd": {"denomination": "d8"},
        "advancement": [
            {"type": "HitPoints", "value": {"1": "max", "2": "avg", "3": 2}},
            {
                "title": "Knife Die",
                "configuration": {"scale": {"1": {"faces": 4}, "3": {"faces": 6}, "5": {"faces": 8}}},
            },
        ],
    },
}


def effect(key, mode, value, **more):
    return {
        "name": "Charm",
        "transfer": True,
        "changes": [{"key": key, "mode": mode, "value": value}],
        **more,
    }


def ring(*effects, **data):
    return {
        "_id": "ring",
        "name": "Ring",
        "type": "equipment",
        "system": {"equipped": True, **data},
        "effects": effects,
    }


def read(*items, effects=(), ac=None, **system):
    """A rogue 3 with Dex 18, Con 14 and Wis 16."""
    scores = {"dex": {"value": 18, "proficient": 1}, "con": {"value": 14}, "wis": {"value": 16}}
    attributes = {"ac": ac or {"calc": "default"}, "hp": {"value": 3, "max": None}}
    data = {"abilities": scores, "attributes": attributes, "details": {"level": 1}, **system}
    return only(
        {"name": "Wren", "type": "character", "system": data, "items": [ROGUE, *items], "effects": effects}
    )


def test_totals_are_worked_out():
    wren = read(
        skills={"ste": {"value": 2}, "prc": {"value": 0.5}, "ath": {"bonuses": {"check": "@prof + 1"}}}
    )
    assert (wren.level, wren.hp, wren.ac, str(wren.sneak_attack), wren.saves["dex"]) == (3, 21, 14, "2d6", 6)
    assert (wren.skills["stealth"], wren.skills["perception"], wren.skills["athletics"]) == (8, 4, 3)


@pytest.mark.parametrize(
    ("ac", "total"),
    [
        ({"calc": "flat", "flat": 12}, 12),
        ({"calc": "natural", "flat": 12}, 14),
        ({"calc": "default"}, 19),
        ({"calc": "custom", "formula": "11 + max(@abilities.wis.mod, 1)"}, 16),
        ({"value": 13}, 13),
    ],
)
def test_armour_class(ac, total):
    mail = ring(type={"value": "medium"}, armor={"value": 14, "dex": 2, "magicalBonus": 1})
    assert read(mail, ring(type={"value": "shield"}, armor={"value": 2}), ac=ac).ac == total


def test_an_effect_counts_once_while_its_item_is_in_use():
    ward = effect("system.attributes.ac.bonus", 2, "+1")
    copied = [ward | {"origin": "Actor.a.Item.ring"}]
    assert [read(ring(ward)).ac, read(ring(ward), effects=copied).ac] == [15, 15]
    assert read(ring(ward, equipped=False), effects=copied).ac == 14
    assert read(ring(ward, attunement="required", attuned=False)).ac == 14
    assert read(effects=[ward | {"disabled": True}]).ac == 14


def test_effects_change_scores_calculations_and_defences():
    changes = [
        ("abilities.str.value", 4, "19"),
        ("attributes.ac.calc", 5, "unarmoredMonk"),
        ("traits.dr.value", 2, "fire"),
    ]
    wren = read(effects=[effect(f"system.{key}", mode, value) for key, mode, value in changes])
    assert (wren.abilities["str"], wren.ac, wren.resistances) == (19, 17, ("fire",))


def test_a_passing_effect_is_named_and_left_out():
    wren = read(effects=[effect("system.attributes.ac.bonus", 2, "5", duration={"rounds": 1})])
    assert wren.ac == 14
    assert "The passing effect 'Charm' was left out." in wren.warnings


def test_a_finesse_weapon_with_a_scaling_die():
    base = {"custom": {"enabled": True, "formula": "@scale.rogue.knife-die"}, "types": ["piercing"]}
    data = {"type": {"value": "simpleM"}, "properties": ["fin"], "magicalBonus": 1, "damage": {"base": base}}
    knife = {"name": "Knife", "type": "weapon", "system": data | {"activities": {"a": {"type": "attack"}}}}
    assert attacks(read(knife)) == [("Knife", 5, "1d6+5 piercing")]
    assert attacks(read(knife, traits={"weaponProf": {"value": ["sim"]}}))[0][1] == 7


def test_resistance_that_magic_bypasses_is_named():
    wren = read(traits={"dr": {"value": ["slashing"], "bypasses": ["mgc"]}})
    assert wren.resistances == ("slashing",)
    assert any("ordinary weapons" in warning for warning in wren.warnings)


def test_a_vehicle_is_refused():
    with pytest.raises(BadInput, match="is a 'vehicle'"):
        only(data_of("foundry-new") | {"type": "vehicle"})


@pytest.mark.parametrize(
    ("formula", "dice"),
    [
        ("1d8 + @mod", "1d8-1"),
        ("2d6[fire] - 1d4 + floor(7 / 2)", "2d6-1d4+3"),
        ("(ceil(5/2))d6", "None"),
        ("1d6r<2", "None"),
        ("1d6 * 2", "None"),
        ("@unknown", "None"),
        ("9**9**9", "None"),
        ("__import__('os')", "None"),
        ("1/0", "None"),
    ],
)
def test_formulas(formula, dice):
    assert str(worked_out(formula, {"mod": "-1"}.get)) == dice
