"""A heist written back as a scenario."""

from typing import Any

from nightwork.files.writing import house_rules_data, short_creature_data, yaml_text
from nightwork.heist.commands.zones import entrance, label_for
from nightwork.heist.state import Character, Guard, Heist, Task, Zone
from nightwork.rules.alert import highest
from nightwork.rules.vocabulary import duration_text
from nightwork.words import fold


def scenario_text(heist: Heist) -> str:
    """A scenario that needs no other file, and loads as this site before any play.

    Until the clock has moved, the alert state and where each character stands count as part of the site.
    """
    site, begun = heist.site, heist.site.clock > 0
    start = entrance(heist) if heist.zones else None
    names = _stat_block_names(heist)
    timers = [
        {effect.label: duration_text(timer.due)}
        for timer in heist.timers.values()
        if timer.kind == "effect" and (effect := heist.effects[timer.subject]).is_plain_timer
    ]
    data = _given(
        name=site.name,
        note=site.note,
        alert=site.starting_alert if begun else highest(site.alert, site.starting_alert),
        show_alert=site.show_alert,
        start=start,
        route=list(site.route),
        timers=timers,
        rules=house_rules_data(heist.rules),
        party=[
            _character(who, names, None if begun or who.zone == start else who.zone)
            for who in heist.party.values()
        ],
        zones={zone.id: _zone(zone) for zone in heist.zones.values()},
        guards={guard.id: _guard(guard, names) for guard in heist.guards.values()},
        creatures={name: short_creature_data(heist.stat_blocks[key]) for key, name in names.items()},
    )
    return yaml_text(data)


def _given(**values: Any) -> dict[str, Any]:
    return {key: value for key, value in values.items() if value}


def _stat_block_names(heist: Heist) -> dict[str, str]:
    """For each stat block in use, a name that differs from the others in more than case."""
    names: dict[str, str] = {}
    taken: set[str] = set()
    for key in dict.fromkeys(who.stat_block for who in (*heist.party.values(), *heist.guards.values())):
        name = key
        while fold(name) in taken:
            name += "+"
        names[key] = name
        taken.add(fold(name))
    return names


def _zone(zone: Zone) -> dict[str, Any]:
    return _given(
        label=zone.label != label_for(zone.id) and zone.label,
        open=list(zone.open),
        doors=list(zone.doors),
        bell=zone.bell,
        tasks=[_task(task, zone) for task in zone.tasks],
        loot=[_given(name=loot.name, needs=loot.needs) for loot in zone.loot],
        note=zone.note,
    )


def _task(task: Task, zone: Zone) -> dict[str, Any]:
    return _given(
        name=task.name,
        time=duration_text(task.seconds),
        skill=task.skill,
        dc=task.skill and task.dc,
        noisy=task.skill and task.noisy,
        unlocks=task.unlocks in zone.open + zone.doors and task.unlocks,
    )


def _guard(guard: Guard, names: dict[str, str]) -> dict[str, Any]:
    return _given(
        creature=names[guard.stat_block],
        label=guard.label != label_for(guard.id) and guard.label,
        appears_as=guard.appears_as != Guard.appears_as and guard.appears_as,
        post=guard.post,
        patrol=[{stop.zone: duration_text(stop.seconds)} for stop in guard.patrol],
        check_in=guard.check_in and duration_text(guard.check_in),
        note=guard.note,
    )


def _character(who: Character, names: dict[str, str], zone: str | None) -> dict[str, Any]:
    return _given(creature=names[who.stat_block], label=who.label, zone=zone, note=who.note)
