"""The takedown table, and the alert state that picks its row."""

from collections import Counter
from dataclasses import asdict
from fractions import Fraction

import pytest

from nightwork import Answers, Boost, Takedown, TakedownOdds, play_takedown
from nightwork.rules.alert import after_alarm, effective_cr, raised
from nightwork.rules.takedown.attempt import band_text, bands, tier_name
from tests.rules import oracle
from tests.rules.cast import ROGUE, guard, hero, house, takedown


@pytest.mark.parametrize("alert", oracle.SHIFTS)
@pytest.mark.parametrize("cr", oracle.ROWS)
def test_every_face_of_every_row(cr, alert):
    attempt = Takedown(ROGUE, guard(cr=cr), alert=alert, scramble="abort")
    row = oracle.TABLE[oracle.row_read(cr, alert)]
    assert {face: play_takedown(attempt, Answers([face]), anyway=True).tier for face in range(1, 21)} == row
    faces = Counter(row.values())
    tiers = TakedownOdds.of(attempt, anyway=True).tiers
    assert asdict(tiers) == {tier: Fraction(faces[tier], 20) for tier in oracle.TIERS}


def test_the_table_prints_as_the_author_prints_it():
    for line in oracle.PRINTED.strip().splitlines():
        cr, *cells = (cell.strip(" -") for cell in line.split("|"))
        assert [band_text(faces) for faces in bands(house().table[cr]).values()] == cells
    assert tier_name("clean_kill") == "Clean Kill"


@pytest.mark.parametrize(
    ("cr", "alert", "by_rows", "by_arithmetic"),
    [
        ("1", "unaware", "1/4", "0"),
        ("1/8", "unaware", "0", "0"),
        ("3", "unaware", "1", "1"),
        ("1/4", "alert", "1/4", "1/4"),
        ("0", "suspicious", "1/8", "1"),
        ("1/2", "searching", "2", "2"),
        ("1/8", "lockdown", "1/2", "2"),
        ("12", "unaware", "10", "10"),
        ("30", "searching", "32", "32"),
    ],
)
def test_effective_cr(cr, alert, by_rows, by_arithmetic):
    assert effective_cr(cr, alert, house()) == by_rows
    assert effective_cr(cr, alert, house(alert_shift="arithmetic")) == by_arithmetic


def test_a_level_stands_in_for_a_missing_cr():
    result = takedown("20", target=hero(level=4))
    assert result.effective_cr == "4"
    assert "Hero has no CR, so their level stands in for it. (our ruling)" in map(str, result.notes)


def test_a_penalty_makes_no_complete_fail_on_a_row_that_has_none():
    bane = {"table": Boost.parse("bane")}
    assert takedown("1 4 fail", target=guard(cr=1), boosts=bane).tier == "scramble"
    assert TakedownOdds.of(Takedown(ROGUE, guard(cr=1), boosts=bane)).tiers.complete_fail == 0


@pytest.mark.parametrize(
    ("alarm", "afterwards"),
    [
        ("lockdown", ["lockdown"] * 5),
        ("searching", ["searching"] * 4 + ["lockdown"]),
        ("step", ["alert", "suspicious", "searching", "lockdown", "lockdown"]),
    ],
)
def test_what_an_alarm_does_in_each_state(alarm, afterwards):
    assert [after_alarm(alert, house(alarm=alarm)) for alert in oracle.SHIFTS] == afterwards


def test_the_alert_rises_to_a_ceiling_and_never_falls_to_it():
    afterwards = ["alert", "suspicious", "searching", "searching", "lockdown"]
    assert [raised(alert, "searching") for alert in oracle.SHIFTS] == afterwards
