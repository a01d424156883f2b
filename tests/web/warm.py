"""The `nightwork` command with all its slow beginnings done, for servers to be forked from."""

import os
import sys

import nightwork.cli.serve  # noqa: F401
from nightwork import bestiary
from nightwork.cli.main import run
from nightwork.files.text import decode
from nightwork.web.rendering import templates

for name in templates.list_templates():
    templates.get_template(name)
bestiary.find("Guard")
decode(b"name: Wren", "")


def run_into(pipe, arguments):
    sys.stdout = os.fdopen(pipe.fileno(), "w", closefd=False)
    run(arguments)
