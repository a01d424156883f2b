from pathlib import Path
from zipfile import ZipFile

import pytest

from nightwork import heist as h
from nightwork.scenarios import load_scenario
from nightwork.store import HeistFile
from tests.cli.running import nightwork
from tests.sheets.sites import pages


@pytest.fixture(autouse=True)
def _in_a_folder(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)


def test_print_the_reference_or_a_scenario():
    assert nightwork("print -o r.pdf").out == "Wrote r.pdf.\n"
    assert len(pages(Path("r.pdf").read_bytes())) == 2
    assert nightwork("print @tollhouse -o t.pdf --paper Letter --only cards,heist").status == 0
    found = pages(Path("t.pdf").read_bytes())
    assert (found[0].startswith("Charactercards"), "thirdfloorboard" in found[1]) == (True, True)


def test_a_saved_heist_keeps_its_rules_unless_others_are_given():
    with HeistFile.create("night", load_scenario("tutorial")) as saved:
        saved.do(h.SetSite(alert="searching"))
    before = Path("night").read_bytes()
    nightwork("export markdown night")
    nightwork("export Markdown night --rules as-written -o plain.md")
    own, plain = (Path(name).read_text(encoding="utf-8") for name in ("nightwork-markdown.md", "plain.md"))
    assert ("☒ Searching" in own, "Leverage‡" in own, "Leverage‡" in plain) == (True, True, False)
    assert nightwork("print night -o night --overwrite").status == 2
    assert Path("night").read_bytes() == before


def test_exports():
    assert (nightwork("export foundry").status, nightwork("export roll20 tutorial").status) == (0, 0)
    with ZipFile("nightwork-foundry.zip") as archive:
        assert "takedown-macro.json" in archive.namelist()
    assert "Lookout" in Path("nightwork-roll20.txt").read_text(encoding="utf-8")


def test_no_file_is_replaced_unasked():
    Path("a.md").write_text("mine")
    run = nightwork("export markdown -o a.md")
    assert (run.status, "--overwrite" in run.err, Path("a.md").read_text()) == (2, True, "mine")
    assert nightwork("export markdown -o a.md --overwrite").status == 0
    assert Path("a.md").read_text(encoding="utf-8").startswith("# Takedowns")
    assert [path.name for path in Path().iterdir()] == ["a.md"]


@pytest.mark.parametrize(
    ("line", "why"),
    [
        ("export fundry", "Did you mean foundry?"),
        ("print nowhere.yaml -o a.pdf", "no such file"),
        ("print -o a.pdf --paper a5", "not a paper size"),
        ("print -o a.pdf --only cards", "need a scenario"),
        ("print -o no/folder.pdf", "Cannot write this file"),
        ("export roll20 -o . --overwrite", "Cannot write this file"),
    ],
)
def test_bad_input_leaves_nothing_behind(line, why):
    run = nightwork(line)
    assert (run.status, why in run.err, list(Path().iterdir())) == (2, True, [])


def test_a_missing_letter_is_remarked_on():
    Path("s.yaml").write_text("name: A\u0378", encoding="utf-8")
    assert "[U+0378]" in nightwork("print s.yaml -o s.pdf").err


def test_json_names_the_file():
    assert nightwork("print -o r.pdf --json").json == {"path": "r.pdf"}
    assert nightwork("export roll20 --json").json == {"path": "nightwork-roll20.txt"}
