"""Telling when two heists will play alike: they differ only in serial numbers and what players have seen."""

from collections.abc import Callable
from dataclasses import fields
from functools import cache
from itertools import chain
from operator import attrgetter
from typing import Any

from nightwork.heist import Heist
from nightwork.heist.state import TABLES, Activity, Proposal, Site, Thing, Timer
from nightwork.records import altered

_SERIAL = ("number", "things_made", "proposals_made", "guards_spotted")
_NO_BEARING = (*_SERIAL, "sighting", "explored", "waiting_until", "plan")
_THINGS = attrgetter(*(name for name, kind in TABLES.items() if issubclass(kind, Thing)))


@cache
def _essence_of(kind: Any) -> Callable[[Any], object]:
    ignored = (*_NO_BEARING, "id") if kind in (Activity, Proposal) else _NO_BEARING
    parts = [part for part in fields(kind) if part.name not in ignored]
    hashed = attrgetter(*(part.name for part in parts if part.hash is not False))
    if others := [part.name for part in parts if part.hash is False]:
        return lambda thing: (hashed(thing), *(repr(getattr(thing, name)) for name in others))
    return hashed


class Essences:
    """Numbers each thing by its essence. A command changes few things, so most are known by sight."""

    def __init__(self) -> None:
        self._numbers: dict[object, int] = {}
        self._by_identity: dict[int, int] = {}
        self._kept: list[Thing] = []  # so that no identity is used twice

    def of(self, heist: Heist) -> object:
        known = self._by_identity.get
        things = chain.from_iterable(map(dict.values, _THINGS(heist)))
        return _essence_of(Site)(heist.site), *[known(id(t)) or self._number(heist, t) for t in things]

    def _number(self, heist: Heist, thing: Thing) -> int:
        is_anonymous = isinstance(thing, Timer) and thing.kind == "activity"
        if isinstance(thing, Timer) and is_anonymous:
            thing = altered(thing, id="", subject=heist.activities[thing.subject].who[0])
        kind: type = type(thing)
        essence = kind, _essence_of(kind)(thing)
        number = self._numbers.setdefault(essence, len(self._numbers) + 1)
        if not is_anonymous:
            self._by_identity[id(thing)] = number
            self._kept.append(thing)
        return number
