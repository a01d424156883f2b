"""Choke odds against icepool, and a whole `nightwork odds` process against a bare Typer command."""

import subprocess
import sys
from collections.abc import Callable, Iterator
from fractions import Fraction
from functools import cache, partial
from pathlib import Path

import nightwork
from benchmarks import icepool_odds, made_up
from benchmarks.measure import Figure, best_times, peak_megabytes, versus

PAIRS = 300
WITH_FEATURES = ", with features and conditions"

_PACKAGE = Path(nightwork.__file__).parent
_NIGHTWORK = "from nightwork.cli.main import run; run()"
_BARE = """
import typer
from rich.console import Console
from rich.table import Table

def odds() -> None:
    table = Table("Target", "Chance")
    table.add_row("Guard", "50%")
    Console().print(table)

typer.run(odds)
"""


def forget() -> None:
    """Empty every cache in Nightwork, so that each timing starts cold."""
    for clear in _caches(len(sys.modules)):
        clear()


@cache
def _caches(modules_loaded: int) -> list[Callable[[], None]]:
    """Looking for them takes a fifth as long as some of what is timed, so it is only done after an import."""
    modules = [module for name, module in sys.modules.items() if name.startswith("nightwork.")]
    values = [value for module in modules for value in vars(module).values() if not isinstance(value, type)]
    return [*{id(value): value.cache_clear for value in values if hasattr(value, "cache_clear")}.values()]


def figures() -> Iterator[Figure]:
    yield from (_chokes(features) for features in (False, True))
    yield from _processes()


def _chokes(features: bool) -> Figure:
    pairs = list(zip(*made_up.sides(PAIRS, PAIRS, features=features), strict=True))
    creatures = [(made_up.creature(attacker), made_up.creature(target)) for attacker, target in pairs]

    def ours() -> list[Fraction | None]:
        forget()
        return [nightwork.choke_odds(*pair, tactic="escape").knockout for pair in creatures]

    def theirs() -> list[Fraction]:
        icepool_odds.forget()
        return [icepool_odds.choke(*pair) for pair in pairs]

    assert ours() == theirs(), "Nightwork and icepool disagree"
    slow, quick = best_times(theirs, ours)
    what = f"Choke odds for {PAIRS} pairs{WITH_FEATURES * features}: icepool's time over ours"
    return Figure(what, slow / quick, at_least=15, detail=versus(slow, quick))


def _processes() -> Iterator[Figure]:
    bare = [sys.executable, "-c", _BARE]
    pair = ["--attacker", str(_PACKAGE / "examples" / "vesper.yaml"), "--target", "Guard"]
    commands = {
        " ".join(words): [sys.executable, "-c", _NIGHTWORK, "odds", *words, *pair]
        for words in (["takedown"], ["choke", "--garrote", "soft"])
    }
    run = partial(subprocess.run, check=True, stdout=subprocess.DEVNULL)
    floor, *times = best_times(*(partial(run, command) for command in (bare, *commands.values())), rounds=15)
    for (name, command), time in zip(commands.items(), times, strict=True):
        what = f"`nightwork odds {name}`"
        detail = versus(time, floor)
        yield Figure(f"{what}, over a bare Typer and Rich command", time / floor, at_most=1.5, detail=detail)
        yield Figure(f"{what}, peak memory", peak_megabytes(command), "MB", at_most=100)
