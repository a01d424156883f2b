from fractions import Fraction
from io import StringIO

import pytest
from rich.console import Console

from nightwork.cli import output
from nightwork.forecast import Plan, forecast, forecasts, sampling
from nightwork.forecast.report import points
from nightwork.scenarios import load_scenario
from nightwork.words import percent
from tests.cli.running import SAMPLES, nightwork


def test_json_is_the_librarys_forecast():
    found = nightwork(
        "forecast @tollhouse --route yard,office --guard captain=takedown --knockout --seed 4 --json"
    ).json
    plan = Plan("yard,office", guards={"captain": "takedown"}, knockout=True)
    expected = forecast(load_scenario(SAMPLES / "tollhouse.yaml"), plan, seed=4)
    assert (found["quiet"], found["runs"]) == (str(expected.quiet), expected.runs)
    assert list(found["alert"]) == ["unaware", "alert", "suspicious", "searching", "lockdown"]
    assert 0 < Fraction(found["margin"]) <= Fraction(2, 100)
    assert [step["zone"] for step in found["steps"]] == ["yard", "hall", "office"]
    assert (found["riskiest"], found["versus"]) == (3, None)


def test_people_are_told_the_riskiest_step_and_the_giveaway():
    out = nightwork("forecast @tollhouse --route office --approach takedown").out
    (riskiest,) = (line for line in out.splitlines() if "riskiest" in line)
    assert riskiest.startswith("3 Office")
    assert "The takedown of Captain goes wrong" in out
    assert "gauge of difficulty" in out


def test_a_second_plan_changes_only_what_is_named():
    found = nightwork(
        "forecast @tollhouse --route office --knockout --versus-plan route=stairs "
        "--versus-plan hide-bodies=no --versus-guard rounds=sneak --json"
    ).json
    changes = {"route": ["yard", "hall", "stairs"], "hide_bodies": False, "guards": {"rounds": "sneak"}}
    assert found["versus"]["plan"] == found["plan"] | changes


def test_two_sets_of_rules():
    out = nightwork(
        "forecast @tollhouse --route hall --approach takedown --method choke "
        "--versus sleeper-hold --margin 5%"
    ).out
    assert "(Sleeper hold)" in out
    assert "points likelier to get through" in out


def test_the_bundled_villa_has_a_route_of_its_own():
    found = nightwork("forecast villa --approach bluff --no-wait --margin 20 --json").json
    assert (found["plan"]["route"][-1], found["plan"]["wait"]) == ("vault", False)
    assert "bluff" in [cause["kind"] for cause in found["giveaways"]]


def test_a_terminal_is_shown_the_estimate_as_it_stands(monkeypatch):
    screen, add = StringIO(), sampling.Tally.add

    def interrupted(tally, run):
        if tally.runs == 20:
            raise KeyboardInterrupt
        add(tally, run)

    first = next(forecasts(load_scenario("tutorial"), Plan()))
    monkeypatch.setattr(output, "err", Console(file=screen, force_terminal=True, _environ={}, width=99))
    monkeypatch.setattr(sampling.Tally, "add", interrupted)
    nightwork("forecast tutorial")
    assert f"No Lockdown: {percent(first.quiet)}, give or take {points(first.margin)}" in screen.getvalue()


def test_ctrl_c_shows_the_runs_so_far(monkeypatch):
    add = sampling.Tally.add

    def interrupted(tally, run):
        if tally.runs == 120:
            raise KeyboardInterrupt
        add(tally, run)

    monkeypatch.setattr(sampling.Tally, "add", interrupted)
    run = nightwork("forecast tutorial")
    assert (run.status, "from 100 runs" in run.out, "Stopped early" in run.err) == (130, True, True)


@pytest.mark.parametrize(
    ("options", "words"),
    [
        ("--route ofice,attic", ["mean office", "'attic'"]),
        ("", ["Name the zones"]),
        ("--route ofice,quietest", ["mean office"]),
        ("--route hall --margin 0 --guard captain", ["--margin", "captain=sneak"]),
        ("--route hall --versus-plan aproach=sneak", ["mean approach"]),
        ("--route hall --versus-plan approach=run", ["second plan", "'run'"]),
        ("--route hall --versus sleeper", ["sleeper-hold"]),
    ],
)
def test_bad_input(options, words):
    run = nightwork(f"forecast @tollhouse {options}")
    assert (run.status, run.out, [word for word in words if word not in run.err]) == (2, "", [])
