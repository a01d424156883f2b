from fractions import Fraction

import pytest

from tests.cli.running import nightwork

TAKEDOWN = "odds takedown --attacker @rogue --target @captain"
CHOKE = "odds choke --attacker @fighter --target @watchman"


def test_takedown_json_has_the_worked_figures():
    odds = nightwork(f"{TAKEDOWN} --alert Suspicious --json").json
    assert (odds["allowed"], odds["refusals"], odds["effective_cr"]) == (True, [], "4")
    assert odds["tiers"] == {
        "clean_kill": "1/2",
        "subdue": "3/10",
        "scramble": "3/20",
        "complete_fail": "1/20",
    }
    assert odds["subdue"] == "4131215/20155392"
    assert list(odds["scramble"].items()) == [
        ("silence", "150943/99532800"),
        ("subdue", "229/400"),
        ("abort", "161/200"),
        ("redirect", "7/10"),
    ]
    assert odds["down"] == "2340749213/2985984000"


def test_choke_json_has_the_worked_figures():
    odds = nightwork(f"{CHOKE} --json").json
    assert (odds["dc"], odds["grab"], odds["knockout_once_held"]) == (15, "3/5", "4826809/29503629")
    assert len(odds["by_round"]) == 10
    assert odds["by_round"][:3] == ["0", "0", str(Fraction(3, 5) * Fraction(13, 20) ** 6)]
    assert not [key for key in odds if key.startswith("_")]


def test_people_get_bars_and_no_padding():
    out = nightwork(f"{TAKEDOWN} --alert suspicious").out
    assert "Clean Kill           50.0%  ██████████··········  on 11-20\n" in out
    assert "Target goes down     78.4%" in out
    assert " \n" not in out


@pytest.mark.parametrize(
    ("command", "codes"),
    [
        (
            f"{TAKEDOWN} --in-combat --movement-not-spent --aware --alert lockdown",
            ["in_combat", "movement", "target_aware", "lockdown"],
        ),
        (f"{TAKEDOWN} --target-set immunities=poison --method 'Poison damage'", ["immune"]),
        (f"{TAKEDOWN} --target-set immunities=unconscious --knockout", ["immune"]),
        (f"{CHOKE} --hands-not-free --neck-covered", ["hands", "neck_covered"]),
    ],
)
def test_a_refused_action_has_odds_only_when_overruled(command, codes):
    total = "down" if "takedown" in command else "knockout"
    odds = nightwork(f"{command} --json").json
    assert ([refusal["code"] for refusal in odds["refusals"]], odds[total]) == (codes, None)
    assert Fraction(nightwork(f"{command} --anyway --json").json[total]) > 0
    refused, overruled = nightwork(command), nightwork(f"{command} --anyway")
    assert (refused.status, "%" in refused.out, "--anyway" in refused.out) == (0, False, True)
    assert ("Overruled" in overruled.out, "%" in overruled.out) == (True, True)


@pytest.mark.parametrize(
    ("options", "key", "value"),
    [
        ("--aware", "grab", "9/25"),
        ("--wary", "grab", "9/25"),
        ("--helped", "grab", "21/25"),
        ("--boost grab=+1d4", "grab", "29/40"),
        ("--boost Grab=+1 --boost grab=+1,ADVANTAGE", "grab", "91/100"),
        ("--incapacitated", "knockout_once_held", "1"),
        ("--tactic PASSIVE", "knockout", "3/5"),
    ],
)
def test_choke_options(options, key, value):
    assert nightwork(f"{CHOKE} {options} --json").json[key] == value


@pytest.mark.parametrize(
    ("options", "key", "value"),
    [
        ("--ability Strength", "subdue_dice", "6d6"),
        ("--ability DEX", "subdue_dice", "10d6"),
        ("--hp +5", "subdue", "1"),
        ("--hp 60", "subdue", f"1/{6**10}"),
    ],
)
def test_options_are_spelled_as_in_a_file(options, key, value):
    assert nightwork(f"{TAKEDOWN} {options} --json").json[key] == value


def test_house_rules_reach_the_odds(tmp_path):
    (rules := tmp_path / "house.yaml").write_text("choke_failures: 1")
    assert nightwork(f"{CHOKE} --json --rules", rules).json["knockout_once_held"] == "169/309"
    assert "House rules: choke_failures." in nightwork(f"{CHOKE} --rules", rules).out
