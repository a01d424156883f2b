"""`python -m nightwork`, for when the command is not on the path."""

from nightwork.cli.main import run

run()
