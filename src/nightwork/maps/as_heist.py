"""From map files to a heist with their rooms and ways, and nobody in it yet."""

from collections.abc import Sequence
from dataclasses import replace
from pathlib import Path

from nightwork.dice.answers import Answers
from nightwork.errors import BadInput, Fault
from nightwork.heist import AddZone, Heist, SetWay
from nightwork.heist.commands.people import slug
from nightwork.heist.play import Play
from nightwork.maps.limits import MOST_BYTES
from nightwork.maps.plan import SitePlan
from nightwork.maps.reading import read_maps

_USUAL_DC = 15
"""Maps say that a door is locked or secret, but not how well."""


def load_maps(paths: Sequence[Path]) -> Heist:
    return heist_of(read_maps([(path.name, _content(path)) for path in paths]))


def heist_of(plan: SitePlan) -> Heist:
    play, ids = Play(Heist(), Answers()), list[str]()
    for room in plan.rooms:
        name = slug(room.label)
        ids.append(f"{name}-{len(ids)}" if name in play.heist.zones else name)
        AddZone(ids[-1], label=room.label, floor=room.floor, note=room.note, outline=room.outline).run(play)
    for way in plan.ways:
        lock, secret = (_USUAL_DC if has else None for has in (way.locked, way.secret))
        SetWay(ids[way.between[0]], ids[way.between[1]], kind=way.kind, lock=lock, secret=secret).run(play)
    return replace(
        play.heist, site=replace(play.heist.site, name=plan.name, start=ids[0], warnings=plan.warnings)
    )


def _content(path: Path) -> bytes:
    try:
        with path.open("rb") as file:
            return file.read(MOST_BYTES + 1)
    except OSError as error:
        raise BadInput(Fault(f"Cannot read this file: {error.strerror}.", str(path))) from error
