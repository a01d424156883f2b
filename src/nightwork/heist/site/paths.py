"""The quickest ways through a site."""

from collections.abc import Callable, Iterable
from functools import lru_cache
from heapq import heappop, heappush
from itertools import count
from operator import attrgetter
from typing import NamedTuple

from nightwork.heist.state import Heist, Way

_A_CLIMB = 10**7
"""Nobody climbs or swims who can walk round."""
_OF_A_ZONE, _OF_A_WAY = attrgetter("id", "open", "doors"), attrgetter("between", "secret", "time", "check")
_Zones = tuple[tuple[str, tuple[str, ...], tuple[str, ...]], ...]
_Ways = tuple[tuple[tuple[str, ...], int | None, int | None, object], ...]


class Hop(NamedTuple):
    """How a zone is reached from where a search began."""

    before: str
    links: int


def way_id(one: str, other: str) -> str:
    return "\n".join(sorted((one, other)))  # no name holds a line break


def way_between(heist: Heist, one: str, other: str) -> Way:
    return heist.ways.get(way_id(one, other)) or _plain_way(one, other)


@lru_cache(maxsize=4096)
def _plain_way(one: str, other: str) -> Way:
    return Way(id=way_id(one, other), between=(one, other))


def search(start: str, onward: Callable[[str], Iterable[tuple[str, int]]]) -> dict[str, Hop]:
    """Each zone that can be reached, nearest first. Of two ways that cost the same, the first is taken."""
    found: dict[str, Hop] = {}
    order = count()
    frontier = [(0, next(order), start, Hop(start, 0))]
    while frontier:
        cost, _, here, hop = heappop(frontier)
        if here not in found:
            found[here] = hop
            for there, more in onward(here):
                if there not in found:
                    heappush(frontier, (cost + more, next(order), there, Hop(here, hop.links + 1)))
    return found


def cost_of(seconds: int | None, has_check: bool, walk_time: int) -> int:
    return max(1, walk_time if seconds is None else seconds) + _A_CLIMB * has_check


class Paths:
    """As guards know the site: they have keys, and use no secret way. Each answer is worked out once."""

    def __init__(self, zones: _Zones, ways: _Ways, walk_time: int) -> None:
        self._links: dict[str, dict[str, tuple[int | None, bool]]] = {
            zone: dict.fromkeys((*open_links, *doors), (None, False)) for zone, open_links, doors in zones
        }
        for ends, secret, time, check in ways:
            for here, there in (ends, ends[::-1]):
                if secret:
                    self._links.get(here, {}).pop(there, None)
                elif there in self._links.get(here, ()):
                    self._links[here][there] = time, bool(check)
        self._walk_time = walk_time
        self._around: dict[str, dict[str, Hop]] = {}

    @staticmethod
    def of(heist: Heist) -> "Paths":
        zones, ways = map(_OF_A_ZONE, heist.zones.values()), map(_OF_A_WAY, heist.ways.values())
        return _paths(tuple(zones), tuple(ways), heist.rules.walk_time)

    def around(self, zone: str) -> dict[str, Hop]:
        """Every zone that can be reached from this one, nearest first."""
        if zone not in self._around:
            self._around[zone] = search(
                zone,
                lambda here: ((to, cost_of(*way, self._walk_time)) for to, way in self._links[here].items()),
            )
        return self._around[zone]

    def step(self, here: str, goal: str, pace: int) -> tuple[str, int]:
        """The next zone towards a goal, and the seconds to it. Where no way leads, the GM's word will do."""
        there = hop.before if (hop := self.around(goal).get(here)) else goal
        own = self._links[here].get(there, (None, False))[0]
        return there, pace if own is None else own

    def route(self, here: str, goal: str) -> tuple[str, ...]:
        """Every zone on the way, with both ends."""
        zones = [here]
        while zones[-1] != goal:
            zones.append(self.step(zones[-1], goal, 0)[0])
        return tuple(zones)

    def seconds(self, here: str, goal: str, pace: int) -> int:
        total = 0
        while here != goal:
            here, seconds = self.step(here, goal, pace)
            total += seconds
        return total


_paths = lru_cache(maxsize=4)(Paths)
