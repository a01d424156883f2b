"""What differs on Windows and on older systems, as far as it can be played here."""

import errno
import sqlite3
import subprocess
import sys
from unittest.mock import Mock, patch

import pytest

from nightwork.cli import output
from nightwork.cli.main import load
from nightwork.scenarios import load_scenario, parse_scenario
from nightwork.store import HeistFile
from tests.cli.running import COMMAND, nightwork


@pytest.mark.parametrize(
    ("platform", "word", "typed"),
    [
        ("win32", r"C:\Games\night.heist", r"C:\Games\night.heist"),
        ("win32", r"C:\D&D\night.heist", r'"C:\D&D\night.heist"'),
        ("win32", "Pike's Ferry (2).heist", '"Pike\'s Ferry (2).heist"'),
        ("win32", "Pike's $5.heist", "'Pike''s $5.heist'"),
        ("darwin", "D&D night.heist", "'D&D night.heist'"),
    ],
)
def test_a_suggested_command_suits_the_shell(platform, word, typed):
    with patch.object(sys, "platform", platform):
        line = output.command_line(["show", word])
    assert line == f"show {typed}"


@pytest.mark.parametrize("encoding", ["cp1252", "cp437"])
def test_a_document_sent_to_a_file_keeps_every_letter(encoding, tmp_path, monkeypatch):
    HeistFile.create(save := tmp_path / "night.heist", parse_scenario("name: Łódź 衛兵", "")).close()
    monkeypatch.setenv("PYTHONIOENCODING", encoding)
    for command in ("recap", "save-scenario"):
        with (tmp_path / command).open("wb") as file:
            subprocess.run([*COMMAND, "heist", command, save], stdout=file, check=True)
    assert "Łódź 衛兵" in (tmp_path / "recap").read_text(encoding="utf-8")
    assert load_scenario(tmp_path / "save-scenario").site.name == "Łódź 衛兵"


def test_a_pipe_closed_on_windows_is_quiet():
    load("rules")
    closed = Mock(side_effect=OSError(errno.EINVAL, "Invalid argument"))
    with (
        patch.object(sys, "platform", "win32"),
        patch.object(output, "show_json", closed),
        patch("nightwork.cli.main._discard_output"),
    ):
        assert nightwork("rules --json") == (141, "", "")


@pytest.mark.parametrize("command", ["new", "show"])
def test_an_old_sqlite_is_named_and_no_file_is_called_damaged(command, tmp_path, monkeypatch):
    monkeypatch.setattr(sqlite3, "sqlite_version_info", (3, 36, 0))
    run = nightwork(f"heist {command}", tmp_path / "night.heist")
    assert (run.status, "needs SQLite 3.37" in run.err, list(tmp_path.iterdir())) == (2, True, [])
