"""Building a site's zones, before play or during it: their links, tasks and loot."""

import re
from dataclasses import dataclass, replace

from nightwork.errors import BadInput
from nightwork.heist.commands.base import Command, in_range
from nightwork.heist.consequences import effects
from nightwork.heist.play import Play
from nightwork.heist.site import lookup
from nightwork.heist.state import Heist, Loot, Task, Zone
from nightwork.rules.vocabulary import HIGHEST_DC, LONGEST_TIME, SKILLS
from nightwork.words import fold, one_of, quoted

MOST_IN_A_ZONE = 100


def label_for(name: str) -> str:
    """An id such as `great-hall` as a label. A name that has capitals of its own is kept."""
    return re.sub(r"[-_]+", " ", name).strip().capitalize() or name if name.islower() else name


def entrance(heist: Heist) -> str:
    """Where the party comes in, on a site that has zones."""
    return heist.site.start or next(iter(heist.zones))


@dataclass(frozen=True)
class SetZone(Command):
    """Change a zone. What is None stays; a list replaces the old one, and a link holds both ways."""

    zone: str
    label: str | None = None
    open: tuple[str, ...] | None = None
    doors: tuple[str, ...] | None = None
    bell: bool | None = None
    tasks: tuple[Task, ...] | None = None
    loot: tuple[Loot, ...] | None = None
    note: str | None = None

    def run(self, play: Play) -> None:
        play.log("edit", f"{self._apply(play, lookup.zone(play.heist, self.zone)).label} is changed.")

    def _apply(self, play: Play, zone: Zone) -> Zone:
        heist = play.heist
        given = {"label": self.label or None, "bell": self.bell, "note": self.note}
        zone = play.change(zone, **{name: value for name, value in given.items() if value is not None})
        opens, doors = (
            [lookup.zone(heist, name).id for name in names or ()] for names in (self.open, self.doors)
        )
        if zone.id in opens + doors or set(opens) & set(doors):
            raise BadInput(f"{zone.label} cannot lead to itself, or to one zone both openly and by a door.")
        kept_open = [other for other in zone.open if self.open is None and other not in doors]
        kept_doors = [other for other in zone.doors if self.doors is None and other not in opens]
        _link(play, zone, opens + kept_open, doors + kept_doors)
        tasks = zone.tasks if self.tasks is None else tuple(_checked_task(heist, task) for task in self.tasks)
        names = [task.name for task in tasks]
        loot = tuple(
            replace(item, needs=item.needs and one_of(item.needs, names, f"a task in {zone.label}"))
            for item in (zone.loot if self.loot is None else self.loot)
        )
        for what, items in (("tasks", tasks), ("loot", loot)):
            in_range(len(items), 0, MOST_IN_A_ZONE, f"a zone's {what}")
            if len({fold(item.name) for item in items}) < len(items):
                raise BadInput(f"The {what} in {zone.label} need different names.")
        return play.change(zone, tasks=tasks, loot=loot)


@dataclass(frozen=True)
class AddZone(SetZone):
    """Add a zone."""

    def run(self, play: Play) -> None:
        if not self.zone.strip() or fold(self.zone) in map(fold, play.heist.zones):
            raise BadInput(f"{quoted(self.zone)} cannot be a new zone's name: it is empty, or taken.")
        zone = play.add(Zone(id=self.zone, label=label_for(self.zone)))
        play.log("edit", f"{self._apply(play, zone).label} is added.")


def _link(play: Play, zone: Zone, opens: list[str], doors: list[str]) -> None:
    for name in dict.fromkeys((*zone.open, *zone.doors, *opens, *doors)):
        other = play.heist.zones[name]
        play.change(
            other,
            open=_with(other.open, zone.id, name in opens),
            doors=_with(other.doors, zone.id, name in doors),
        )
    play.change(zone, open=tuple(dict.fromkeys(opens)), doors=tuple(dict.fromkeys(doors)))


def _with(links: tuple[str, ...], zone: str, linked: bool) -> tuple[str, ...]:
    return tuple(dict.fromkeys((*links, zone))) if linked else tuple(link for link in links if link != zone)


def _checked_task(heist: Heist, task: Task) -> Task:
    in_range(task.seconds, 0, LONGEST_TIME, "a task's seconds")
    in_range(task.dc, 1, HIGHEST_DC, "a DC")
    skill = task.skill and one_of(task.skill, SKILLS, "a skill")
    return replace(task, skill=skill, unlocks=task.unlocks and lookup.zone(heist, task.unlocks).id)


@dataclass(frozen=True)
class RemoveZone(Command):
    """Remove a zone that nobody is in, posted to or walking through."""

    zone: str

    def run(self, play: Play) -> None:
        heist = play.heist
        zone = lookup.zone(heist, self.zone)
        users = [who.id for who in heist.party.values() if who.zone == zone.id]
        users += [
            g.id for g in heist.guards.values() if zone.id in (g.zone, g.post, *(s.zone for s in g.patrol))
        ]
        users += [timer.subject for timer in heist.timers.values() if timer.zone == zone.id]
        users += [who for a in heist.activities.values() if ("walk", zone.id) in a.errands for who in a.who]
        if users:
            raise BadInput(f"{zone.label} is still used by {lookup.labels(heist, dict.fromkeys(users))}.")
        if heist.site.fight and heist.site.fight.zone == zone.id:
            raise BadInput(f"There is a fight in {zone.label}.")
        if about := next((p for p in play.unsettled if p.zone == zone.id), None):
            raise BadInput(f"Decide this first: {about.text}")
        _link(play, zone, [], [])
        for effect in [effect for effect in heist.effects.values() if effect.zone == zone.id]:
            effects.lift(play, effect)
        for other in [z for z in heist.zones.values() if any(task.unlocks == zone.id for task in z.tasks)]:
            play.change(
                other,
                tasks=tuple(replace(t, unlocks=None) if t.unlocks == zone.id else t for t in other.tasks),
            )
        play.remove(zone)
        play.change_site(
            start=None if heist.site.start == zone.id else heist.site.start,
            route=tuple(other for other in heist.site.route if other != zone.id),
        )
        play.log("edit", f"{zone.label} is removed.")
