import csv
from io import StringIO
from xml.etree import ElementTree

import pytest

from tests.cli.running import nightwork, process

PAIR = "sweep --attacker @rogue --target @captain"


def test_by_default_a_rogue_of_each_level_meets_the_whole_bestiary():
    rows = list(csv.DictReader(StringIO(nightwork("sweep --csv").out)))
    assert len(rows) == 20 * 330 * 4
    assert (rows[0]["attacker"], rows[-1]["attacker"]) == ("Level 1 rogue", "Level 20 rogue")


def test_json_has_exact_fractions_and_both_sets_of_rules():
    rows = nightwork(f"{PAIR} --attacker @fighter --target Skeleton --versus sleeper-hold --json").json
    assert [(row["target"], row["alert"]) for row in rows[2:5]] == [
        ("Toll Captain", "suspicious"),
        ("Toll Captain", "searching"),
        ("Skeleton", "unaware"),
    ]
    assert (rows[2]["down"], rows[2]["versus_down"], rows[4]["down"]) == ("2340749213/2985984000",) * 2 + (
        None,
    )
    assert rows[8]["knockout"] == "216513/11027360" != rows[8]["versus_knockout"]


def test_a_scenario_gives_the_party_the_guards_the_rules_and_the_alert():
    out = nightwork("sweep --scenario tutorial").out
    assert "Takedown, site Unaware: House rules" in out
    assert all(name in out for name in ("Tamsin", "Borrel", "Lookout (CR 1/8)"))


def test_everyone_in_a_file_attacks(tmp_path):
    (party := tmp_path / "party.csv").write_text("name,level\nWren,5\nAsh,4\n")
    rows = nightwork("sweep --target Guard --json --attacker", party).json
    assert [row["attacker"] for row in rows[::4]] == ["Wren", "Ash"]


def test_the_table():
    last = nightwork(f"{PAIR} --table").out.splitlines()[-1].split()
    assert (last[:4], last[6]) == (["Wren", "Toll", "Captain", "3"], "78.4%")


def test_the_terminal_fits_its_width_in_plain_letters():
    run = process("sweep --versus gritty", COLUMNS="60", PYTHONIOENCODING="ascii")
    assert (run.status, max(map(len, run.out.splitlines())) <= 60, "?" in run.out) == (0, True, False)
    assert "CR 10" in run.out


def test_a_chart_is_saved_and_never_over_a_file(tmp_path):
    path = tmp_path / "odds.svg"
    assert nightwork(f"{PAIR} --chart", path).status == 0
    saved = path.read_bytes()
    assert len(ElementTree.fromstring(saved).findall(".//{*}svg")) == 3
    assert (nightwork("sweep --chart", path).status, path.read_bytes()) == (2, saved)


@pytest.mark.parametrize(
    ("options", "words"),
    [
        ("--attacker nobody.yaml --target Gaurd", ["nobody.yaml", "'Guard'"]),
        ("--alert lockdown --class pirate", ["--alert", "--class"]),
        ("--chart odds.png", [".svg"]),
        ("--csv --table", ["only one"]),
    ],
)
def test_bad_input(options, words):
    run = nightwork(f"sweep {options}")
    assert (run.status, run.out, [word for word in words if word not in run.err]) == (2, "", [])
