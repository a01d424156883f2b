from fractions import Fraction

from nightwork import choke_odds, takedown_odds
from nightwork.rules.takedown.odds import ScrambleOdds, Tiers
from tests.rules.cast import CAPTAIN, FIGHTER, ROGUE, WATCHMAN


def percent(chance, places):
    return round(float(chance) * 100, places)


def test_the_rogue_takes_down_the_captain():
    odds = takedown_odds(ROGUE, CAPTAIN, alert="suspicious")
    assert (odds.allowed, odds.refusals, odds.effective_cr, odds.subdue_dice) == (True, (), "4", "10d6")
    assert odds.tiers == Tiers(
        clean_kill=Fraction(1, 2),
        subdue=Fraction(3, 10),
        scramble=Fraction(3, 20),
        complete_fail=Fraction(1, 20),
    )
    assert odds.subdue == Fraction(4131215, 20155392)
    assert odds.scramble == ScrambleOdds(
        Fraction(150943, 99532800), Fraction(229, 400), Fraction(161, 200), Fraction(7, 10)
    )
    assert odds.down == Fraction(2340749213, 2985984000)


def test_the_fighter_chokes_the_watchman():
    odds = choke_odds(FIGHTER, WATCHMAN)
    assert (odds.allowed, odds.dc, odds.tactic, odds.grab) == (True, 15, "best", Fraction(3, 5))
    assert odds.knockout_once_held == Fraction(4826809, 29503629)
    assert percent(odds.knockout, 1) == 9.8
    assert choke_odds(FIGHTER, WATCHMAN, aware=True).grab == Fraction(9, 25)


def test_the_fighter_chokes_the_captain():
    odds = choke_odds(FIGHTER, CAPTAIN)
    assert (odds.grab, odds.knockout_once_held) == (Fraction(11, 20), Fraction(19683, 551368))
    assert percent(odds.knockout, 1) == 2.0


def test_the_rogue_garrotes_the_watchman():
    assert (
        percent(choke_odds(ROGUE, WATCHMAN, garrote="soft", tactic="garrote").knockout_once_held, 2) == 97.04
    )
    assert percent(choke_odds(ROGUE, WATCHMAN, garrote="soft").knockout_once_held, 2) == 16.36
