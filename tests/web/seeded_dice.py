"""The `nightwork` command, whose secret rolls are the same on every run."""

from functools import partial
from random import Random

from nightwork.cli.main import run
from nightwork.dice import answers

answers.Random = partial(Random, 0)

if __name__ == "__main__":  # a forecast's own process imports this file again
    run()
