"""The full scenario from its first guard to Lockdown, and back, each command in a process of its own."""

import shlex

from nightwork.scenarios import FULL
from tests.cli.running import process


def test_from_the_first_guard_to_lockdown_and_back(tmp_path):
    save, accepted = shlex.quote(str(tmp_path / "night.heist")), []

    def heist(line):
        name, _, rest = line.partition(" ")
        return process(f"heist {name} {save} {rest} --json").json

    def wait_for(kind):
        """The party sneaks past whoever comes by meanwhile."""
        shown = heist("wait 1h --seed 1")
        while shown["pending"][0]["kind"] != kind:
            assert shown["pending"][0]["kind"] == "encounter"
            heist("sneak --rolls 18,18,18,18")
            shown = heist("wait 1h --seed 1")
        shown = heist(f"accept {shown['pending'][0]['id']}")
        accepted.append((kind, shown["clock"], shown["alert"]))

    start = heist(f"new --scenario {FULL}")
    heist("move landing")
    heist("sneak --rolls 18,18,18,18")
    heist("takedown --attacker Pim --target winch --rolls 20")
    heist("move sea-cave")
    wait_for("body_found")
    heist("wait 1m")
    heist("sneak --rolls 18,18,18,18")
    heist("wait 10m")
    heist("sneak --rolls 18,18,18,18")
    heist("takedown --attacker Orsolya --target tally --knockout --rolls 20")
    wait_for("missed_check_in")
    wait_for("wakes")
    end = heist("show")

    assert accepted == [
        ("body_found", 240, "searching"),
        ("missed_check_in", 1020, "searching"),
        ("wakes", 1326, "lockdown"),
    ]
    assert end["alert"] == "lockdown"
    assert "Lantern finds Winch" in heist("recap")["text"]
    blank = {"revision": None, "log": None, "undone": None, "redone": None}
    assert heist("undo --all") | blank == start | blank
    assert heist("redo --all") | blank == end | blank
