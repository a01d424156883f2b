import json
from copy import deepcopy

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from nightwork.creatures import creature
from nightwork.errors import BadInput
from nightwork.importers import read_creatures
from tests.importers.sentry import SENTRY, attacks, data_of
from tests.importers.test_any_input import JUNK, check, places


def passage(name, text="The sentry waits."):
    return {"name": name, "entries": [text]}


ORIGINAL = data_of("fivetools")["monster"][0] | {
    "trait": [passage("Alert"), passage("Brave")],
    "senses": ["{@sense darkvision} 60 ft."],
    "spellcasting": [
        {
            "name": "Spellcasting",
            "will": ["light"],
            "spells": {"1": {"slots": 2, "spells": ["bane", "bless"]}},
        }
    ],
}
NAMED = {"name": "Gate Sentry", "source": "Toll"}
CALM = passage("Calm")


def book(mod=None, copy=None, **own):
    sergeant = {"name": "Sergeant", "source": "Toll", "_copy": NAMED | {"_mod": mod} | (copy or {}), **own}
    return {"monster": [ORIGINAL, sergeant]}


def copied(mod=None, **own):
    return creature(book(mod, **own), pick="Sergeant")


def test_a_copy_takes_what_it_does_not_say():
    sergeant = copied(cr="2", resist=None)
    assert (sergeant.cr, sergeant.ac, sergeant.attacks) == ("2", 16, SENTRY.attacks)
    assert (sergeant.resistances, sergeant.warnings) == ((), ())


LISTS = [
    ({"mode": "appendArr", "items": CALM}, "Alert Brave Calm"),
    ({"mode": "prependArr", "items": [CALM]}, "Calm Alert Brave"),
    ({"mode": "insertArr", "index": 1, "items": CALM}, "Alert Calm Brave"),
    ({"mode": "insertArr", "index": -1, "items": CALM}, "Alert Brave Calm"),
    ({"mode": "appendIfNotExistsArr", "items": [passage("Brave"), CALM]}, "Alert Brave Calm"),
    ({"mode": "replaceArr", "replace": "Alert", "items": CALM}, "Calm Brave"),
    ({"mode": "replaceArr", "replace": {"index": 1}, "items": CALM}, "Alert Calm"),
    ({"mode": "replaceArr", "replace": {"regex": "^b.*e$", "flags": "i"}, "items": CALM}, "Alert Calm"),
    ({"mode": "replaceOrAppendArr", "replace": "Shy", "items": CALM}, "Alert Brave Calm"),
    ({"mode": "removeArr", "names": ["Alert", "Shy"], "force": True}, "Brave"),
    ({"mode": "renameArr", "renames": {"rename": "Brave", "with": "Bold"}}, "Alert Bold"),
    ({"mode": "replaceName", "replace": "A(l)", "with": "Ex$1$&"}, "ExlAlert Brave"),
    ("remove", ""),
]


@pytest.mark.parametrize(("change", "names"), LISTS)
def test_changes_to_a_list(change, names):
    file = book({"trait": change})
    before = deepcopy(file)
    traits = creature(file, pick="Sergeant").traits
    assert [trait.name for trait in traits] == [*names.split(), "Spellcasting"]
    assert file == before


BITE = "{@atk mw} {@hit <$to_hit__str$>} to hit. {@h}<$damage_avg__(size_mult*2.5)+str$> ({@damage <$size_mult$>d4<$damage_mod__str$>}) piercing damage."  # noqa: E501
NUMBERS = {
    "_": [
        {
            "mode": "addSenses",
            "senses": [{"type": "darkvision", "range": 30}, {"type": "truesight", "range": 5}],
        },
        {"mode": "addSkills", "skills": {"perception": 2, "sleight of hand": 1}},
        {"mode": "addSaves", "saves": {"dex": 1}},
        {"mode": "maxSize", "max": "M"},
        {"mode": "scalarMultXp", "scalar": 0.5},
        {"mode": "setProp", "prop": "ac", "value": [18]},
    ],
    "hp": [
        {"mode": "scalarMultProp", "prop": "average", "scalar": 0.5, "floor": True},
        {"mode": "prefixSuffixStringProp", "prop": "formula", "prefix": "(", "suffix": ") / 2"},
    ],
    "save": {"mode": "scalarAddProp", "prop": "*", "scalar": -2},
    "skill": {"mode": "calculateProp", "prop": "stealth", "formula": "(<$prof_bonus$> * 2) + <$dex_mod$>"},
    "action": [{"mode": "scalarAddHit", "scalar": -2}, {"mode": "appendArr", "items": passage("Bite", BITE)}],
    "resist": [{"mode": "removeArr", "items": "cold"}, {"mode": "appendIfNotExistsArr", "items": "fire"}],
    "languages": {"mode": "removeArr", "items": "Elvish"},
}


def test_changes_to_numbers():
    sergeant = copied(NUMBERS, cr="5", size=["L"])
    assert (sergeant.size, sergeant.ac, sergeant.hp, sergeant.resistances) == ("medium", 18, 9, ("fire",))
    assert (sergeant.senses, sergeant.passive_perception) == ({"darkvision": 60, "truesight": 5}, 16)
    assert sergeant.trained_skills == {"athletics": 4, "perception": 6, "sleight_of_hand": 4, "stealth": 7}
    assert (sergeant.saves["con"], sergeant.saves["dex"], sergeant.warnings) == (2, 4, ())
    assert attacks(sergeant) == [("Halberd", 2, "1d10+2 slashing", "1d4 fire"), ("Bite", 5, "2d4+2 piercing")]
    assert "Hit: 7 (2d4 + 2)" in sergeant.actions[1].text


def test_training_and_senses_never_get_worse():
    further = {"mode": "addSenses", "senses": {"type": "darkvision", "range": 120}}
    every = [{"mode": "addAllSkills", "skills": 1}, {"mode": "addAllSaves", "saves": 1}, further]
    sergeant = copied({"_": every}, skill={"stealth": "+9"}, passive=11)
    assert [sergeant.skills[skill] for skill in ("stealth", "animal_handling", "athletics")] == [9, 2, 4]
    assert (sergeant.saves["int"], sergeant.senses, sergeant.passive_perception) == (
        1,
        {"darkvision": 120},
        11,
    )


TEXTS = {
    "*": {"mode": "replaceTxt", "replace": r"\bthe sentry|slashing|10", "with": "Cold", "flags": "i"},
    "trait": [
        {
            "mode": "appendArr",
            "items": passage("Loud", "<$title_short_name$> and the sentry: {@dc <$dc__str$>}."),
        },
        {"mode": "scalarAddDc", "scalar": 1},
    ],
    "_": [
        {"mode": "addSpells", "will": ["mending"], "daily": {"1e": ["sleep"]}},
        {"mode": "replaceSpells", "spells": {"1": [{"replace": "bane", "with": "shield"}]}},
        {"mode": "removeSpells", "spells": {"1": ["bless"]}},
    ],
}


def test_changes_to_text_come_last_and_leave_tags_alone():
    sergeant = copied(TEXTS)
    assert attacks(sergeant) == [("Halberd", 4, "1d10+2 cold", "1d4 fire")]
    assert [trait.text for trait in sergeant.traits[1:]] == [
        "Cold waits.",
        "The sergeant and Cold: DC 13.",
        "At will: light, mending. 1/day: sleep. Level 1: shield.",
    ]
    in_tags = {"mode": "replaceTxt", "replace": "1d10", "with": "2d6", "tagInsensitive": True}
    assert attacks(copied({"action": in_tags}))[0][2] == "2d6+2 slashing"


def test_a_template_and_a_copy_of_a_copy():
    ghostly = {"name": "Ghostly", "source": "Toll"}
    changes = {
        "_root": {"type": "undead", "str": 3},
        "_mod": {"immune": {"mode": "appendArr", "items": "acid"}},
    }
    file = book(copy={"_templates": [ghostly]}, str=18) | {"monsterTemplate": [ghostly | {"apply": changes}]}
    file["monster"].append({"name": "Major", "_copy": {"name": "sergeant", "source": "toll"}})
    major = creature(file, pick="Major")
    assert (major.type, major.abilities["str"], major.immunities) == ("undead", 18, ("acid", "frightened"))


def rewriting(pattern, times=1):
    return {"_mod": {"trait": [{"mode": "replaceTxt", "replace": pattern, "with": "$&$&"}] * times}}


@pytest.mark.parametrize(
    ("copy", "message"),
    [
        ({"name": "Guard"}, "a `_copy` of 'Guard', which is not in the file"),
        ({"name": "Sergeant"}, "a `_copy` of itself"),
        (
            {"_templates": [{"name": "Drow", "source": "PHB"}]},
            "the template 'Drow', which is not in the file",
        ),
        ({"_mod": {"trait": {"mode": "shuffle"}}}, "unknown kind, 'shuffle'"),
        (
            {"_mod": {"trait": {"mode": "removeArr", "names": "Shy"}}},
            "'Shy', which its original does not have",
        ),
        (rewriting("(a"), "cannot be used"),
        (rewriting("(.+)+x"), "cannot be used"),
        (rewriting(".*" * 9 + "x"), "take too long"),
        (rewriting(".+", 60), "take too long"),
    ],
)
def test_a_copy_that_cannot_be_made_is_refused_alone(copy, message):
    with pytest.raises(BadInput, match=message):
        copied(copy=copy)
    assert [read.name for read in read_creatures(json.dumps(book(copy=copy)), "file")] == ["Gate Sentry"]


@settings(derandomize=True, max_examples=200, deadline=None, database=None)
@given(st.sampled_from([NUMBERS, TEXTS, *({"trait": change} for change, _ in LISTS)]), st.data(), JUNK)
def test_any_value_anywhere_in_a_change(mod, data, junk):
    mod = deepcopy(mod)
    holder, key = data.draw(st.sampled_from(list(places(mod))))
    holder[key] = junk
    check(json.dumps(book(mod)))


@pytest.mark.parametrize("printed", [12, 12.0, "12"])
def test_an_inherited_passive_perception_follows_the_skill(printed):
    file = book(skill={"perception": "+5"})
    file["monster"][0] = ORIGINAL | {"passive": printed}
    assert creature(file, pick="Sergeant").passive_perception == 15
