"""What the docs show of a heist is what happens."""

import doctest
import re

import pytest

from tests.cli.running import nightwork
from tests.docs.test_docs import DEVELOPERS, REFERENCE, blocks, text_of
from tests.store.others import sql

PAGE = REFERENCE / "commands.md"


@pytest.fixture(autouse=True)
def _elsewhere(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)


def test_the_evening():
    for transcript in blocks(PAGE, "console")[1].split("$ nightwork ")[1:]:
        command, shown = transcript.split("\n", 1)
        run = nightwork(command)
        assert run.status == 0, run.err
        assert doctest.OutputChecker().check_output(shown, run.out, doctest.ELLIPSIS), run.out
    assert sql("night.heist", blocks(DEVELOPERS / "architecture.md", "sql")[0])[0][2] == '["14"]'
    nightwork("heist undo night.heist 2")
    assert nightwork(blocks(PAGE, "sh")[0].removeprefix("nightwork ")).status == 0


def test_every_json_key_is_documented():
    nightwork("heist new night.heist --scenario villa")
    shown = nightwork("heist effect night.heist sleep --who cook --json").json
    lists = [value for value in shown.values() if isinstance(value, list)]
    keys = {*shown, *(key for things in lists for thing in things for key in thing)}
    assert (
        keys - set(re.findall(r"`(\w+)`", text_of(DEVELOPERS / "python.md").partition("### Of a heist")[2]))
        == set()
    )
