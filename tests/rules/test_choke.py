"""Chokes played with physical rolls. The fighter grabs the watchman on a 9, who escapes or saves on a 14."""

from dataclasses import replace
from fractions import Fraction
from random import Random

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from nightwork import Answers, BadInput, Boost, Choke, ChokeOdds, choke_odds, creature, play_choke
from nightwork.dice.roller import Roller
from nightwork.rules.choke import rule
from nightwork.rules.choke.attempt import TACTICS
from nightwork.rules.choke.odds import knockout_odds
from nightwork.rules.choke.play import take_turn
from tests.dice.every_roll import Person
from tests.rules.cast import FIGHTER, ROGUE, SEEDS, WATCHMAN, choke, guard, hero, house, random_creature

SRD_2014, SRD_2024 = house(grapple="srd-2014"), house(grapple="srd-2024")


def outcome(result):
    return result.ending, result.target, result.target_hp, result.rounds, result.wakes_with


@pytest.mark.parametrize(
    ("rolls", "options", "expected"),
    [
        ("8", {}, ("missed", "active", 11, 0, None)),
        ("9 14", {"hp": 4}, ("escaped", "active", 4, 1, None)),
        ("9  13 13  13 13  14", {}, ("escaped", "active", 11, 3, None)),
        ("9  13 13  13 13  13 13", {}, ("knockout", "unconscious", 0, 3, 5)),
        ("9  1 1  1 14  1 1  1 14  1 1", {"hp": 4}, ("knockout", "unconscious", 0, 5, 4)),
        ("9 1 1 1", {"tactic": "passive"}, ("knockout", "unconscious", 0, 3, 5)),
        ("9 1 1 1", {"incapacitated": True, "garrote": "soft"}, ("knockout", "unconscious", 0, 3, 5)),
        ("9 1 1 1", {"tactic": "garrote", "garrote": "wire"}, ("knockout", "unconscious", 0, 3, 5)),
        ("9  20 13 1  14 14", {"restrained": True}, ("escaped", "active", 11, 2, None)),
        ("20 8", {"wary": True}, ("missed", "active", 11, 0, None)),
        ("20 8", {"aware": True}, ("missed", "active", 11, 0, None)),
        ("1 9 14", {"helped": True}, ("escaped", "active", 11, 1, None)),
        ("8", {"helped": True, "wary": True}, ("missed", "active", 11, 0, None)),
        ("9 1 1 release", {}, ("released", "active", 11, 1, None)),
        ("9 1 1 knockout", {}, ("knockout", "unconscious", 0, 3, 5)),
        ("9 passive 1 escape 14", {}, ("escaped", "active", 11, 2, None)),
        ("4 10", {"rules": SRD_2014}, ("missed", "active", 11, 0, None)),
        ("4 9  4 10 1  4 11", {"rules": SRD_2014}, ("escaped", "active", 11, 2, None)),
        ("14", {"rules": SRD_2024}, ("missed", "active", 11, 0, None)),
        ("13 14", {"rules": SRD_2024}, ("escaped", "active", 11, 1, None)),
        ("1 14", {"rules": SRD_2024, "wary": True}, ("missed", "active", 11, 0, None)),
        ("20 13 14", {"rules": SRD_2024, "helped": True}, ("escaped", "active", 11, 1, None)),
    ],
)
def test_each_way_that_it_can_go(rolls, options, expected):
    assert outcome(choke(rolls, **options)) == expected


def test_failed_saves_are_counted_aloud():
    saves = [step.meaning for step in choke("9 1 20 1 1", tactic="passive").steps[1:]]
    weakens = "Watchman weakens. That is {} of 3 failed saves."
    assert saves == [weakens.format(1), "Watchman holds out.", weakens.format(2), weakens.format(3)]


@pytest.mark.parametrize(("maximum", "hp", "wakes_with"), [(11, 11, 5), (11, 5, 5), (11, 2, 2), (1, 1, 1)])
def test_a_victim_wakes_with_what_it_had_up_to_half(maximum, hp, wakes_with):
    assert choke("pass knockout", target=guard(hp=maximum), hp=hp).wakes_with == wakes_with


@pytest.mark.parametrize(
    ("keys", "garrote", "bonus", "dc"),
    [
        ({}, "none", 1, 11),
        ({"grapple_ability": "dex"}, "none", 6, 14),
        ({}, "soft", 6, 14),
        ({}, "wire", 6, 14),
        ({}, "improvised", 4, 14),
        ({"skills": {"athletics": 7}}, "soft", 7, 14),
        ({"skills": {"athletics": 5}}, "improvised", 5, 14),
        ({"abilities": {"str": 16}}, "soft", 5, 13),
        ({"abilities": {"str": 16}}, "improvised", 3, 13),
    ],
)
def test_the_grab_bonus_and_dc_of_each_garrote(keys, garrote, bonus, dc):
    attacker = hero(**{"abilities": {"str": 12, "dex": 18}, **keys})
    assert choke("1", attacker, garrote=garrote).steps[0].total == 1 + bonus
    assert choke_odds(attacker, WATCHMAN, garrote=garrote).dc == dc


@settings(max_examples=25, derandomize=True, deadline=None)
@given(SEEDS, st.sampled_from(["homebrew", "srd-2014"]), st.sampled_from(["escape", "garrote_attack"]))
def test_the_odds_leave_out_only_attacks_that_a_victim_would_never_gain_by(seed, grapple, boosted):
    random = Random(seed)
    attacker, target = (creature(random_creature(random, level=3)) for _ in range(2))
    rules = house(grapple=grapple, garrote_ac=random.randint(5, 17), garrote_hp=random.randint(1, 6))
    boosts = {boosted: Boost.parse(random.choice(("advantage", "-5", "+5")))}
    attempt = Choke(attacker, target, garrote="soft", boosts=boosts, rules=rules)
    turn = rule.next_turn(attempt, 0, rules.garrote_hp)
    every_action_weighed = knockout_odds(turn.state.grip).chance(turn)
    assert ChokeOdds.of(attempt, anyway=True).knockout_once_held == every_action_weighed


@settings(max_examples=40, derandomize=True, deadline=None)
@given(SEEDS, st.sampled_from(TACTICS), st.sampled_from(["homebrew", "srd-2014", "srd-2024"]))
def test_the_odds_from_shared_walks_are_those_of_the_rolls_that_are_played(seed, tactic, grapple):
    random = Random(seed)
    attacker, target = (creature(random_creature(random, level=3, hp=6)) for _ in range(2))
    target = target.under(random.sample(("poisoned", "restrained", "stunned", "prone"), random.randint(0, 2)))
    rules = house(grapple=grapple, garrote_hp=3, choke_failures=2, choke_dc_base=random.choice((0, 8, 20)))
    boosts = {
        random.choice(("save", "escape", "attack")): Boost.parse(random.choice(("bless", "-30", "+30")))
    }
    attempt = Choke(attacker, target, garrote="soft", tactic=tactic, boosts=boosts, rules=rules)
    grip = rule.Grip.of(attempt)
    assert ChokeOdds.of(attempt, anyway=True).knockout == knockout_odds(grip).chance(
        rule.start(attempt, grip)
    )


@pytest.mark.parametrize("garrote", ["soft", "improvised"])
def test_damage_to_a_garrote_adds_up_until_it_parts(garrote):
    result = choke("20  14 20 6 1  20 13 20  14 14 3 20  20 20 2", ROGUE, garrote=garrote, tactic="garrote")
    assert outcome(result) == ("cut", "active", 11, 4, None)
    assert [step.against for step in result.steps if step.key == "garrote_damage"] == [
        "12 hp",
        "5 hp",
        "1 hp",
    ]


def test_the_best_tactic_cuts_when_that_beats_escaping():
    sawyer = guard(attacks=[{"to_hit": 0, "damage": 1}, {"name": "Saw", "to_hit": 15, "damage": 12}])
    assert "Saw" in choke("20 2 2", ROGUE, sawyer, garrote="soft").steps[1].roll
    assert choke("20 20", ROGUE, sawyer, garrote="soft", tactic="escape").ending == "escaped"
    assert choke("20 20", ROGUE, sawyer, garrote="wire").ending == "escaped"


def test_round_by_round_the_gm_is_shown_what_each_action_risks():
    person = Person("garrote", "release")
    attempt = Choke(ROGUE, WATCHMAN, garrote="soft")
    result = play_choke(attempt, Answers("20 1 1 1", ask=person), each_round=True)
    question = person.asked[0]
    assert (question.side, question.title) == ("target", "What does Watchman do?")
    assert [option.name for option in question.options] == [
        "escape",
        "garrote",
        "attack",
        "passive",
        "release",
        "knockout",
    ]
    assert question.options[0].chance == choke_odds(ROGUE, WATCHMAN, garrote="soft").knockout_once_held
    assert question.options[0].chance < question.options[1].chance
    assert outcome(result) == ("released", "active", 11, 1, None)


def test_otherwise_the_tactic_decides_and_nobody_is_asked():
    assert play_choke(Choke(FIGHTER, WATCHMAN), Answers("9 14", ask=Person())).ending == "escaped"


def test_help_gives_advantage_on_one_roll_to_keep_the_hold():
    def dice_of_two_turns(rules, rolls):
        attempt, roller = Choke(FIGHTER, WATCHMAN, rules=rules), Roller(Answers(rolls, digital="none"))
        stage = rule.next_turn(attempt, 0, 12, helped=True)
        for _ in range(2):
            stage = take_turn(stage, roller).position
        return [step.dice for step in roller.steps if step.key != "save"]

    assert dice_of_two_turns(SRD_2014, "1 9 2 20  8 2 20") == [(1, 9), (8,)]
    assert dice_of_two_turns(house(), "1 20  2 20") == [(1,), (2,)]


def test_a_victims_reroll_counts_in_the_2014_contest():
    boosts = {"escape": Boost.parse("reroll")}
    assert choke("pass 4 1 11", rules=SRD_2014, boosts=boosts).ending == "escaped"


def test_the_2024_victim_takes_the_likelier_save():
    # At disadvantage +4 is worth more than +0 on average, but is the less likely to reach DC 15.
    nimble = guard(saves={"dex": 4})
    assert choke_odds(FIGHTER, nimble, rules=SRD_2024, restrained=True).grab == Fraction(7, 10)
    assert choke_odds(FIGHTER, nimble, rules=SRD_2024).grab == Fraction(1, 2)


UNCHOKEABLE = guard(abilities={"str": 1, "dex": 1}, saves={"con": 14})


@pytest.mark.parametrize("options", [{}, {"garrote": "soft"}, {"tactic": "passive"}])
def test_a_victim_who_can_neither_fail_nor_get_free_is_a_stalemate(options):
    attacker = replace(FIGHTER, proficiency=4)
    target = replace(UNCHOKEABLE, saves={"con": 15})
    odds = choke_odds(attacker, target, **options)
    assert (odds.knockout_once_held, odds.knockout, odds.by_round) == (0, 0, (0,) * 10)
    assert outcome(choke("20", attacker, target, **options)) == ("stalemate", "active", 20, 0, None)


def test_a_victim_who_cannot_fail_takes_the_way_out_that_it_has():
    armed = replace(UNCHOKEABLE, attacks=WATCHMAN.attacks, saves={"con": 20})
    attacker = replace(FIGHTER, proficiency=6)
    assert choke("20 20 20 12", attacker, armed, garrote="soft").ending == "cut"


def test_the_gm_can_still_end_a_stalemate():
    target = replace(UNCHOKEABLE, saves={"con": 20})
    assert choke("20 knockout", target=target, tactic="passive").ending == "knockout"
    answers = Answers("20", ask=Person("passive", "release"))
    result = play_choke(Choke(FIGHTER, target, tactic="passive"), answers, each_round=True)
    assert result == choke(answers.used, target=target, tactic="passive")
    assert (result.ending, result.rounds) == ("released", 1)


@pytest.mark.parametrize(
    ("finish", "save", "expected"),
    [
        ("outright", "", ("killed", "dead", 0, 3, None)),
        ("death_saves", "1", ("killed", "dead", 0, 3, None)),
        ("death_saves", "19", ("killed", "dead", 0, 3, None)),
        ("death_saves", "20", ("revived", "active", 1, 3, None)),
    ],
)
def test_the_wires_finish(finish, save, expected):
    options = {"garrote": "wire", "tactic": "passive", "rules": house(wire_finish=finish)}
    assert outcome(choke(f"20 1 1 1 {save}", **options, finish=True)) == expected
    assert choke("20 1 1 1", **options).target == "unconscious"
    assert choke("1", **options, finish=True).ending == "missed"


def test_a_death_save_needs_a_ten():
    options = {"garrote": "wire", "finish": True, "rules": house(wire_finish="death_saves")}
    assert [choke(f"20 knockout {face}", **options).steps[-1].result for face in (9, 10)] == ["fail", "pass"]


@pytest.mark.parametrize(
    ("target", "rule", "death_saves", "rolls", "ending"),
    [
        (FIGHTER, "outright", None, "20", "revived"),
        (FIGHTER, "outright", False, "", "killed"),
        (WATCHMAN, "outright", True, "20", "revived"),
        (WATCHMAN, "outright", None, "death_saves 20", "revived"),
        (WATCHMAN, "death_saves", False, "", "killed"),
    ],
)
def test_only_a_guard_dies_outright_unless_the_gm_says(target, rule, death_saves, rolls, ending):
    rules = house(wire_finish=rule)
    attempt = Choke(ROGUE, target, garrote="wire", finish=True, death_saves=death_saves, rules=rules)
    assert play_choke(attempt, Answers.of(f"20 knockout {rolls}", None)).ending == ending


def test_death_saves_need_a_finish():
    with pytest.raises(BadInput, match="only with a wire's finish"):
        Choke(ROGUE, WATCHMAN, garrote="wire", death_saves=True)


@pytest.mark.parametrize("grapple", ["homebrew", "srd-2014", "srd-2024"])
@pytest.mark.parametrize("roll", ["grab", "grab_opposed", "escape", "keep_hold"])
@pytest.mark.parametrize("boost", ["advantage", "+2", "reroll"])
def test_a_boost_on_the_grapple_either_counts_or_is_refused(grapple, roll, boost):
    rules, boosts = house(grapple=grapple), {roll: Boost.parse(boost)}
    never_rolled = {
        "homebrew": ("grab_opposed", "keep_hold"),
        "srd-2014": (),
        "srd-2024": ("keep_hold",) if boost == "advantage" else ("keep_hold", "grab"),
    }
    if roll in never_rolled[grapple]:
        with pytest.raises(BadInput, match=f"With the {grapple} grapple.* in place of {roll}"):
            choke_odds(FIGHTER, WATCHMAN, rules=rules, boosts=boosts)
    else:
        boosted = choke_odds(FIGHTER, WATCHMAN, rules=rules, boosts=boosts)
        assert boosted.knockout != choke_odds(FIGHTER, WATCHMAN, rules=rules).knockout
