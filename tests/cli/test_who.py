import json

import pytest

from tests.cli.running import nightwork


@pytest.fixture(autouse=True)
def _files(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    party = [{"name": name, "level": 3, "ac": 12, "hp": 20} for name in ("Ash", "Bryn")]
    guards = [{"name": name, "cr": 1, "ac": 12, "hp": 20} for name in ("Gate", "Tower")]
    (tmp_path / "party.json").write_text(json.dumps(party))
    (tmp_path / "guards.json").write_text(json.dumps(guards))


def test_options_alone_equal_the_files():
    quick = (
        "--level 5 --class Rogue --dex 18 --attacker-set athletics=+7 --str 18 "
        "--cr .125 --ac 16 --hp 11 --target-set Strength=13 --target-set con_save=1"
    )
    files = nightwork("odds choke --attacker @fighter --target @watchman --json").json
    assert nightwork(f"odds choke {quick} --json").json == files


def test_a_quick_attack():
    quick = "--level 5 --attacker-set to_hit=7 --attacker-set damage=1D4+4 --attacker-set sneak_attack=3d6"
    listed = "--level 5 --attacker-set 'attacks=[{to_hit: 7, damage: 1d4+4, plus: [{damage: 3d6}]}]'"
    for options in (quick, listed):
        odds = nightwork(f"odds takedown {options} --target @captain --json").json
        assert odds["scramble"]["silence"] == "150943/99532800"


def test_options_change_a_named_creature():
    odds = nightwork("odds takedown --attacker @rogue --level 9 --target Guard --cr 4 --json").json
    assert (odds["subdue_dice"], odds["effective_cr"]) == ("14d6", "4")


def test_warnings_are_shown_beside_json():
    run = nightwork("odds choke --level 1 --target Guard --json")
    assert (run.json["allowed"], "Attacker: No AC was given" in run.err) == (True, True)


@pytest.mark.parametrize(
    ("options", "attacker", "target"),
    [
        ("--attacker party.json --pick bryn --target Guard", "Bryn", "Guard"),
        ("--attacker @rogue --target guards.json --pick tower", "Wren", "Tower"),
        ("--attacker party.json --target guards.json --pick Ash --pick Tower", "Ash", "Tower"),
        ("--target guards.json --pick Tower --attacker party.json --pick Ash", "Ash", "Tower"),
        ("--attacker party.json --target party.json --pick Bryn --pick Ash", "Bryn", "Ash"),
        ("--attacker @rogue --pick Wren --target guards.json --pick Gate", "Wren", "Gate"),
    ],
)
def test_pick(options, attacker, target):
    heading = nightwork(f"odds takedown {options}").out.splitlines()[0]
    assert (heading.split()[1], heading.split(" on ")[1].split()[0]) == (attacker, target)


@pytest.mark.parametrize(
    ("options", "faults"),
    [
        ("", ["--attacker: This is missing", "--target: This is missing"]),
        ("--attacker party.json --target guards.json", ["'Ash' or 'Bryn'", "'Gate' or 'Tower'"]),
        ("--attacker party.json --pick Brin --target Guard", ["Did you mean 'Bryn'"]),
        ("--attacker @rogue --target Guard --pick Gate", ["--pick: There is no file of several"]),
        (
            "--attacker gone.yaml --target Gaurd --hp x --alert calm "
            "--ability luck --boost table --rules no.yaml",
            ["--hp: 'x'", "gone.yaml", "'Guard'", "--alert", "--ability", "ROLL=BOOST", "no.yaml"],
        ),
        ("--level 99 --dex x --cr 1 --hp 5", ["level: '99'", "abilities.dex: 'x'", "needs its `ac`"]),
        ("--level 1 --attacker-set stelth=1 --attacker-set x --target Guard", ["stealth", "KEY=VALUE"]),
        ("--level 1 --attacker-set sneak_attack=999999d6 --target Guard", ["limit of 100 dice"]),
        ("--level 1 --attacker-set skills=x --attacker-set stealth=1 --target Guard", ["not both", "skills"]),
    ],
)
def test_every_fault_is_reported(options, faults):
    run = nightwork(f"odds takedown {options} --json")
    lines = run.err.splitlines()
    assert (run.status, run.out, len(lines)) == (2, "", len(faults)), run.err
    for fault in faults:
        assert any(fault in line for line in lines), run.err


def test_a_fault_in_a_file_names_its_line(tmp_path):
    (tmp_path / "bad.yaml").write_text("name: Bad\nlevel: high\n")
    assert "bad.yaml, line 2, level: 'high'" in nightwork("takedown --attacker bad.yaml --target Guard").err


def test_a_sweep_picks_from_the_files_that_hold_the_name(tmp_path):
    party, guards = tmp_path / "party.csv", tmp_path / "guards.csv"
    party.write_text("name,level\nWren,5\nAsh,4\nMoth,3\n")
    guards.write_text("name,cr,ac,hp\nGate,1,12,9\nYard,2,12,19\n")
    files = "--attacker", party, "--target", guards
    rows = nightwork("sweep --json --pick ash", *files).json
    assert [(row["attacker"], row["target"]) for row in rows[::4]] == [("Ash", "Gate"), ("Ash", "Yard")]
    run = nightwork("sweep --pick Wern", *files)
    assert (run.status, "Did you mean Wren?" in run.err) == (2, True)
