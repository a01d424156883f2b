import re
import tomllib
from unittest.mock import patch

import pytest

from nightwork.errors import Refused
from nightwork.evening.open_heist import OpenHeist
from nightwork.heist import SetCharacter
from nightwork.heist.commands import BY_NAME
from nightwork.heist.state import COMMANDS
from nightwork.store import HeistFile
from nightwork.web.fields import Fields
from nightwork.web.forms import command_in, plain_form
from tests.cli.running import nightwork
from tests.docs.test_docs import DEVELOPERS, ROOT, blocks, text_of
from tests.heist.tollhouse import tollhouse

PAGE = DEVELOPERS / "architecture.md"


@pytest.fixture
def whistle():
    names = {"__name__": __name__}
    exec(blocks(PAGE, "python")[0], names)
    with patch.dict(BY_NAME, whistle=names["Whistle"]):
        yield names["Whistle"]
    del COMMANDS.members["Whistle"]


def test_the_whistle_takes_a_round_and_is_heard(whistle):
    table = tollhouse()
    table.do(whistle("Wren"))
    assert (table.clock, table.kinds) == (6, ["noise"])
    assert table.said("Wren's whistle")


def test_the_whistle_is_refused_like_any_action(whistle):
    table = tollhouse()
    table.do(SetCharacter("Wren", conditions=("stunned",)))
    with pytest.raises(Refused, match="no state to act"):
        table.do(whistle("Wren"))
    table.do(whistle("Wren", anyway=True))
    assert table.kinds == ["noise"]


def test_the_whistle_is_a_subcommand_and_a_form_and_can_be_saved(whistle, tmp_path):
    with HeistFile.create(tmp_path / "night.heist", tollhouse().heist) as file:
        assert command_in(whistle, Fields([("who", "wren")]), OpenHeist(file)) == whistle("wren")
        assert [control.widget for control in plain_form(file.heist, whistle)] == ["select"]
    assert nightwork("heist plan", file.path, "whistle Wren", "--json").json["plan"] == ["Wren whistles"]
    assert nightwork("heist whistle", file.path, "Wren", "--json").json["clock"] == 6


def test_the_layers_are_those_that_are_checked():
    contract = tomllib.loads(text_of(ROOT / "pyproject.toml"))["tool"]["importlinter"]["contracts"][0]
    section = text_of(PAGE).split("## Layers")[1].split("\n## ")[0]
    documented = " ".join(re.findall(r"^\| (`.*?) \|", section, re.MULTILINE))
    assert re.findall(r"\w+", documented) == re.findall(r"\w+", " ".join(contract["layers"]))


def test_the_files_named_exist():
    named = re.findall(r"`([\w/]+\.(?:py|js|toml))`", text_of(PAGE))
    assert len(named) > 10
    assert [name for name in named if not any((ROOT / "src" / "nightwork").rglob(name))] == []
