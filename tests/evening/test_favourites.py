"""A party, guards and house rules are kept once, and serve any heist."""

import shutil
from dataclasses import replace
from pathlib import Path

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from nightwork import bestiary, house_rules
from nightwork.errors import BadInput
from nightwork.evening import Evening
from nightwork.evening.favourites import FORMAT, MOST_KEPT, Favourites, from_bytes, party_in, to_bytes
from nightwork.heist import AddGuard, Heist, SetCharacter
from nightwork.rules.house_rules import DEFAULTS
from nightwork.rules.presets import PRESETS
from nightwork.scenarios import load_scenario
from tests.heist.tollhouse import CAPTAIN, FIGHTER, ROGUE, WATCHMAN, tollhouse

FORMATS = Path(__file__).with_name("formats")
MINE = house_rules({"walk_time": "2m", "choke_failures": 2, "table": {"3": {"clean_kill": 20}}})
KEPT = Favourites((ROGUE, FIGHTER), (WATCHMAN, CAPTAIN), MINE)
GUARD = bestiary.find("Guard")

_some = st.lists(st.sampled_from(bestiary.search() + bestiary.search(edition="2014")), max_size=6)
any_favourites = st.builds(
    lambda party, guards, rules: Favourites(rules=rules).with_characters(*party).with_guards(*guards),
    _some,
    _some,
    st.sampled_from([MINE, *(preset.rules for preset in PRESETS.values())]),
)


@pytest.fixture
def evening(tmp_path):
    evening = Evening(tmp_path)
    evening.keep(KEPT)
    return evening


def test_they_outlive_a_restart(evening):
    assert Evening(evening.folder).favourites == KEPT


@pytest.mark.parametrize("number", range(1, FORMAT + 1))
def test_the_sample_of_every_format_opens_whole(number, tmp_path):
    shutil.copy(FORMATS / f"favourites-{number}.json", tmp_path / "favourites.json")
    assert Evening(tmp_path).favourites == KEPT


@settings(derandomize=True, max_examples=40, deadline=None, database=None)
@given(any_favourites, any_favourites)
def test_they_read_back_and_a_join_keeps_all_that_was_there(mine, theirs):
    assert from_bytes(to_bytes(mine), "kept") == mine
    joined = mine.joined_by(theirs)
    for kept, other, both in zip(*((f.party, f.guards) for f in (mine, theirs, joined)), strict=True):
        assert both[: len(kept)] == kept
        assert sorted(who.name for who in both) == sorted({who.name for who in (*kept, *other)})
    assert mine.rules in (joined.rules, DEFAULTS)


def test_a_namesake_is_replaced_and_that_can_be_undone(evening):
    older = replace(ROGUE, level=9)
    evening.keep(evening.favourites.with_characters(older))
    assert evening.favourites.party == (older, FIGHTER)
    evening.favourites_file.undo()
    assert evening.favourites == KEPT


def test_an_undo_never_drops_what_another_table_kept(evening):
    Evening(evening.folder).keep(KEPT.with_guards(GUARD))
    with pytest.raises(BadInput, match="changed elsewhere"):
        evening.favourites_file.undo()
    assert GUARD in evening.favourites.guards


@pytest.mark.parametrize(
    ("content", "why"),
    [
        ('{"format": 2, "maps": []}', "newer Nightwork"),
        ('{"format": 1, "party": [{"name": "Wren"}]}', "level"),
        ('{"format": 1, "par', "not valid JSON"),
        ("", "format"),
    ],
)
def test_a_file_that_cannot_be_read_stops_no_play_and_is_never_replaced(tmp_path, content, why):
    (path := tmp_path / "favourites.json").write_text(content)
    evening = Evening(tmp_path)
    assert evening.start(Heist()).usual_guards()[0] == ("Guard", GUARD)
    with pytest.raises(BadInput, match=why):
        evening.keep(KEPT)
    assert path.read_text() == content


def test_the_limit():
    with pytest.raises(BadInput, match="At most 200"):
        Favourites().with_guards(*(replace(GUARD, name=f"Guard {n}") for n in range(MOST_KEPT + 1)))


def test_a_new_heist_has_the_kept_rules_under_its_own_unless_others_are_chosen(evening):
    assert evening.start(Heist()).heist.rules == MINE
    assert evening.start(load_scenario("tutorial")).heist.rules == replace(MINE, choked_escape="disadvantage")
    assert evening.start(Heist(), DEFAULTS).heist.rules == DEFAULTS


def test_the_party_comes_in_once(evening):
    playing = evening.start(Heist())
    playing.bring_in_party()
    assert party_in(playing.heist) == [ROGUE, FIGHTER]
    with pytest.raises(BadInput, match="already here"):
        playing.bring_in_party()


def test_the_party_can_take_the_place_of_a_scenarios_own(evening):
    playing = evening.start(tutorial := load_scenario("tutorial"))
    playing.bring_in_party(alone=True)
    assert party_in(playing.heist) == [ROGUE, FIGHTER]
    assert {who.zone for who in playing.heist.party.values()} == {who.zone for who in tutorial.party.values()}


def test_a_party_is_kept_unhurt_and_as_it_is_called():
    table = tollhouse()
    table.do(SetCharacter("Wren", hp=1, label="Magpie"))
    assert party_in(table.heist) == [replace(ROGUE, name="Magpie"), FIGHTER]


def test_favourite_guards_come_first_and_a_namesake_in_the_heist_stays_apart(evening):
    playing, tougher = evening.start(Heist()), replace(GUARD, hp=40)
    playing.do(AddGuard(GUARD))
    evening.keep(Favourites(guards=(tougher, bestiary.find("Bandit"))))
    offered = playing.usual_guards()
    assert [name for name, _ in offered[:4]] == ["Guard (favourite)", "Bandit", "Guard", "Tough"]
    assert [playing.stat_block(name) for name, _ in offered] == [guard for _, guard in offered]
    assert (offered[0][1], offered[2][1]) == (tougher, GUARD)
