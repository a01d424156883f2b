from dataclasses import replace

import pytest

from nightwork.dice.answers import Answers
from nightwork.dice.expression import Dice
from nightwork.dice.modifier import ADVANTAGE, DISADVANTAGE, Boost, Modifier
from nightwork.dice.requests import CRITICAL, D20, HIT, MISS, Blow, Harm, Purpose, gm_picks
from nightwork.dice.roller import Roller
from nightwork.dice.steps import Note, Step
from nightwork.errors import BadInput
from tests.dice.every_roll import Person

SNEAK = Purpose(
    "sneak",
    "attacker",
    "{attacker} sneaks",
    {"fail": "{target} sees.", "pass": "{target} does not see."},
    "author",
    "Stealth.",
    house_rules=("dark", "fog"),
)
STAB = replace(SNEAK, results={"miss": "Miss.", "hit": "Hit.", "critical": "Critical."}, against="AC")
BANDS = replace(SNEAK, results=dict.fromkeys(("very_bad", "bad", "good", "very_good"), "So."))
STEALTH = Modifier("Stealth", 4)
CHECK = D20(SNEAK, STEALTH, 15)
ATTACK = D20(STAB, Modifier("Dagger", 4), 15, naturals=True)
CONTEST = D20(SNEAK, STEALTH, Modifier("Perception", -1), wins_ties=False)
BLOWS = Blow(Dice.parse("2d6+3"), "piercing", divisor=2), Blow(Dice.parse("1d4"), "fire", multiplier=2)
HARM = Harm(SNEAK, BLOWS, 12)


def roll(request, rolls, **options):
    """The answer and the step, from exactly these rolls."""
    roller = Roller(Answers(rolls, digital="none"), "Wren", "Guard", **options)
    answer = roller.roll(request)
    assert not roller.answers.unused
    (step,) = roller.steps
    return answer, step


def questions(request, *replies):
    person = Person(*replies)
    Roller(Answers(digital="none", ask=person), "Wren", "Guard").roll(request)
    assert not person.replies
    return person.asked


def test_a_step_explains_itself():
    answer, step = roll(CHECK, "11")
    assert answer == 1
    assert step == Step(
        key="sneak",
        side="attacker",
        title="Wren sneaks",
        roll="11 + 4 Stealth = 15",
        dice=(11,),
        total=15,
        against="DC 15",
        success=True,
        result="pass",
        meaning="Guard does not see.",
        source="author",
        basis="Stealth.",
    )
    assert str(step) == "Wren sneaks: 11 + 4 Stealth = 15 against DC 15. Guard does not see."
    assert str(Note("It is dark.", "ruling")) == "It is dark. (our ruling)"


@pytest.mark.parametrize(
    ("rolls", "answer", "told"),
    [
        ("10", 0, "10 + 4 Stealth = 14"),
        ("advantage 3 11", 1, "11 (better of 3 and 11) + 4 Stealth = 15"),
        ("dis 3 11", 0, "3 (worse of 3 and 11) + 4 Stealth = 7"),
        ("adv dis 11", 1, "11 + 4 Stealth = 15 (advantage and disadvantage cancel)"),
        ("bless 10 1", 1, "10 + 4 Stealth + 1 bonus = 15 (Bless)"),
        ("bane 11 1", 0, "11 + 4 Stealth - 1 penalty = 14 (Bane)"),
        ("bane bless 10 4 1", 1, "10 + 4 Stealth + 3 bonus = 17 (Bane, Bless)"),
        ("+2 9", 1, "9 + 4 Stealth + 2 bonus = 15"),
        ("reroll 11", 1, "11 + 4 Stealth = 15"),
        ("reroll 10 2", 0, "10 + 4 Stealth = 14, rerolled: 2 + 4 Stealth = 6"),
        (
            "reroll dis 12 3 19",
            1,
            "3 (worse of 12 and 3) + 4 Stealth = 7, rerolled: 12 (worse of 12 and 19) + 4 Stealth = 16",
        ),
        ("=15", 1, "11 + 4 Stealth = 15"),
        ("advantage =14", 0, "10 + 4 Stealth = 14"),
        ("=30", 1, "a total of 30"),
        ("=-1", 0, "a total of -1"),
        ("bless =16", 1, "a total of 16 (Bless)"),
        ("reroll =10 11", 1, "6 + 4 Stealth = 10, rerolled: 11 + 4 Stealth = 15"),
        ("reroll bless =10 9 3", 1, "a total of 10 (Bless), rerolled: 9 + 4 Stealth + 3 bonus = 16"),
        ("reroll disadvantage =10 =12", 0, "6 + 4 Stealth = 10, rerolled: 8 + 4 Stealth = 12"),
    ],
)
def test_faces_boosts_and_totals(rolls, answer, told):
    result, step = roll(CHECK, rolls)
    assert (result, step.success, step.roll) == (answer, bool(answer), told)


@pytest.mark.parametrize(
    ("ac", "rolls", "answer"),
    [
        (2, "1", MISS),
        (2, "2", HIT),
        (30, "19", MISS),
        (30, "20", CRITICAL),
        (15, "=24", CRITICAL),
        (15, "=25", HIT),
        (2, "=5", MISS),
        (2, "=4", HIT),
        (15, "+2 =24", HIT),
        (15, "+2 =26", CRITICAL),
        (15, "bless =24", HIT),
        (15, "reroll 11", HIT),
        (15, "reroll 10 20", CRITICAL),
    ],
)
def test_an_attack_has_naturals(ac, rolls, answer):
    result, step = roll(ATTACK._replace(against=ac), rolls)
    assert (result, step.against, step.success) == (answer, f"AC {ac}", answer != MISS)


def test_a_check_has_no_naturals():
    assert roll(CHECK._replace(against=5), "1")[0] == 1
    assert roll(CHECK._replace(against=25), "20")[0] == 0


def test_no_bonus_or_penalty_reaches_a_band_without_faces():
    table = D20(BANDS, Modifier(), (1, 8, 21))
    assert [roll(table, rolls)[0] for rolls in ("-5 1", "7", "8", "+5 20")] == [1, 1, 2, 2]
    assert [roll(table._replace(against=(2, 8, 20)), rolls)[0] for rolls in ("1", "20")] == [0, 3]
    assert (roll(table, "7")[1].roll, roll(table, "7")[1].against) == ("7", "Bad 1+, Good 8+")


@pytest.mark.parametrize(("wins_ties", "answers"), [(False, [1, 0, 0]), (True, [1, 1, 0])])
def test_a_contest_takes_the_rollers_die_first(wins_ties, answers):
    request = CONTEST._replace(wins_ties=wins_ties)
    assert [roll(request, [10, theirs])[0] for theirs in (14, 15, 16)] == answers
    step = roll(request, "10 15")[1]
    assert (step.dice, step.against) == ((10,), "15 - 1 Perception = 14")


@pytest.mark.parametrize(
    ("rolls", "answer"),
    [
        ("10 reroll 20", 0),
        ("10 reroll 5 20", 0),
        ("10 reroll 5 6", 1),
        ("reroll 10 5", 1),
        ("reroll 10 20 20", 1),
        ("reroll 10 reroll 5 20 19", 1),
        ("reroll 1 reroll 10 10 20", 0),
    ],
)
def test_whoever_is_behind_in_a_contest_rerolls(rolls, answer):
    assert roll(CONTEST, rolls)[0] == answer


def test_standing_boosts_go_to_their_own_side():
    boosts = {"sneak": ADVANTAGE, "sneak_opposed": Boost.parse("bane"), "other": DISADVANTAGE}
    step = roll(CONTEST, "2 10 15 3", boosts=boosts)[1]
    assert (step.total, step.against) == (14, "15 - 1 Perception - 3 penalty = 11 (Bane)")


def test_each_question_says_which_die_and_whose():
    asked = questions(CONTEST, "adv", "bless", "bane", "reroll", 2, 3, 1, 1, 18, 4)
    mine = "d20, Stealth +4 (+1d4-1d4, advantage, reroll; Bless, Bane)"
    assert [(q.side, q.title, q.detail, q.against, q.takes_boost) for q in asked[4:]] == [
        ("attacker", "Wren sneaks", mine, "Perception -1", True),
        ("attacker", "Wren sneaks", f"the second {mine}", "Perception -1", False),
        ("attacker", "Wren sneaks", "the sum of 1d4 for the bonus", "Perception -1", False),
        ("attacker", "Wren sneaks", "the sum of 1d4 to subtract", "Perception -1", False),
        ("target", "Guard opposes", "d20, Perception -1", "7", True),
        ("attacker", "Wren sneaks", "d20, the reroll", "18 - 1 Perception = 17", False),
    ]
    flat = questions(D20(SNEAK, Modifier(), 10), "adv", 1, 2)
    assert [q.detail for q in flat[:2]] == ["d20", "d20 (advantage)"]
    assert [q.detail for q in questions(HARM, 2, 1)] == [
        "the sum of 2d6 piercing, before its +3",
        "the sum of 1d4 fire",
    ]


def test_damage_is_one_sum_for_each_type():
    left, step = roll(HARM, "8 3")
    assert (left, step.success, step.dice, step.total) == (1, False, (8, 3), 14)
    assert step.roll == "11 piercing (2d6+3) + 3 fire (1d4)"
    assert step.against == "12 hp, taking 5 of the piercing, taking 6 of the fire"
    assert [roll(HARM, rolls)[0] for rolls in ("9 3", "12 4")] == [0, 0]
    assert roll(HARM, "9 3")[1].success


def test_damage_is_never_below_zero_and_a_plain_number_is_not_rolled():
    left, step = roll(Harm(SNEAK, (Blow(Dice.parse("1d4-3")), Blow(Dice(flat=2), "fire")), 5), "1")
    assert (left, step.dice, step.against) == (3, (1,), "5 hp")


@pytest.mark.parametrize(
    ("request_", "rolls", "answer", "result"),
    [
        (CHECK, "PASS", 1, "pass"),
        (CHECK, "advantage 20 fail", 0, "fail"),
        (ATTACK, "critical", CRITICAL, "critical"),
        (CONTEST, "pass", 1, "pass"),
        (CONTEST, "20 pass", 0, "fail"),
        (CONTEST, "1 fail", 1, "pass"),
        (HARM, "pass", 0, "pass"),
        (HARM, "12 fail", 12, "fail"),
    ],
)
def test_the_gm_can_name_the_result(request_, rolls, answer, result):
    found, step = roll(request_, rolls)
    assert (found, step.result) == (answer, result)
    assert (step.source, step.basis) == ("gm", "Settled without dice.")
    assert (step.roll, step.dice, step.total) == ("no roll", (), None)


@pytest.mark.parametrize(
    ("request_", "rolls", "message"),
    [
        (CHECK, "0", "0 cannot come up on 1d20. Give 1 to 20, without modifiers"),
        (CHECK, "21", "21 cannot come up"),
        (HARM, "1", "1 cannot come up on 2d6. Give 2 to 12"),
        (HARM, "13", "13 cannot come up"),
        (CHECK, "seven", "'seven' is not a roll. Give a number, or a result: fail, pass"),
        (CHECK, "9" * 5000, "is not a roll"),
        (CHECK, "advantage 3 bless", "is not a roll"),
        (HARM, "=4", r"2d6\+3 cannot total 4. Give =5 to =15"),
        (CHECK, "advantage 3 =9", "A total cannot be taken here"),
        (HARM, "8", "The rolls ran out"),
    ],
)
def test_rolls_that_cannot_be(request_, rolls, message):
    with pytest.raises(BadInput, match=message):
        roll(request_, rolls)


def test_a_step_names_the_house_rules_that_bear_on_it():
    step = roll(CHECK, "5", house_rules=["fog", "rain"])[1]
    assert (step.source, step.basis) == ("house", "Changed by fog.")
    assert roll(CHECK, "5", house_rules=["rain"])[1].source == "author"


def test_names_stay_text():
    roller = Roller(Answers("20"), "{target}", "{0.__class__}")
    roller.roll(CHECK)
    assert (roller.steps[0].title, roller.steps[0].meaning) == (
        "{target} sneaks",
        "{0.__class__} does not see.",
    )


def test_the_gm_picks_or_the_default_stands():
    def pick(answers):
        return Roller(answers).play(gm_picks("Where?", ("up", "down"), "down"))

    assert [pick(Answers()), pick(Answers("up")), pick(Answers(ask=Person("up")))] == ["down", "up", "up"]


def test_a_die_with_a_floor_says_so_and_raises_a_low_face():
    person = Person("1 5")
    roller = Roller(Answers(ask=person, digital="none"))
    assert roller.roll(Harm(SNEAK, (Blow(Dice.parse("2d6min3")),), 12)) == 4
    assert person.asked[0].detail == "the sum of 2d6min3 (on d6min3, a face under 3 counts as 3)"
