import csv
import json
from pathlib import Path
from urllib.parse import urljoin

from axe_playwright_python.sync_playwright import Axe
from playwright.sync_api import expect

from nightwork import house_rules
from nightwork.balance import guards_of
from nightwork.forecast import Plan, forecast
from nightwork.scenarios import BUNDLED, TUTORIAL, load_scenario
from nightwork.words import percent
from tests.web.gm import GM
from tests.web.serving import Served


def prepare(gm, scenario=None):
    if scenario:
        gm.tap(scenario)
    gm.go("Prepare")


def run_forecast(gm):
    gm.tap("Run the forecast")
    expect(gm.page.locator("#forecast-state")).to_contain_text("Done.")


def downloaded(gm, name):
    with gm.page.expect_download() as download:
        gm.page.get_by_role("link", name=name).click()
    return download.value.path()


def test_a_gm_sees_why_the_captain_is_hard_and_what_a_rule_changes(any_gm):
    gm = any_gm
    prepare(gm)
    gm.tap("The bestiary")
    for text in ("How hard is Guard Captain?", "against 75 hp", "Scramble: Redirect", "Grab"):
        gm.sees(text, "#one-guard")
    gm.fill(alert="Unaware")
    gm.sees("on 8-20", "#one-guard")
    gm.tap("Sleeper hold")
    gm.sees("B: At DC", "#one-guard")
    gm.sees("Choke, bare hands: B, Sleeper hold", "#sweep")
    gm.sees("Takedown, site Unaware: the same under both", "#sweep")

    gm.unfold("Change single rules")
    gm.fill(**{"rules.unaware_shift": -5})
    gm.sees("on 4-20", "#one-guard")
    gm.sees("Takedown, site Unaware: B, House rules", "#sweep")
    gm.sees("B: At DC", "#one-guard")
    assert gm.page.evaluate("document.documentElement.scrollWidth <= innerWidth")

    gm.tap("Back to A")
    expect(gm.page.locator("[name='rules.unaware_shift']")).to_have_value("-2")
    expect(gm.page.locator("#sweep .charts svg")).to_have_count(3)


def test_a_half_typed_rule_is_named_and_loses_nothing_else(gm):
    prepare(gm)
    gm.tap("Sleeper hold")
    gm.unfold("Change single rules")
    gm.fill(**{"rules.choke_failures": "many"})
    gm.sees("choke_failures", "#slips")
    gm.fill(**{"rules.choke_failures": 3})
    gm.sees("B, Sleeper hold", "#sweep")
    expect(gm.page.locator("#slips")).to_be_hidden()


def test_two_routes_are_compared_and_the_page_is_accessible(any_gm):
    gm = any_gm
    prepare(gm)
    gm.tap(BUNDLED["villa"].title)
    gm.fill(**{"a.route": "foyer", "b.route": "garden, kitchen"})
    gm.unfold("Change what the party does")
    gm.fill(**{"a.loot": "Leave"})
    run_forecast(gm)
    a, b = (forecast(load_scenario("villa"), Plan(r, loot=False)) for r in ("foyer", "garden,kitchen"))
    expect(gm.page.locator(".result .totals b")).to_have_text([percent(a.quiet), percent(b.quiet)])
    gm.sees(b.against(a), "#difference")
    gm.sees("riskiest", "#results")

    gm.tap("Gritty")
    gm.sees("Things have changed", "#forecast-state")
    for fold in ("Change single rules", "As tables", "Guard by guard"):
        gm.unfold(fold)
    for _theme in range(2):
        found = Axe().run(gm.page).response["violations"]
        assert [fault["id"] for fault in found if fault["impact"] in ("serious", "critical")] == []
        gm.page.get_by_role("button", name="Switch between dark and light").click()


def test_play_goes_on_during_a_forecast_which_can_be_stopped(tmp_path, visit):
    with Served(tmp_path, program=[Path(__file__).with_name("held_forecast.py")]) as served:
        gm = GM(visit(served.gm_link))
        prepare(gm, "Pike's Ferry")
        gm.tap("Forgiving")
        gm.tap("Run the forecast")
        gm.sees("runs with seed 0", "#results")
        gm.tap("Use these rules")
        gm.sees("Side A is as the site stands: Forgiving", "#rules-to-try")
        gm.tap("Stop", exact=True)
        expect(gm.page.locator("[data-working]")).to_have_count(0)
        expect(gm.page.locator(".result", has_text="50 runs with seed 0")).to_have_count(2)


def test_a_forecast_is_shown_only_with_its_own_heist(gm):
    prepare(gm, "Pike's Ferry")
    run_forecast(gm)
    results = gm.page.locator(".result")
    gm.tap(BUNDLED["villa"].title)
    expect(results).to_have_count(0)
    gm.tap("in play")
    expect(results).to_have_count(1)
    gm.page.goto(urljoin(gm.page.url, "heists"))
    prepare(gm, BUNDLED["villa"].title)
    gm.sees("Run the forecast")
    expect(results).to_have_count(0)


def test_a_route_that_cannot_be_walked_is_explained(gm):
    prepare(gm)
    gm.fill(**{"a.route": "ofice"})
    gm.tap("Run the forecast")
    gm.sees("Did you mean office?", "#notice")


def test_the_bestiary_and_the_downloads(gm):
    prepare(gm)
    gm.tap("The bestiary")
    gm.fill(target="Guard", **{"class": "Fighter"})
    gm.sees("9.8%", "#one-guard")
    gm.sees("by the level of a typical fighter", "#sweep")

    gm.tap("Pike's Ferry")
    gm.tap("Gritty")
    rows = list(csv.DictReader(downloaded(gm, "CSV").read_text(encoding="utf-8-sig").splitlines()))
    heist = load_scenario(TUTORIAL)
    assert len(rows) == len(heist.party) * len(guards_of(heist)) * 4
    assert list(json.loads(downloaded(gm, "JSON").read_text())[0]) == list(rows[0])
    assert "B, Gritty" in downloaded(gm, "SVG").read_text(encoding="utf-8")
    assert house_rules(downloaded(gm, "Save as a file")) == house_rules("gritty")


def test_the_presets_are_offered_with_their_figure_when_a_heist_starts(gm):
    gm.unfold("Start under other house rules")
    gm.sees("chokes out a Guard 78.5% of the time", "#presets")
    gm.tick("Sleeper hold")
    prepare(gm, "An empty heist")
    gm.sees("Side A is as the site stands: Sleeper hold", "#rules-to-try")
