import json
import os
from pathlib import Path

import pytest

from nightwork.creatures import creature, creatures_in
from nightwork.errors import BadInput
from nightwork.importers import formats, read_creatures, read_entries
from tests.importers.sentry import EVERY_FORMAT, SAMPLES, SENTRY, attacks, data_of, numbers, only, text_of


def test_the_sentry_is_what_its_file_says():
    assert (SENTRY.cr, SENTRY.ac, SENTRY.hp, SENTRY.saves["con"]) == ("1/2", 16, 19, 4)
    assert attacks(SENTRY) == [("Halberd", 4, "1d10+2 slashing", "1d4 fire")]


@pytest.mark.parametrize("name", EVERY_FORMAT)
def test_every_format_gives_the_same_guard_without_a_warning(name):
    read = creature(SAMPLES / name)
    assert (numbers(read), read.warnings) == (SENTRY, ())


@pytest.mark.parametrize("name", EVERY_FORMAT)
def test_a_paste_from_windows_reads_alike(name):
    assert only("\ufeff" + text_of(name).replace("\n", "\r\n")) == only(text_of(name))


@pytest.mark.parametrize("name", [name for name in EVERY_FORMAT if name.endswith(".json")])
def test_a_mapping_of_any_format_is_a_creature(name):
    assert creature(json.loads(text_of(name))) == only(text_of(name))


@pytest.mark.parametrize(
    "text", ["", "Dear diary", '{"weather": "wet"}', "[1, 2]", "a,b\n1,2", "<html></html>"]
)
def test_an_unknown_kind_says_what_is_read(text):
    with pytest.raises(BadInput, match=r"upload: No creature .* Foundry VTT, D&D Beyond"):
        read_creatures(text, "upload")


@pytest.mark.parametrize("name", ["sentry.yaml", "sentry.csv", "sentry-fivetools.json", "sentry-2024.txt"])
def test_a_paste_in_a_code_fence(name):
    assert only(f"```\n{text_of(name)}```\n") == only(text_of(name))


def test_whole_numbers_saved_with_a_point():
    assert numbers(creature(json.loads(text_of("sentry-foundry-new.json"), parse_int=float))) == SENTRY


BOOK = """\
- {name: Ann, cr: 1, ac: 12, hp: 9}
- {name: Bo, cr: 99, ac: 12, hp: 9}
- {name: Cy, cr: 2, ac: 13, hp: 20}
"""


@pytest.fixture
def book(tmp_path):
    (tmp_path / "book.yaml").write_text(BOOK)
    return tmp_path / "book.yaml"


def test_several_creatures_are_listed(book):
    with pytest.raises(BadInput, match=r"3 creatures here. Pick one: 'Ann', 'Bo' or 'Cy'"):
        creature(book)
    with pytest.raises(BadInput, match=r"no 'Anne' here. Did you mean 'Ann'"):
        creature(book, pick="Anne")


def test_an_unreadable_creature_spoils_no_other(book):
    assert (creature(book, pick="cy").hp, creature(book, pick="cy").warnings) == (20, ())
    with pytest.raises(BadInput, match=r"line 2, \[2\].cr: '99' is not a CR"):
        creature(book, pick="Bo")


def test_an_unreadable_creature_is_not_dropped_silently(book):
    ann, cy = creatures_in(book)
    assert (ann.name, cy.name) == ("Ann", "Cy")
    assert "unreadable: 'Bo'" in ann.warnings[0]
    assert "'99' is not a CR" in cy.warnings[0]


def test_namesakes_are_told_apart_by_their_books():
    (monster,) = data_of("open5e-v1")["results"]
    page = {
        "results": [
            monster | {"document__slug": "srd"},
            monster | {"document__slug": "tob", "hit_points": 30},
        ]
    }
    with pytest.raises(BadInput, match=r"'Gate Sentry \(srd\)' or 'Gate Sentry \(tob\)'"):
        creature(page, pick="Gate Sentry")
    assert creature(page, pick="gate sentry (tob)").hp == 30


def test_limits_are_refused(monkeypatch):
    with pytest.raises(BadInput, match="limited to 10,000 creatures"):
        read_entries(json.dumps([{"name": "A"}] * 10_001), "")
    monkeypatch.setattr(formats, "MOST_BYTES", 10)
    with pytest.raises(BadInput, match="past the limit"):
        read_entries(BOOK, "")


def test_improved_initiative_exports_hold_monsters_and_characters():
    block = data_of("improved-initiative")
    hero = block | {"Name": "Wren", "Player": "player", "Challenge": "5"}
    export = {
        "Creatures.a": json.dumps(block),
        "PersistentCharacters.b": {"StatBlock": hero},
        "User.Settings": "{}",
    }
    sentry, wren = read_creatures(json.dumps(export), "")
    assert (numbers(sentry), wren.level, wren.cr) == (SENTRY, 5, None)


def test_a_missing_challenge_is_not_guessed():
    with pytest.raises(BadInput, match=r"Gate Sentry.cr: Give a guard its `cr`"):
        only(data_of("improved-initiative") | {"Challenge": ""})


def test_fivetools_shapes():
    (monster,) = data_of("fivetools")["monster"]
    read = only(
        monster
        | {
            "type": {"type": "beast", "swarmSize": "T"},
            "ac": [12, {"ac": 15, "condition": "with {@spell mage armor}"}],
            "resist": ["cold", {"resist": ["piercing"], "note": "while in dim light"}],
            "spellcasting": [{"ability": "wis"}],
        }
    )
    assert (read.type, read.swarm, read.ac, read.resistances, read.spellcasting) == (
        "beast",
        True,
        12,
        ("cold",),
        "wis",
    )
    assert len(read.warnings) == 2


def test_obsidian_front_matter_and_callouts():
    yaml = text_of("sentry-obsidian.md").split("```")[1].removeprefix("statblock\n")
    front_matter = f"---\nstatblock: true\n{yaml}---\nNotes\n```statblock\nmonster: Gate Sentry\n```"
    callout = "> [!note]\n" + "\n".join(f"> {line}" for line in f"```statblock\n{yaml}```".split("\n"))
    assert numbers(only(front_matter)) == numbers(only(callout)) == SENTRY


def test_an_obsidian_fence_that_only_names_a_monster_says_so():
    with pytest.raises(BadInput, match="takes its numbers from 'Goblin'"):
        only("```statblock\nmonster: Goblin\nhp: 12\n```")


# Other people's files cannot be kept here. To check some, name a folder of them with an expected.json.
FOLDER = Path(os.environ.get("NIGHTWORK_IMPORTS", Path(__file__).parents[3] / "shared" / "imports"))


@pytest.mark.skipif(not (FOLDER / "expected.json").exists(), reason="no folder of real exports")
def test_real_exports():
    for name, expected in json.loads((FOLDER / "expected.json").read_text(encoding="utf-8")).items():
        read = creature(FOLDER / name, pick=expected.get("pick"))
        for key in ("name", "cr", "level", "size", "type", "ac", "hp", "abilities", "legendary_resistance"):
            assert expected[key] in (None, getattr(read, key)), (name, key)
        assert expected["skills"].items() <= read.skills.items(), name
