"""The GM's map: all that is drawn on the plan, for the heist as it is or as it will be."""

from collections.abc import Iterator
from dataclasses import dataclass
from functools import cached_property
from typing import Literal, NamedTuple

from nightwork.floorplan import FloorPlan, Opening, floor_plan
from nightwork.geometry import Box, Outline
from nightwork.heist import Heist, facts
from nightwork.heist.consequences import activities
from nightwork.heist.site import layout, patrols, senses
from nightwork.heist.site.paths import Paths, way_between
from nightwork.heist.state import Character, Guard, Way, Zone
from nightwork.web.views.canvas import Canvas, canvas_of
from nightwork.web.views.places import Place
from nightwork.web.views.tokens import Token, token

MOST_TOKENS = 12
"""In one room. Its card lists them all."""


_Walk = Literal["round", "rounds", "heading", "walk"]


class Door(NamedTuple):
    opening: Opening
    way: Way
    kind: Literal["open", "door", "stairs"]
    marks: list[str]
    """Of `locked`, `secret` and `climb`."""
    at: Box
    told: str


class Trail(NamedTuple):
    level: int
    points: Outline
    kind: _Walk


@dataclass(frozen=True)
class SiteMap:
    heist: Heist
    places: dict[str, Place]
    guard: Guard | None = None
    """The one that is picked, whose round is drawn."""
    zone: Zone | None = None
    """The one that is picked, whose noises are shown."""

    @cached_property
    def plan(self) -> FloorPlan:
        return floor_plan(self.heist)

    @cached_property
    def canvas(self) -> Canvas:
        return canvas_of(self.plan)

    @cached_property
    def doors(self) -> dict[int, list[Door]]:
        """By level."""
        return {one.level: [self._door(one.level, gap) for gap in one.openings] for one in self.plan.storeys}

    @cached_property
    def hearing(self) -> dict[str, layout.Loudness]:
        """The quietest noise in the picked zone that each zone would hear."""
        louder_first: tuple[layout.Loudness, ...] = "shout", "scuffle"
        if not self.zone:
            return {}
        return {
            to: noise for noise in louder_first for to in layout.carries_to(self.heist, self.zone.id, noise)
        }

    @cached_property
    def traps(self) -> set[str]:
        return {event.enter for event in self.heist.events.values() if event.enter and not event.done}

    @cached_property
    def stops(self) -> dict[str, int]:
        """In how many seconds the picked guard next comes into each zone of its round."""
        guard, now = self.guard, self.heist.site.clock
        coming = patrols.arrivals(guard, now) if guard and patrols.is_walking(guard) else ()
        return {zone: time - now for time, zone in reversed(list(coming))}

    def tokens(self, place: Place) -> list[Token]:
        shown: list[Character | Guard] = [*place.party, *place.guards[:MOST_TOKENS]]
        return [token(self.heist, who) for who in shown]

    def trails(self, *, every_round: bool) -> Iterator[Trail]:
        for kind, zones in self._walks(every_round):
            for level, lines in self.plan.trail(zones).items():
                yield from (Trail(level, line, kind) for line in lines)

    def _walks(self, every_round: bool) -> set[tuple[_Walk, tuple[str, ...]]]:
        heist, paths = self.heist, None
        walks: set[tuple[_Walk, tuple[str, ...]]] = set()
        for guard in senses.on_site(heist):
            is_picked = bool(self.guard and guard.id == self.guard.id)
            if guard.patrol and (every_round or is_picked):
                stops = (stop.zone for stop in (*guard.patrol, guard.patrol[0]))
                walks.add(("round" if is_picked else "rounds", tuple(stops)))
            if guard.orders and senses.is_watching(heist, guard):
                paths = paths or Paths.of(heist)
                walks.add(("heading", paths.route(guard.zone, guard.orders.zones[0])))
        for walk in activities.walking(heist):
            ahead = (errand.subject for errand in walk.errands)
            walks.add(("walk", (heist.party[walk.who[0]].zone, *ahead)))
        return walks

    def _door(self, level: int, opening: Opening) -> Door:
        heist, is_stairs = self.heist, opening.to_level is not None
        here, there = sorted(opening.between, key=lambda zone: 0 if is_stairs else heist.zones[zone].number)
        way = way_between(heist, here, there)
        marks = {"locked": layout.is_locked(heist, way), "secret": way.is_hidden, "climb": way.check}
        told = facts.of_way(heist, here, there) if any(marks.values()) else []
        return Door(
            opening,
            way,
            "stairs" if is_stairs else "open" if there in heist.zones[here].open else "door",
            [mark for mark, holds in marks.items() if holds],
            self.canvas.between(level, opening.ends),
            ", ".join((f"{heist.zones[here].label} to {heist.zones[there].label}", *told)),
        )
