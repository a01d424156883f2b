"""What traits, actions and senses give, in every format of monsters."""

import json

import pytest

from nightwork.importers.multiattack import attacks_per_action
from tests.importers.sentry import data_of, only, text_of

KEEN = "The sentry has advantage on Wisdom (Perception) checks that rely on hearing."
TWICE = "The sentry makes two halberd attacks."
PARRY = "It turns a blow aside."
SENSES = "darkvision 60 ft., passive Perception 12"


def with_trait(trait, passive=12):
    text = text_of("sentry-2014.txt").replace("Perception 12", f"Perception {passive}")
    return only(text.replace("Actions\n", f"{trait}\nActions\n"))


def lists(keys, name="name", text="desc", wrap=str):
    passages = (("Keen Hearing", KEEN), ("Multiattack", TWICE), ("Parry", PARRY))
    return {
        key: [{name: title, text: wrap(words)}] for key, (title, words) in zip(keys, passages, strict=True)
    }


def every_format():
    usual = lists(("special_abilities", "actions", "reactions"))
    yield data_of("open5e-v1")["results"][0] | usual | {"senses": SENSES}
    yield data_of("dnd5eapi") | usual | {"senses": {"darkvision": "60 ft.", "passive_perception": 12}}
    actions = [
        usual["actions"][0] | {"action_type": "ACTION"},
        usual["reactions"][0] | {"action_type": "REACTION"},
    ]
    yield data_of("open5e-v2") | {
        "traits": usual["special_abilities"],
        "actions": actions,
        "darkvision_range": 60.0,
    }
    yield (
        data_of("improved-initiative")
        | lists(("Traits", "Actions", "Reactions"), "Name", "Content")
        | {"Senses": SENSES.split(", ")}
    )
    tagged = lists(
        ("trait", "action", "reaction"),
        text="entries",
        wrap=lambda words: [words.replace("Perception", "{@skill Perception|XPHB}")],
    )
    yield (
        data_of("fivetools")["monster"][0]
        | tagged
        | {"senses": ["{@sense darkvision|XPHB|Darkvision} 60 ft."]}
    )
    note = lists(("traits", "actions", "reactions")) | {"senses": SENSES}
    keys = "".join(f"{key}: {json.dumps(value)}\n" for key, value in note.items())
    yield text_of("sentry-obsidian.md").partition("actions:")[0] + keys + "```"
    header = text_of("sentry-2014.txt").partition("Actions")[0].replace("passive Perception 12", SENSES)
    yield f"{header}Keen Hearing. {KEEN}\nActions\nMultiattack. {TWICE}\nReactions\nParry. {PARRY}"
    brew = f"***Keen Hearing:*** {KEEN}\n:\n***Multiattack.*** {TWICE}\n### Reactions\n***Parry.*** {PARRY}"
    yield header + brew


@pytest.mark.parametrize("source", list(every_format()), ids=range(8))
def test_every_format_gives_them(source):
    read = only(source)
    assert (read.senses, read.advantage, read.attacks_per_action) == ({"darkvision": 60}, ("perception",), 2)
    assert read.passive_perception == 17
    assert [(trait.name, trait.text) for trait in read.traits] == [("Keen Hearing", KEEN)]
    assert [(action.name, action.text) for action in read.actions] == [
        ("Multiattack", TWICE),
        ("Parry (reaction)", PARRY),
    ]


@pytest.mark.parametrize(
    ("text", "count"),
    [
        ("It makes three attacks: one with its bite and two with its claws.", 3),
        ("It makes three attacks, one bite attack and two claw attacks.", 3),
        ("It makes one Bite attack, two Claw attacks, and uses Roar twice.", 3),
        ("It makes three attacks: one with its pike and two with its longbow.", 1),
        ("It makes three ranged attacks or two melee attacks.", 2),
        ("It makes three Longbow attacks, or it makes 2 Pike attacks.", 2),
        ("It makes two attacks, using Longbow and Pike in any combination.", 2),
        ("It makes two melee attacks, each one with a different weapon.", 2),
        ("It can use its Roar. It then attacks three times.", 3),
        ("You can attack twice, instead of once, whenever you take the Attack action.", 2),
        ("It makes two attacks with its longbow.", 0),
        ("It makes 1d4 + 1 Touch attacks.", 0),
    ],
)
def test_multiattack(text, count):
    assert attacks_per_action(text, ["Longbow"]) == count


@pytest.mark.parametrize(
    ("text", "advantage", "is_named"),
    [
        (
            "It has Advantage on Dexterity (Stealth) and Charisma (Deception) checks.",
            ("deception", "stealth"),
            False,
        ),
        ("It has advantage on Wisdom (Perception) checks and on saving throws.", ("perception",), True),
        ("It has advantage on Dexterity (Stealth) checks made to hide in snow.", (), True),
        ("In darkness it has advantage on Stealth checks.", (), True),
        ("At night it has advantage on Stealth checks.", (), True),
        ("It has disadvantage on Wisdom (Perception) checks.", (), True),
        ("It deals an extra 7 (2d6) damage to a surprised creature.", (), True),
        ("It deals one extra die of damage (included in the attack).", (), False),
        ("It has advantage on Strength and Constitution saving throws.", ("con save", "str save"), False),
        ("It has advantage on saving throws against spells.", (), True),
        ("While raging it has advantage on Strength saving throws.", (), True),
        ("It can breathe water.", (), False),
    ],
)
def test_a_trait_is_counted_or_named(text, advantage, is_named):
    read = with_trait(f"Knack. {text}", passive=17)
    assert (read.advantage, any("Knack" in warning for warning in read.warnings)) == (advantage, is_named)


@pytest.mark.parametrize(("printed", "counted"), [(12, 17), (13, 18), (17, 17)])
def test_a_keen_sense_adds_five_unless_the_book_has(printed, counted):
    read = with_trait(f"Keen Hearing. {KEEN}", printed)
    assert (read.passive_perception, read.warnings) == (counted, ())


@pytest.mark.parametrize(
    ("trait", "features"),
    [
        ("Halfling Luck. When it rolls a 1 on a d20, it rolls again.", ("lucky",)),
        ("Lucky (3/Day). It can spend a point to roll another d20.", ()),
        ("Reliable Talent. It treats a roll of 9 or lower as a 10.", ("reliable talent",)),
    ],
)
def test_features(trait, features):
    assert with_trait(trait).features == features


def test_thieves_tools():
    text, (monster,) = text_of("sentry-2024.txt"), data_of("fivetools")["monster"]
    sources = {
        5: text.replace("Perception +2", "Perception +2, Thieves’ Tools +5"),
        6: text.replace("Resistances", "Tools Thieves' Tools +6\nResistances"),
        3: text.replace("Mail, Halberd", "Mail, Thieves’ Tools"),
        7: monster | {"tool": {"thieves' tools|xphb": "+7"}},
    }
    assert [only(source).skills["thieves' tools"] for source in sources.values()] == list(sources)


def test_senses_in_metres():
    line = "darkvision 18 m, blindsight 4,5 metres, passive Perception 12"
    read = only(text_of("sentry-2014.txt").replace("passive Perception 12", line))
    assert (read.senses, read.warnings) == ({"darkvision": 60, "blindsight": 15}, ())
