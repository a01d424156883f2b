"""Building a site, before play or during it: zones, guards and the party."""

import re
from dataclasses import dataclass, replace
from itertools import count

from nightwork.errors import BadInput
from nightwork.heist.commands.base import Command, in_range
from nightwork.heist.consequences import activities, effects, guards, proposals
from nightwork.heist.play import Play
from nightwork.heist.site import lookup
from nightwork.heist.state import Character, Guard, Heist, Loot, Stop, Task, Zone
from nightwork.rules.creature import Creature
from nightwork.rules.vocabulary import LONGEST_TIME, SKILLS
from nightwork.words import fold, one_of, quoted

MOST_STOPS = 100
MOST_IN_A_ZONE = 100
FIRST_ZONE = "scene"


def slug(label: str) -> str:
    """`Great Hall` as an id: `great-hall`."""
    return re.sub(r"[\W_]+", "-", label.casefold()).strip("-")[:60] or "x"


def label_for(name: str) -> str:
    """An id such as `great-hall` as a label. A name that has capitals of its own is kept."""
    return re.sub(r"[-_]+", " ", name).strip().capitalize() or name if name.islower() else name


class Roster:
    """The ids and labels in use. A scenario keeps one for all its people, so that a big one loads quickly."""

    def __init__(self, heist: Heist) -> None:
        self._ids = {fold(who): 1 for who in (*heist.party, *heist.guards, *heist.site.retired)}
        self._labels = {fold(who.label): 1 for who in (*heist.party.values(), *heist.guards.values())}

    def enrol(self, wanted_id: str | None, wanted_label: str) -> tuple[str, str]:
        """An id that has never been used, and a label that tells it from its twins."""
        if wanted_id and fold(wanted_id) in self._ids:
            raise BadInput(f"{quoted(wanted_id)} is taken, and an id is never used twice. Choose another.")
        # Either finds a person, so one's id is never made another's label.
        ids = (_numbered(wanted_id or slug(wanted_label), self._ids, "-") for _ in count())
        who = next(name for name in ids if wanted_id or fold(name) not in self._labels)
        labels = (_numbered(wanted_label, self._labels, " ") for _ in count())
        return who, next(name for name in labels if fold(name) == fold(who) or fold(name) not in self._ids)


def _numbered(stem: str, taken: dict[str, int], joint: str) -> str:
    """Take a free name. `taken` holds, for each name, the last number given to a twin of it."""
    name = stem
    while fold(name) in taken:
        taken[fold(stem)] += 1
        name = f"{stem}{joint}{taken[fold(stem)]}"
    taken[fold(name)] = 1
    return name


def file_stat_block(play: Play, creature: Creature) -> str:
    """Twins share one stat block."""
    blocks = play.heist.stat_blocks
    keys = (creature.name if n == 1 else f"{creature.name} {n}" for n in count(1))
    return next(key for key in keys if blocks.setdefault(key, creature) == creature)


def entrance(heist: Heist) -> str:
    """Where the party comes in, on a site that has zones."""
    return heist.site.start or next(iter(heist.zones))


def _starting_zone(play: Play, name: str | None) -> str:
    """The zone named, or the party's. A first takedown needs no map, so one is made if there is none."""
    heist = play.heist
    if name:
        return lookup.zone(heist, name).id
    if not heist.zones:
        AddZone(FIRST_ZONE).run(play)
    return next((character.zone for character in heist.party.values()), entrance(heist))


def checked_patrol(heist: Heist, patrol: tuple[Stop, ...]) -> tuple[Stop, ...]:
    in_range(len(patrol), 0, MOST_STOPS, "a patrol's stops")
    return tuple(
        Stop(lookup.zone(heist, stop.zone).id, in_range(stop.seconds, 1, LONGEST_TIME, "a stop's seconds"))
        for stop in patrol
    )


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
    in_range(task.dc, 1, 50, "a DC")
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


@dataclass(frozen=True)
class AddGuard(Command):
    """Add a guard with a `post` or a `patrol`. With neither, it is posted where the party is."""

    creature: Creature
    id: str | None = None
    label: str | None = None
    post: str | None = None
    patrol: tuple[Stop, ...] = ()
    check_in: int | None = None
    appears_as: str = "Guard"
    note: str = ""

    def run(self, play: Play, roster: Roster | None = None) -> None:
        heist = play.heist
        if self.post and self.patrol:
            raise BadInput("A guard has a post or a patrol, not both.")
        patrol = checked_patrol(heist, self.patrol)
        zone = patrol[0].zone if patrol else _starting_zone(play, self.post)
        who, label = (roster or Roster(heist)).enrol(
            self.id, self.label or (label_for(self.id) if self.id else self.creature.name)
        )
        guard = Guard(
            id=who,
            label=label,
            stat_block=file_stat_block(play, self.creature),
            zone=zone,
            hp=self.creature.hp,
            wakes_with=self.creature.wakes_with(self.creature.hp),
            post=None if patrol else zone,
            patrol=patrol,
            patrol_began=heist.site.clock,
            check_in=in_range(self.check_in or 0, 0, LONGEST_TIME, "a check-in's seconds") or None,
            appears_as=self.appears_as,
            note=self.note,
        )
        play.log("edit", f"{guards.where(heist, play.add(guard))} is added.")


@dataclass(frozen=True)
class AddCharacter(Command):
    """Add a character to the party, unnoticed."""

    creature: Creature
    zone: str | None = None
    note: str = ""
    label: str | None = None

    def run(self, play: Play, roster: Roster | None = None) -> None:
        zone = _starting_zone(play, self.zone)
        who, label = (roster or Roster(play.heist)).enrol(None, self.label or self.creature.name)
        block = file_stat_block(play, self.creature)
        play.add(
            Character(id=who, label=label, stat_block=block, zone=zone, hp=self.creature.hp, note=self.note)
        )
        play.log("edit", f"{label} joins the party.")


@dataclass(frozen=True)
class Remove(Command):
    """Take a guard or a character out of the heist."""

    who: str

    def run(self, play: Play) -> None:
        who = lookup.person(play.heist, self.who)
        remove_person(play, who)
        play.log("edit", f"{who.label} is removed.")


def remove_person(play: Play, who: Guard | Character) -> None:
    """And every mention of them."""
    heist = play.heist

    def without(ids: tuple[str, ...]) -> tuple[str, ...]:
        return tuple(one for one in ids if one != who.id)

    activities.abandon(play, who.id)
    for activity in list(heist.activities.values()):
        if any(chore not in ("walk", "task") and subject == who.id for chore, subject in activity.errands):
            activities.end(play, activity)
    for effect in [effect for effect in heist.effects.values() if who.id in effect.who]:
        effects.lift(play, effect, who.id)
    for hold in [hold for hold in heist.holds.values() if who.id in (hold.id, hold.attacker)]:
        play.remove(hold)
    for timer in [
        t for t in heist.timers.values() if t.subject == who.id and t.kind not in ("activity", "effect")
    ]:
        play.remove(timer)
    play.causes[:] = [
        cause for cause in play.causes if who.id not in cause.guards + cause.aware + cause.bodies
    ]
    play.assaults[:] = [
        assault for assault in play.assaults if who.id not in (assault.attacker, assault.target)
    ]
    proposals.leave_meetings(play, [who.id])
    for proposal in list(heist.proposals.values()):
        if proposal.kind in ("wakes", "missed_check_in") and who.id in proposal.guards:
            play.remove(proposal)
        else:
            left = {name: without(getattr(proposal, name)) for name in ("guards", "aware", "bodies")}
            play.change(proposal, **left, can_run=proposal.can_run and bool(left["guards"]))
    play.remove(who)
    play.change_site(retired=(*heist.site.retired, who.id))
