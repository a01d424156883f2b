"""The exact driver, against the roller given every face in turn."""

from bisect import bisect_right
from fractions import Fraction
from functools import reduce

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from nightwork.dice.chances import chance_to_pass, chances, grades, total_chances
from nightwork.dice.column import Column, each
from nightwork.dice.exact import Course, Exact
from nightwork.dice.expression import Dice
from nightwork.dice.modifier import FAILS, LUCKY, PLAIN, RELIABLE, Boost, Modifier
from nightwork.dice.requests import D20, Blank, Blow, Choice, Harm, Purpose, Stage
from nightwork.dice.roller import Roller
from tests.dice.every_roll import every_roll


def purpose(count):
    return Purpose("roll", "attacker", "A roll", dict.fromkeys("abcd"[:count], ""), "srd", "")


def plus(bonus, boosts=""):
    return Modifier("Skill", bonus, reduce(Boost.plus, map(Boost.parse, boosts.split()), PLAIN))


def shares(request):
    weights, total = chances(request)
    return {answer: Fraction(weight, total) for answer, weight in weights}


def blow(dice, divisor=1, multiplier=1):
    return Blow(Dice.parse(dice), "fire", divisor, multiplier)


CHECK, ATTACK, TABLE = map(purpose, (2, 3, 4))
REQUESTS = {
    "certain": D20(CHECK, plus(3), 4),
    "hopeless": D20(CHECK, plus(3), 24),
    "advantage": D20(CHECK, plus(3, "advantage"), 15),
    "bless and bane": D20(CHECK, plus(3, "bless bane +1"), 15),
    "reroll keeps the bonus die": D20(CHECK, plus(3, "reroll bless"), 15),
    "reroll with disadvantage": D20(CHECK, plus(3, "reroll disadvantage"), 8),
    "attack that only a 1 misses": D20(ATTACK, plus(9), 5, naturals=True),
    "attack that only a 20 hits": D20(ATTACK, plus(0, "reroll"), 25, naturals=True),
    "attack rerolled with advantage": D20(ATTACK, plus(3, "reroll advantage"), 12, naturals=True),
    "table": D20(TABLE, plus(0, "reroll"), (3, 7, 14)),
    "table with empty bands": D20(TABLE, plus(0, "bless bane"), (1, 7, 21)),
    "contest": D20(CHECK, plus(3), plus(1)),
    "contest lost on a tie": D20(CHECK, plus(3), plus(1, "bane"), wins_ties=False),
    "contest with a reroll": D20(CHECK, plus(6, "reroll"), plus(1)),
    "contest against a reroll": D20(CHECK, plus(-4), plus(1, "reroll +1d2"), wins_ties=False),
    "lucky with disadvantage": D20(CHECK, plus(3, "disadvantage").boosted(LUCKY), 8),
    "lucky attack with a reroll": D20(ATTACK, plus(3, "reroll").boosted(LUCKY), 12, naturals=True),
    "lucky and reliable": D20(CHECK, plus(3, "advantage").boosted(LUCKY).boosted(RELIABLE), 14),
    "reliable against lucky": D20(CHECK, plus(0).boosted(RELIABLE), plus(1).boosted(LUCKY)),
    "always fails": D20(CHECK, plus(30).boosted(FAILS), 4),
    "against one who always fails": D20(CHECK, plus(0), plus(30).boosted(FAILS)),
    "damage": Harm(CHECK, (blow("2d4-3"),), 4, counted=True),
    "resisted": Harm(CHECK, (blow("2d4+1", 2), blow("1d6-1d4", 1, 2), blow("1d3", 2, 2)), 9, counted=True),
    "immune": Harm(CHECK, (blow("1d4", 1, 0), blow("1d6")), 7, counted=True),
}


@pytest.mark.parametrize("name", REQUESTS)
def test_the_chances_of_a_roll_are_those_of_rolling_it(name):
    request = REQUESTS[name]
    assert shares(request) == every_roll(lambda answers: Roller(answers).roll(request))


def test_a_contest_with_two_rerolls():
    request = D20(CHECK, plus(0, "reroll"), plus(15, "reroll"))
    assert shares(request) == every_roll(lambda answers: Roller(answers).roll(request))


def test_the_two_sides_of_a_contest_with_rerolls_add_up():
    one, other = plus(2, "reroll advantage bless"), plus(1, "reroll disadvantage")
    mirrored = D20(CHECK, other, one, wins_ties=False)
    assert chance_to_pass(D20(CHECK, one, other)) == 1 - chance_to_pass(mirrored)


def test_uncounted_damage_only_tells_none_left_from_some():
    assert shares(Harm(CHECK, (blow("1d6"),), 5)) == {0: Fraction(1, 3), 1: Fraction(2, 3)}
    assert shares(Harm(CHECK, (blow("1d6"),), 7)) == {1: 1}


def race(dcs):
    """Each turn one roll may win; failing that, another may lose."""
    if (yield D20(CHECK, plus(0), dcs[0])):
        return "won"
    return "lost" if (yield D20(CHECK, plus(0), dcs[1])) else Stage(race, dcs)


def pick(state):
    side, options = state
    return Stage(race, options[(yield Choice(side, "Which?", ("a",) * len(options), len(options)))])


def winning(boosts=None):
    return Exact(lambda end: end == "won", boosts)


def test_a_stage_that_repeats_is_solved_and_not_cut_off():
    start = Stage(race, (11, 16))
    assert winning().chance(start) == Fraction(4, 5)
    assert winning({"roll": Boost.parse("+5")}).chance(start) == Fraction(6, 7)
    assert winning().onward(start) == {"won": Fraction(1, 2), "lost": Fraction(1, 8), start: Fraction(3, 8)}
    assert winning().chance_of_reaching(start, "lost") == Fraction(1, 8)
    assert (winning().chance("won"), winning().chance("lost")) == (1, 0)


def test_a_stage_with_no_way_out_is_a_stalemate():
    assert winning().is_stalemate(Stage(race, (21, 21)))
    assert winning().chance(Stage(race, (21, 21))) == 0
    assert not winning().is_stalemate(Stage(race, (21, 20)))


@pytest.mark.parametrize(("side", "best", "chance"), [("attacker", 2, 1), ("target", 1, Fraction(1, 2))])
def test_each_side_chooses_for_itself(side, best, chance):
    start = Stage(pick, (side, ((11, 16), (11, 1), (20, 21))))
    assert winning().options(start) == [Fraction(4, 5), Fraction(1, 2), 1]
    assert (winning().best(start), winning().chance(start)) == (best, chance)


def duel(state):
    """One who would rather not win picks between two attacks, and may then be seen off."""
    rolls, hits = state
    hit = yield rolls[(yield Choice("target", "Which?", ("a", "b"), 2))]
    if hit >= hits:
        return "won"
    return "lost" if (yield rolls[2]) else Stage(duel, (rolls, hits - hit))


DUEL = Course(
    lambda end: end == "won", Stage(duel, (tuple(map(Blank.of, (ATTACK, ATTACK, CHECK), range(3))), 3))
)
ROLLERS = st.builds(plus, st.integers(-25, 25), st.sampled_from(["", "advantage", "bane"])) | st.just(
    plus(0).boosted(FAILS)
)


@settings(max_examples=40, derandomize=True, deadline=None)
@given(ROLLERS, ROLLERS, ROLLERS)
def test_one_walk_with_blanks_serves_any_rolls(first, second, third):
    rolls = (
        D20(ATTACK, first, 12, naturals=True),
        D20(ATTACK, second, 12, naturals=True),
        D20(CHECK, third, 12),
    )
    filled, real = DUEL.given([*map(grades, rolls)]), Stage(duel, (rolls, 3))
    for question in (Exact.chance, Exact.options, Exact.best, Exact.is_stalemate):
        assert question(filled, DUEL.start) == question(winning(), real)
    assert [*filled.onward(DUEL.start).values()] == [*winning().onward(real).values()]


def test_a_column_gives_each_target_its_own_chance():
    def stab(target):
        ac, hp = target
        hit = yield D20(ATTACK, plus(2, "advantage"), ac, naturals=True)
        return "won" if hit and not (yield Harm(CHECK, (blow("2d6"), blow("1d4", 2)), hp)) else "lost"

    targets = [(10, 5), (25, 9), (10, 9), (14, 99)]
    weights, total = winning().ratio(Stage(stab, tuple(map(Column, zip(*targets, strict=True)))))
    assert [Fraction(ways, total) for ways in each(weights)] == [
        winning().chance(Stage(stab, target)) for target in targets
    ]


def test_the_targets_of_a_column_may_roll_different_dice():
    def hold(theirs):
        return "won" if (yield D20(CHECK, plus(3), theirs)) else "lost"

    rolls = [plus(1), plus(1, "disadvantage"), plus(2, "+1d3"), plus(0).boosted(FAILS), plus(1)]
    weights, total = winning().ratio(Stage(hold, Column(rolls)))
    assert [Fraction(ways, total) for ways in each(weights)] == [
        chance_to_pass(D20(CHECK, plus(3), theirs)) for theirs in rolls
    ]


@pytest.mark.parametrize("boosts", ["", "disadvantage", "bless", "reroll"])
@pytest.mark.parametrize("marks", [(9,), (6, 11, 19), range(40)])
def test_each_band_of_totals_is_as_likely_as_at_the_table(boosts, marks):
    request = D20(CHECK, plus(3, boosts), 14, marks=marks)

    def band(total):
        return total >= 14, bisect_right(marks, total)

    def play(answers):
        (roller := Roller(answers)).roll(request)
        return band(roller.steps[-1].total)

    ways = dict(total_chances(request))
    assert {band(total): Fraction(ways[total], sum(ways.values())) for total in ways} == every_roll(play)
