"""Running the command as a user would, in this process or in one of its own."""

import io
import json
import os
import shlex
import subprocess
import sys
from contextlib import redirect_stderr, redirect_stdout
from pathlib import Path
from typing import NamedTuple
from unittest.mock import patch

from nightwork.cli.main import run

SAMPLES = Path(__file__).parents[1] / "samples"
COMMAND = (sys.executable, "-m", "nightwork")


class Run(NamedTuple):
    status: int
    out: str
    err: str

    @property
    def json(self):
        assert self.status == 0, self.err
        return json.loads(self.out)


class _Terminal(io.StringIO):
    def isatty(self):
        return True


def words(line):
    """`@rogue` stands for that sample file."""
    return [str(SAMPLES / f"{word[1:]}.yaml") if word[:1] == "@" else word for word in shlex.split(line)]


def nightwork(line, *more, piped="", typed=None):
    """`typed` is answered at a terminal, and `piped` without one. `more` arguments are taken as they are."""
    stream = io.StringIO if typed is None else _Terminal
    out, err = io.StringIO(), stream()
    with (
        patch.object(sys, "stdin", stream(typed or piped)),
        patch.multiple("nightwork.cli.output.out", _width=100, _color_system=None),
        patch.multiple("nightwork.cli.output.err", _width=100, _color_system=None),
        redirect_stdout(out),
        redirect_stderr(err),
    ):
        try:
            run([*words(line), *map(str, more)])
        except SystemExit as end:
            return Run(end.code, out.getvalue(), err.getvalue())
    raise AssertionError("the command did not exit")


def process(line, **environment):
    settings = {"PYTHONIOENCODING": "utf-8", **environment}
    inherited = {name: value for name, value in os.environ.items() if "COLOR" not in name}
    done = subprocess.run(
        [*COMMAND, *words(line)], env=inherited | settings, stdin=subprocess.DEVNULL, capture_output=True
    )
    encoding = settings["PYTHONIOENCODING"]
    return Run(done.returncode, done.stdout.decode(encoding), done.stderr.decode(encoding))
