"""Writes a save of today's format, and its shape: `python -m scripts.write_format_sample`.

Once a format has been released, its sample must never change. Raise `FORMAT` first, and this adds another.
"""

import json
import sys
from dataclasses import is_dataclass
from pathlib import Path
from random import Random
from typing import Any, Literal, get_args, get_origin

from nightwork import Answers, Boost, house_rules
from nightwork import heist as h
from nightwork.dice.expression import Dice
from nightwork.heist.log import Entry
from nightwork.store import FORMAT, HeistFile
from nightwork.store.codec import COMMANDS, fields_of
from nightwork.store.database import SCHEMA
from nightwork.store.rows import Change
from tests.heist.tollhouse import WATCHMAN, tollhouse

SAMPLES = Path(__file__).parents[1] / "tests" / "store" / "formats"


def shape() -> dict[str, Any]:
    """The tables, and the name and type of every field that can be stored."""
    records: dict[str, dict[str, str]] = {}

    def described(kind: Any) -> str:
        if get_origin(kind) is Literal:
            return " or ".join(sorted(get_args(kind)))
        if inner := [described(one) for one in get_args(kind) if one is not ...]:
            is_choice = type(None) in get_args(kind)
            return " or ".join(inner) if is_choice else f"{get_origin(kind).__name__} of {', '.join(inner)}"
        name = f"command {kind.__name__}" if kind in COMMANDS.values() else str(kind.__name__)
        if (is_dataclass(kind) or hasattr(kind, "_fields")) and kind is not Dice:
            records[name] = {field: described(hint) for field, hint in fields_of(kind).items()}
        return name

    for kind in (h.Heist, Entry, Change, *COMMANDS.values()):
        described(kind)
    return {"tables": " ".join(SCHEMA.split()), "records": records}


def play(file: HeistFile) -> None:
    """An evening that leaves something in every table, and commands that are done, undone and replaced."""

    def do(command: h.Command, rolls: str = "", pause: bool = False) -> None:
        file.do(command, Answers(rolls, digital="none", random=Random(0)), pause=pause)

    lock = h.Task(name="lock", seconds=600, skill="sleight_of_hand", noisy=True, unlocks="office")
    do(h.SetRules(house_rules({"walk_time": "20s"})))
    do(h.SetZone("hall", bell=True, tasks=(lock,), loot=(h.Loot(name="vase", needs="lock"),)))
    do(h.TakeDown("wren", "gate"), "20")
    file.undo()
    do(h.TakeDown("wren", "gate", knockout=True), "19")
    do(h.Stash("gate", stealth=18))
    do(h.AddEffect("Pass without Trace", ("wren", "brannoch")))
    do(h.Move("hall", ("wren",)))
    do(h.Sneak(), "15")
    do(h.AddGuard(WATCHMAN, "søren", post="yard", note="Owes “the barge” 5 gp."))
    do(h.Together((h.DoTask("lock", "wren"), h.StartChoke("brannoch", "søren", rounds=0))), "12 18")
    do(h.Together((h.TakeDown("wren", "rounds", boosts={"silence": Boost.parse("+1d4")}),)), "1", pause=True)
    do(h.MakeNoise("hall", "shout"))
    do(h.Accept())
    file.undo()


if __name__ == "__main__":
    path = SAMPLES / f"{FORMAT}.heist"
    if path.exists() and sys.argv[1:] != ["--unreleased"]:
        sys.exit(
            f"Format {FORMAT} has its sample. Raise FORMAT or, if it was never released, add --unreleased."
        )
    path.unlink(missing_ok=True)
    with HeistFile.create(path, tollhouse().heist) as sample:
        play(sample)
    text = json.dumps(shape(), indent=1, sort_keys=True)
    path.with_suffix(".json").write_text(f"{text}\n", encoding="utf-8", newline="\n")
