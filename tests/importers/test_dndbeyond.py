import pytest

from tests.importers.sentry import attacks, only


def modifier(kind, target, value=None, **more):
    return {"type": kind, "subType": target, "value": value, "isGranted": False, **more}


def taken(name, level, die=8, *, first=True, features=(), **definition):
    definition |= {"name": name, "hitDice": die}
    return {
        "level": level,
        "isStartingClass": first,
        "definition": definition,
        "classFeatures": list(features),
    }


def item(name, *, equipped=True, attuned=False, **definition):
    return {
        "id": name,
        "equipped": equipped,
        "isAttuned": attuned,
        "definition": {"name": name, **definition},
    }


def weapon(name, dice, *properties, **more):
    more |= {"damage": {"diceString": dice}, "properties": [{"name": p} for p in properties], "type": name}
    return item(name, filterType="Weapon", attackType=1, categoryId=1, damageType="Piercing", **more)


def read(*modifiers, **changes):
    """A rogue 5 with Str 10, Dex 18, Con 14, Int 10, Wis 16 and Cha 8."""
    sheet = {
        "name": "Wren",
        "baseHitPoints": 28,
        "stats": [{"id": at, "value": score} for at, score in enumerate((10, 18, 14, 10, 16, 8), 1)],
        "race": {"sizeId": 3},
        "classes": [taken("Rogue", 5)],
        "modifiers": {"class": list(modifiers)},
    }
    return only({"success": True, "data": sheet | changes})


def test_totals_are_worked_out():
    wren = read(
        modifier("bonus", "dexterity-score", 2),
        modifier("expertise", "stealth"),
        modifier("proficiency", "sleight-of-hand"),
        modifier("proficiency", "dexterity-saving-throws"),
        modifier("proficiency", "simple-weapons"),
        modifier("bonus", "hit-points-per-level", 2),
        modifier("resistance", "poison"),
        inventory=[weapon("Dagger", "1d4", "Finesse"), weapon("Dagger", "1d4", "Finesse")],
    )
    assert (wren.character_class, wren.level, wren.size, wren.ac, wren.hp) == ("rogue", 5, "small", 15, 48)
    assert (wren.skills["stealth"], wren.skills["sleight_of_hand"], wren.saves["dex"]) == (11, 8, 8)
    assert (str(wren.sneak_attack), wren.resistances, wren.warnings) == ("3d6", ("poison",), ())
    assert attacks(wren) == [("Dagger", 8, "1d4+5 piercing")]


def test_a_second_class_gives_neither_its_saves_nor_its_later_features():
    features = [{"definition": {"id": at, "requiredLevel": level}} for at, level in ((1, 1), (2, 6))]
    wren = read(
        modifier("proficiency", "constitution-saving-throws", componentId=1, availableToMulticlass=False),
        modifier("bonus", "strength-score", 2, componentId=2),
        classes=[
            taken("Sorcerer", 2, 6, first=False, features=features, spellCastingAbilityId=6),
            taken("Rogue", 3),
        ],
        preferences={"hitPointType": 1},
    )
    assert (wren.level, wren.saves["con"], wren.abilities["str"], wren.hp) == (5, 2, 10, 18 + 8 + 10)
    assert (wren.character_class, str(wren.sneak_attack), wren.spellcasting) == ("rogue", "2d6", "cha")


@pytest.mark.parametrize(
    ("equipped", "attuned", "strength"), [(True, True, 19), (True, False, 10), (False, True, 10)]
)
def test_an_item_works_when_worn_and_attuned(equipped, attuned, strength):
    granted = [modifier("set", "strength-score", 19)]
    gloves = item("Gloves", equipped=equipped, attuned=attuned, canAttune=True, grantedModifiers=granted)
    assert read(inventory=[gloves]).abilities["str"] == strength


@pytest.mark.parametrize(("kind", "ac"), [(1, 20), (2, 18), (3, 16)])
def test_armour_limits_dexterity(kind, ac):
    worn = [
        item("Mail", armorTypeId=kind, armorClass=14, stealthCheck=2),
        item("Shield", armorTypeId=4, armorClass=2),
    ]
    assert (read(inventory=worn).ac, read(inventory=worn).stealth_disadvantage) == (ac, True)


@pytest.mark.parametrize(("source", "grapple"), [(1, "str"), (145, "dex")])
def test_a_monk(source, grapple):
    arts = {"definition": {"id": 1, "name": "Martial Arts"}, "levelScale": {"dice": {"diceString": "1d8"}}}
    monk = read(
        modifier("set", "unarmored-armor-class", statId=5),
        classes=[taken("Monk", 5, features=[arts], sources=[{"sourceId": source}])],
    )
    assert (monk.ac, monk.grapple_ability) == (17, grapple)
    assert attacks(monk) == [("Unarmed Strike", 7, "1d8+4 bludgeoning")]


def test_a_magic_weapon_keeps_its_bonus_to_itself():
    granted = [modifier("bonus", "magic", 1), modifier("damage", "fire", dice={"diceString": "2d6"})]
    wren = read(
        inventory=[weapon("Brand", "1d8", grantedModifiers=granted), weapon("Club", "1d4", equipped=False)]
    )
    assert attacks(wren) == [("Brand", 1, "1d8+1 piercing", "2d6 fire"), ("Club", 0, "1d4 piercing")]
    assert wren.warnings == ("Not equipped, but counted as at hand: Club.",)


def test_what_the_player_typed_over_the_sheet_wins():
    typed = [(1, None, 19), (26, 5, 4), (24, 2, 1), (38, 3, 9)]
    wren = read(
        modifier("half-proficiency", "ability-checks"),
        characterValues=[{"typeId": kind, "valueId": at, "value": value} for kind, at, value in typed],
        overrideHitPoints=50,
        overrideStats=[{"id": 6, "value": 14}],
    )
    assert (wren.ac, wren.hp, wren.abilities["cha"], wren.saves["con"]) == (19, 50, 14, 9)
    assert (wren.skills["stealth"], wren.skills["athletics"], wren.skills["history"]) == (10, 2, 1)


def test_a_bonus_that_holds_only_at_times_is_named_and_left_out():
    wren = read(modifier("bonus", "armor-class", 2, restriction="against arrows"))
    assert wren.ac == 14
    assert "against arrows" in wren.warnings[0]
