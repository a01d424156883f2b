"""What a person types at a roll is taken whole for that roll, or not at all."""

from contextlib import suppress
from dataclasses import replace

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from nightwork.dice.answers import Answers, Option, Question, read_reply
from nightwork.dice.expression import Dice
from nightwork.dice.modifier import ADVANTAGE
from nightwork.dice.requests import Blow, Harm
from nightwork.dice.roller import Roller
from nightwork.errors import BadInput
from tests.dice.every_roll import Person
from tests.dice.test_roller import SNEAK

RESULTS = Option("fail"), Option("clean_kill")
D20 = Question("check", "attacker", "Sneak", Dice.of(1, 20), options=RESULTS, takes_boost=True, adds=7)
TWO_D20 = replace(D20, boost=ADVANTAGE)


def damage(written):
    dice = Dice.parse(written)
    return Question("damage", "attacker", "Damage", dice.bare, options=RESULTS, adds=dice.flat)


@pytest.mark.parametrize(
    ("question", "reply", "answers"),
    [
        (damage("3d6+3"), "4 3 4", "4+3+4"),
        (damage("3d6+3"), "4,3, 4", "4+3+4"),
        (damage("3d6+3"), "3 + 4 + 2 = 9", "3+4+2"),
        (damage("3d6+3"), "3+4+2+3 = 12", "3+4+2"),
        (damage("3d6+3"), "4+4+3", "4+4+3"),
        (damage("3d6+3"), "11", "11"),
        (damage("3d6+3"), "= 14", "11"),
        (damage("2d6-1"), "4+3−1", "4+3"),
        (damage("1d4-3"), "=-1", "2"),
        (damage("1d8+2d6"), "2 8 6", "2+8+6"),
        (damage("2d6min3+3"), "1 5 = 11", "1+5"),
        (damage("1d12min3"), "1", "3"),
        (damage("2d6min3+1d6"), "3 5 4", "3+5+4"),
        (damage("10d6"), "20+18", "38"),
        (damage("10d6"), " ", "roll"),
        (D20, "14", "14"),
        (D20, "14 + 7 = 21", "14"),
        (D20, "= 21", "=21"),
        (D20, "Clean Kill", "Clean_Kill"),
        (D20, "bless, +2", "bless +2"),
        (D20, "adv 14 3", "adv 14 3"),
        (TWO_D20, "14, roll", "14 roll"),
    ],
)
def test_natural_forms(question, reply, answers):
    assert read_reply(reply, question) == answers.split()


@pytest.mark.parametrize(
    ("question", "reply", "complaint"),
    [
        (damage("3d6+3"), "4 3", "2 numbers for 3d6. Give all 3 faces or their sum"),
        (damage("3d6+3"), "4+2", "2 numbers"),
        (damage("3d6+3"), "4 3 4 3", "4 numbers"),
        (damage("3d6+3"), "11+3", "2 numbers"),
        (damage("3d6+3"), "11 4", "2 numbers"),
        (damage("3d6+3"), "4 7 4", "cannot be the faces"),
        (damage("3d6+3"), "4+3-4", "cannot be the faces"),
        (damage("3d6+3"), "3+4+2=10", r"make 9, or 12 with the \+3, and not 10"),
        (damage("3d6+3"), "20", "or a total as =20"),
        (damage("1d8+2d6"), "7 8 1", "cannot be the faces"),
        (damage("2d6min3"), "5", "Give 6 to 12"),
        (damage("2d6min3+1d6"), "1 5 4", "Give the sum as it counts"),
        (D20, "14 3", "2 numbers for 1d20"),
        (D20, "14 +2", "2 numbers"),
        (D20, "14 bless", "A boost goes before the dice"),
        (TWO_D20, "dis 14 3", "2 numbers"),
        (TWO_D20, "14 21", "21 cannot come up"),
        (TWO_D20, "14 3 9", "3 numbers"),
    ],
)
def test_what_is_ambiguous_or_too_much(question, reply, complaint):
    with pytest.raises(BadInput, match=complaint):
        read_reply(reply, question)


@pytest.mark.parametrize(
    ("reply", "told"), [("4 3 4", "14 piercing (3d6+3, showing 4 3 4)"), ("=14", "14 piercing (3d6+3)")]
)
def test_the_step_shows_what_was_understood_and_one_answer_replays_it(reply, told):
    harm = Harm(SNEAK, (Blow(Dice.parse("3d6+3"), "piercing"),), 14)
    typed = Roller(Answers(digital="none", ask=Person(reply)))
    assert (typed.roll(harm), typed.steps[0].roll, len(typed.answers.used)) == (0, told, 1)
    again = Roller(Answers(",".join(typed.answers.used), digital="none"))
    assert (again.roll(harm), again.steps, again.answers.asked) == (
        0,
        typed.steps,
        ["sneak 3d6 The attacker attacker"],
    )


@settings(derandomize=True, deadline=None, max_examples=500)
@given(
    st.lists(st.sampled_from([*"0134+-=, ", "14", "adv", "roll", "fail"]), max_size=8).map("".join),
    st.sampled_from([D20, TWO_D20, damage("2d6+3"), damage("1d4-1"), damage("3d6")]),
)
def test_any_reply_is_refused_or_gives_answers_that_stand_alone(reply, question):
    answers = []
    with suppress(BadInput):
        answers = read_reply(reply, question)
    assert [read_reply(answer, question) for answer in answers] == [[answer] for answer in answers]
