"""What steps and notes say: whose rule it was, and nothing that players should not know."""

from dataclasses import replace

import pytest

from nightwork import Answers, Choke, Takedown, choke_odds, play_choke, play_takedown, takedown_odds
from tests.rules.cast import CAPTAIN, FIGHTER, ROGUE, WATCHMAN, choke, guard, house, takedown


def sources(result):
    return {step.key: step.basis if step.source == "house" else step.source for step in result.steps}


def notes(result):
    return list(map(str, result.notes))


def test_without_house_rules_each_step_is_the_authors_a_ruling_or_fifth_editions():
    played = [
        takedown("8 10 silence 19 1 9"),
        takedown("1 19 1", reaction="attack"),
        *(takedown(f"2 {option} 9 9") for option in ("subdue", "abort", "redirect")),
        takedown("2 creative stealth 9"),
        choke("20 garrote 19 19 1 1 escape 20", garrote="soft"),
    ]
    found = {key: source for result in played for key, source in sources(result).items()}
    assert len(found) == 15
    others = {key: source for key, source in found.items() if source != "author"}
    assert others == {"silence_damage": "ruling", "free_attack_damage": "srd"}


@pytest.mark.parametrize(
    ("changes", "alert", "table"),
    [
        ({"unaware_shift": -1, "searching_shift": 5}, "unaware", "Changed by unaware_shift."),
        ({"unaware_shift": -1, "alert_shift": "arithmetic"}, "alert", "author"),
        ({"table": {"3": {"scramble": 2, "subdue": 3, "clean_kill": 4}}}, "alert", "Changed by table."),
        ({"table": {"4": {"scramble": 2, "subdue": 3, "clean_kill": 4}}}, "alert", "author"),
        (
            {"unaware_shift": -3, "alert_shift": "arithmetic"},
            "unaware",
            "Changed by alert_shift, unaware_shift.",
        ),
        (
            {"unaware_shift": -9, "table": {"1": {"scramble": 1, "subdue": 2, "clean_kill": 2}}},
            "unaware",
            "Changed by unaware_shift.",
        ),
    ],
)
def test_the_table_roll_names_only_the_house_rules_that_changed_it(changes, alert, table):
    assert sources(takedown("20", alert=alert, rules=house(**changes))) == {"table": table}


def test_so_do_the_subdue_dice_and_the_contests():
    rules = house(negative_modifier="subtract", contest_ties="attacker")
    expected = {"table": "author", "subdue_dice": "author", "subdue": "Changed by contest_ties."}
    assert sources(takedown("8 10 9 9", rules=rules)) == expected
    weak = replace(ROGUE, abilities={**ROGUE.abilities, "str": 8})
    result = takedown("8 10 9 9", weak, ability="str", rules=rules)
    assert sources(result) == expected | {"subdue_dice": "Changed by negative_modifier."}


@pytest.mark.parametrize(
    ("changes", "rolls", "changed"),
    [
        ({"grapple": "srd-2014"}, "20 1 20 1 20", {"grab": "grapple", "keep_hold": "grapple"}),
        ({"grapple": "srd-2024"}, "1 1 20", {"grab_opposed": "grapple"}),
        (
            {"grapple": "srd-2014", "choke_dc_base": 9},
            "20 1 20 1 20",
            {"grab": "grapple", "keep_hold": "grapple", "save": "choke_dc_base"},
        ),
        (
            {"grapple": "srd-2024", "choke_dc_base": 9},
            "1 1 20",
            {"grab_opposed": "grapple, choke_dc_base", "escape": "choke_dc_base", "save": "choke_dc_base"},
        ),
        ({"choke_failures": 2}, "20 1 20", {"save": "choke_failures"}),
        ({"choked_escape": "disadvantage"}, "20 1 1 20", {"escape": "choked_escape"}),
        (
            {"garrote_ac": 5, "garrote_hp": 9},
            "20 garrote 9 9 1 20",
            {"garrote_attack": "garrote_ac", "garrote_damage": "garrote_hp"},
        ),
    ],
)
def test_so_does_each_roll_of_a_choke(changes, rolls, changed):
    found = sources(choke(f"{rolls} release", garrote="soft", tactic="escape", rules=house(**changes)))
    expected = {key: f"Changed by {names}." for key, names in changed.items()}
    assert {key: source for key, source in found.items() if source != "author"} == expected


def test_a_knockout_that_the_gm_calls_is_on_record():
    step = choke("20 knockout").steps[-1]
    assert (step.source, step.roll, step.success) == ("gm", "no roll", False)
    assert step.meaning == "Watchman weakens. The GM calls the knockout."


def test_a_takedowns_notes():
    movement = "Wren must spend all their movement closing in. (author's rule)"
    assert notes(takedown("20")) == notes(takedown_odds(ROGUE, CAPTAIN, ability="dex")) == [movement]
    assert notes(takedown("20", movement_spent=False, anyway=True)) == [
        "Overruled: Wren has not spent all their movement closing in. (GM's call)"
    ]
    assert notes(takedown("1"))[1:] == ["The site goes from Alert to Lockdown. (our ruling)"]
    step = house(alarm="step")
    assert notes(takedown("1", rules=step))[1:] == ["The site goes from Alert to Suspicious. (house rule)"]
    assert notes(takedown("2 abort pass", rules=step))[1:] == [
        "The site goes from Alert to Searching. (our ruling)"
    ]
    assert notes(takedown("20", ability="cha"))[1:] == [
        "Charisma is used for the Subdue dice, though Wren casts no spells with it. (GM's call)"
    ]
    assert notes(takedown("20", knockout=True))[1] == "A knockout was declared, so nobody dies. (our ruling)"


@pytest.mark.parametrize(
    ("changes", "time", "dc", "source"),
    [
        ({}, "10m", 10, "author's rule"),
        ({"knockout_time": "1:30:05"}, "1h 30m 5s", 10, "house rule"),
        ({"medicine_dc": 15}, "10m", 15, "house rule"),
    ],
)
def test_what_a_knockout_leaves(changes, time, dc, source):
    rules = house(**changes)
    expected = (
        f"Watchman is out for {time}, and comes round with 5 hit points. "
        f"Ruling: healing or a DC {dc} Medicine check is quicker. ({source})"
    )
    assert notes(choke("20 knockout", rules=rules)) == [expected]
    assert notes(takedown("20", target=WATCHMAN, knockout=True, rules=rules))[-1] == expected


def test_a_chokes_notes():
    assert notes(choke("20 20")) == notes(choke("1", incapacitated=True, tactic="passive")) == []
    assert notes(choke("1", garrote="soft", tactic="garrote")) == []
    assert notes(choke("20 release")) == [
        "Brannoch lets go, and the count of failed saves is lost. (author's rule)"
    ]
    assert notes(choke("1", incapacitated=True)) == [
        "Watchman is incapacitated and takes no action, but still saves. (our ruling)"
    ]
    assert notes(choke_odds(FIGHTER, WATCHMAN, tactic="garrote")) == [
        "There is no garrote that Watchman can cut, so they do nothing. (our ruling)"
    ]


SKILLS = ("athletics", "perception", "insight")
LOOKALIKES = (
    guard(cr=3, ac=11, hp=70, skills=dict.fromkeys(SKILLS, 1)),
    guard(cr=5, ac=14, hp=95, skills=dict.fromkeys(SKILLS, 3), resistances=["piercing"], saves={"con": 2}),
)


@pytest.mark.parametrize(
    ("action", "play", "rolls", "rules"),
    [
        (Takedown, play_takedown, "7 30 silence 15 2 12", {}),
        (Takedown, play_takedown, "2 silence 2 1", {}),
        *((Takedown, play_takedown, f"2 {option} 12 3", {}) for option in ("subdue", "abort", "redirect")),
        (Takedown, play_takedown, "2 subdue reroll 1 20 2", {}),
        (Takedown, play_takedown, "2 subdue 12 reroll 3 4", {}),
        (Choke, play_choke, "19 release", {}),
        (Choke, play_choke, "19 2 18 3 20 release", {"grapple": "srd-2014"}),
    ],
)
def test_the_attackers_own_rolls_read_the_same_whatever_the_guards_numbers(action, play, rolls, rules):
    first, second = (
        [
            step
            for step in play(
                action(ROGUE, target, rules=house(**rules)), Answers(rolls, digital="none")
            ).steps
            if step.side == "attacker"
        ]
        for target in LOOKALIKES
    )
    assert first != second
    assert [replace(step, against="") for step in first] == [replace(step, against="") for step in second]
