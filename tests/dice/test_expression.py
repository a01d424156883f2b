from random import Random
from statistics import fmean

import icepool
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from nightwork.dice.distribution import totals
from nightwork.dice.expression import Dice
from nightwork.dice.modifier import ADVANTAGE, DISADVANTAGE, PLAIN, Boost, Modifier
from nightwork.errors import BadInput


@pytest.mark.parametrize(
    ("written", "text", "lowest", "highest"),
    [
        ("1d6+1", "1d6+1", 2, 7),
        (" 2D6 + 1d4 − 3 ", "2d6+1d4-3", 0, 13),
        ("d4", "1d4", 1, 4),
        ("1d6+2d6+1+2", "3d6+3", 6, 21),
        ("1d4-1d4", "1d4-1d4", -3, 3),
        ("-2d4", "-2d4", -8, -2),
        ("0d6", "0", 0, 0),
        (7, "7", 7, 7),
        ("100d10", "100d10", 100, 1000),
    ],
)
def test_dice_as_people_write_them(written, text, lowest, highest):
    dice = Dice.parse(written)
    assert (str(dice), dice.lowest, dice.highest) == (text, lowest, highest)
    assert dice.average == (lowest + highest) / 2


@pytest.mark.parametrize(
    "written",
    ["", "d", "1d0", "1d6 2", "1d6+", "2x6", "1.5", "1d6++1", "1d6min7", "1d6rr<7", "1d6r<", "1+" * 50 + "1"],
)
def test_what_is_not_dice(written):
    with pytest.raises(BadInput, match="is not dice"):
        Dice.parse(written)


@pytest.mark.parametrize("written", ["999999d6", "101d2", "51d2-50d2", "100d10+1", "100d10-1", "1d1001"])
def test_dice_past_the_limits(written):
    with pytest.raises(BadInput, match="limit of 100 dice and a total of 1000"):
        Dice.parse(written)


D6 = icepool.d6


@pytest.mark.parametrize(
    ("rule", "die"),
    [
        ("min3", D6.map({1: 3, 2: 3})),
        ("r", D6.reroll([1], depth=1)),
        ("r2", D6.reroll([2], depth=1)),
        ("r<3", D6.reroll([1, 2], depth=1)),
        ("r<=2min2", D6.reroll([1, 2], depth=1).map({1: 2})),
        ("rr=1", icepool.Die([2, 3, 4, 5, 6])),
        ("rr>=5", icepool.d4),
    ],
)
def test_a_die_with_a_rule_of_its_own(rule, die):
    dice = Dice.parse(f"1d6{rule}+1d6-1d6{rule}+1d6{rule}+3")
    expected = 2 @ die + D6 - die + 3
    assert icepool.Die(dict(totals(dice).items())).simplify().equals(expected.simplify())
    assert (dice.lowest, dice.highest) == (expected.min_outcome(), expected.max_outcome())
    assert dice.average == pytest.approx(expected.mean())
    assert str(dice.doubled()) == f"4d6{rule}+2d6-2d6{rule}+3"
    random = Random(1)
    thrown = [dice.groups[0][1].thrown(random) for _ in range(2000)]
    assert set(thrown) == set(die.outcomes())
    assert fmean(thrown) == pytest.approx(die.mean(), abs=0.1)


def test_a_critical_hit_doubles_the_dice_and_not_the_number():
    assert str(Dice.parse("2d6-1d4+3").doubled()) == "4d6-2d4+3"
    assert str(Dice.parse("2d6+3").bare) == "2d6"


@settings(derandomize=True, deadline=None, max_examples=50)
@given(st.lists(st.tuples(st.integers(-3, 4), st.integers(1, 12)), max_size=3), st.integers(-9, 9))
def test_totals_agree_with_icepool(groups, flat):
    dice = Dice.parse("".join(f"{count:+}d{sides}" for count, sides in groups) + f"{flat:+}")
    expected = sum((count @ icepool.d(sides) for count, sides in groups), icepool.Die([flat]))
    assert dict(totals(dice).items()) == dict(expected)
    assert dict(totals(dice).negated().items()) == dict(-expected)
    assert dict(totals(dice).plus(totals(dice)).items()) == dict(expected + expected)
    assert Dice.parse(str(dice)) == dice


@pytest.mark.parametrize(
    ("written", "text"),
    [
        ("Advantage", "advantage"),
        ("adv", "advantage"),
        ("disadvantage", "disadvantage"),
        ("dis", "disadvantage"),
        ("reroll", "reroll"),
        ("inspiration", "reroll"),
        ("bless", "+1d4"),
        ("guidance", "+1d4"),
        ("bane", "-1d4"),
        ("+1d6+2", "+1d6+2"),
        ("−2", "-2"),
        ("+50", "+50"),
    ],
)
def test_boosts_as_people_write_them(written, text):
    assert str(Boost.parse(written)) == text


@pytest.mark.parametrize(
    ("written", "message"), [("1d4", "signed bonus"), ("+51", "limit of 50"), ("-9d6", "limit of 50")]
)
def test_what_is_not_a_boost(written, message):
    with pytest.raises(BadInput, match=message):
        Boost.parse(written)


def test_advantage_and_disadvantage_cancel_however_many_there_are():
    assert ADVANTAGE.plus(ADVANTAGE).edge == 1
    assert ADVANTAGE.plus(DISADVANTAGE).plus(ADVANTAGE).edge == 0
    assert DISADVANTAGE.plus(PLAIN).edge == -1


def test_boosts_add_up():
    modifier = Modifier("Stealth", 4)
    for word in ("reroll", "bless", "advantage", "bane"):
        modifier = modifier.boosted(Boost.parse(word))
    assert str(modifier) == "Stealth +4 (+1d4-1d4, advantage, reroll; Bless, Bane)"


def test_a_modifier_is_worth_what_it_adds_on_average():
    gain = icepool.d20.highest(2).mean() - icepool.d20.mean()
    assert Modifier("Stealth", 4).worth == 4
    assert Modifier("Stealth", 4, Boost.parse("bless").plus(DISADVANTAGE)).worth == pytest.approx(6.5 - gain)
