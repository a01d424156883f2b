import pytest

from nightwork.errors import BadInput
from nightwork.importers import read_creatures
from tests.importers.sentry import attacks, only


@pytest.mark.parametrize(
    "text",
    [
        "name,cr,ac,hp\nAnn,1/2,12,9",
        "Name;CR;AC;HP\n\n;;;\nAnn;0,5;12;9\n;;;\n",
        "sep=;\nGuards: east wing;;;\n\nName;Challenge Rating;Armor Class;Hit Points\nAnn;½;12,0;+9",
        "Guards: east wing\n\tname\tcr\tac\thp\t\n\tAnn\t.5\t12\t9\t",
        '"name", "cr", "ac", "hp", "level"\n"Ann", "1/2", "12", "9", -\nname,cr,ac,hp,level',
    ],
)
def test_as_spreadsheets_save_it(text):
    ann = only(text)
    assert (ann.name, ann.cr, ann.ac, ann.hp, ann.warnings) == ("Ann", "1/2", 12, 9, ())


def test_parts_in_columns_or_in_one_cell():
    columns = only(
        "name,level,Dexterity,stealth,dex save,attack,to hit,damage,damage type\n"
        "W,5,18,10,7,Knife,7,1d4+4,piercing"
    )
    cells = only(
        "name,level,abilities,skills,saves,attacks\nW,5,Dex 18,Stealth +10,dex: 7,Knife +7 1d4 + 4 piercing"
    )
    assert columns == cells
    assert (cells.abilities["dex"], cells.skills["stealth"], cells.saves["dex"]) == (18, 10, 7)
    assert attacks(cells) == [("Knife", 7, "1d4+4 piercing")]


@pytest.mark.parametrize("row", ["TOTAL:,,,31", "East wing total,1,,", "Average,1,14,15", "Summe,2,28,31"])
def test_a_row_of_totals_is_no_creature(row):
    read = read_creatures(f"name,cr,ac,hp\nTotal Bore,1,16,22\nBo,1,12,9\n{row}", "guards.csv")
    assert [(guard.name, guard.warnings) for guard in read] == [("Total Bore", ()), ("Bo", ())]


def test_senses_tools_and_prose():
    ann = only(
        "name,cr,ac,hp,senses,blindsight,thieves tools,traits,actions\n"
        'Ann,1,12,9,"darkvision 60 ft., passive Perception 15",10,5,Keen Smell.,'
        '"Multiattack. She makes two attacks. Club. Melee Attack Roll: +3. Hit: 1d4 bludgeoning."'
    )
    assert (ann.senses, ann.passive_perception) == ({"darkvision": 60, "blindsight": 10}, 15)
    assert (ann.skills["thieves' tools"], ann.advantage, ann.attacks_per_action) == (5, ("perception",), 2)
    assert (attacks(ann), len(ann.actions)) == ([("Club", 3, "1d4 bludgeoning")], 2)


def test_a_column_of_notes_is_named_and_left():
    assert only("name,cr,ac,hp,Notes\nAnn,1,12,9,snores").warnings == (
        "Columns that were not read: 'notes'.",
    )


@pytest.mark.parametrize(
    ("text", "message"),
    [
        ("title\nname,cr,ac,hp\nAnn,02-Jan,12,9", "line 3, cr: '02-Jan' looks like a date"),
        ("name,cr,ac,hp\nAnn,0,5,12,9", "line 2: This row has more cells"),
        ("name,cr,ac,hp,\nAnn,0,5,12,9", "line 2: This row has more cells"),
        ("name,cr,ac,hp,notes\nAnn,0,5,12,9,", "line 2: This row has more cells"),
        ("name,cr,ac,hp,stealht\nAnn,1,12,9,4", "line 1: Unknown heading 'stealht'. Did you mean stealth"),
        ("name,cr,ac,hp,hit points\nAnn,1,12,9,4", "given twice"),
        ('name,cr,ac,hp\n"Ann,1,12,9\nBo,1,12,9', "quotation marks"),
        ("name,level,dex,abilities\nAnn,1,12,Dexterity 14", "column of its own"),
        ("name,level,attacks\nAnn,1,a big stick", "is not an attack"),
        ("name,cr,ac,hp\n", "headings, but no creature"),
        ("Guard,cr,ac,hp\nAnn,1,12,9", "line 1: This spreadsheet has no `name` column"),
        ("Guards: east\n;CR;AC;HP\nAnn;1;12;9", "line 2: This spreadsheet has no `name` column"),
        ("name,level,skills\nAnn,1,Stealth", "cannot be read"),
    ],
)
def test_what_is_ambiguous_is_named(text, message):
    with pytest.raises(BadInput, match=message):
        read_creatures(text, "guards.csv")


@pytest.mark.parametrize(("skills", "passive"), [("Perception +5", 20), ("Stealth +5", 15)])
def test_a_keen_sense_is_in_the_passive_score(skills, passive):
    ann = only(f"name,cr,ac,hp,skills,passive perception,traits\nAnn,1,12,9,{skills},15,Keen Smell.")
    assert ann.passive_perception == passive


@pytest.mark.parametrize("dice", ["2d6min3+1", "1d12r<=2+2", "1d6"])
def test_dice_with_a_rule_in_a_cell_and_in_prose(dice):
    short = only(f"name,cr,ac,hp,attacks\nAnn,1,12,9,Maul +3 {dice} radiant")
    worded = only(f"name,cr,ac,hp,actions\nAnn,1,12,9,Maul. Melee Attack Roll: +3. Hit: {dice} radiant.")
    assert attacks(short) == attacks(worded) == [("Maul", 3, f"{dice} radiant")]
