"""A heist told in Markdown, to read back or to paste into campaign notes. It holds the GM's secrets."""

from collections.abc import Iterable, Iterator, Sequence

from nightwork.heist.log import Entry
from nightwork.heist.state import Character, Guard, Heist
from nightwork.markdown import inert
from nightwork.rules.vocabulary import clock_text, duration_text
from nightwork.words import listed


def recap(heist: Heist, entries: Iterable[Entry]) -> str:
    """The outcome, the loot, everyone's fate, and all that happened with its dice."""
    sections = {
        "Loot": list(_loot(heist)),
        "The party": _table(
            ("Character", "Where", "Hit points"), [_character(heist, c) for c in heist.party.values()]
        ),
        "The guards": _table(("Guard", "Where", "Fate"), [_guard(heist, g) for g in heist.guards.values()]),
        "What happened": [line for entry in entries for line in _told(entry)],
    }
    parts = [f"# {inert(heist.site.name)}", _outcome(heist)]
    parts += (f"## {title}\n\n" + "\n".join(lines) for title, lines in sections.items() if lines)
    return "\n\n".join(parts) + "\n"


def fate(heist: Heist, guard: Guard) -> str:
    """`unconscious, bound and hidden`, or nothing for a guard who is up and suspects nothing."""
    marks = {
        guard.state: guard.state != "active",
        guard.awareness: guard.state == "active" and guard.awareness != "none",
        **dict.fromkeys(guard.conditions, True),
        "bound": guard.bound,
        "gagged": guard.gagged,
        "hidden": bool(guard.hiding),
        "found": "body_found" in guard.counted,
    }
    carried = [f"carried by {heist.party[guard.carried_by].label}"] if guard.carried_by else []
    return listed([*(mark for mark, holds in marks.items() if holds), *carried])


def _outcome(heist: Heist) -> str:
    site, bodies = heist.site, [guard for guard in heist.guards.values() if guard.is_down]
    states = ["tied up" if body.state == "active" else body.state for body in bodies]
    time, alert = duration_text(site.clock), f"**{site.alert.title()}**"
    down = listed(f"{states.count(s)} {s}" for s in ("dead", "unconscious", "tied up") if s in states)
    if site.ended:
        told = f"The party left after {time}, with the site at {alert}."
    else:
        told = f"The heist is {time} in, and the site is at {alert}."
    rules = listed(heist.rules.changes())
    return " ".join(
        [told, f"Guards down: {down or 'none'}.", *([f"House rules: {inert(rules)}."] if rules else [])]
    )


def _loot(heist: Heist) -> Iterator[str]:
    for zone in heist.zones.values():
        for loot in zone.loot:
            taken = f"taken by {loot.taken_by}{', and missed' if loot.missed else ''}"
            yield "- " + inert(f"{loot.name} ({zone.label}): {taken if loot.taken_by else 'not taken'}")


def _character(heist: Heist, who: Character) -> tuple[str, ...]:
    return who.label, heist.zones[who.zone].label, f"{who.hp} of {heist.stat_blocks[who.stat_block].hp}"


def _guard(heist: Heist, who: Guard) -> tuple[str, ...]:
    block = heist.stat_blocks[who.stat_block]
    name = who.label if who.label == block.name else f"{who.label} ({block.name})"
    wounds = f"{who.hp} of {block.hp} hp" if 0 < who.hp < block.hp else ""
    return name, heist.zones[who.zone].label, "; ".join(filter(None, (fate(heist, who), wounds))) or "on duty"


def _table(headings: Sequence[str], rows: Sequence[Sequence[str]]) -> list[str]:
    lines = [headings, ["---"] * len(headings), *(map(inert, row) for row in rows)]
    return [f"| {' | '.join(cells)} |" for cells in lines] if rows else []


def _told(entry: Entry) -> Iterator[str]:
    text = f"**{inert(entry.text)}**" if entry.kind == "alert" else inert(entry.text)
    narration = f" *{inert(entry.narration)}*" if entry.narration else ""
    yield f"- `{clock_text(entry.clock)}` {text}{narration}"
    yield from (f"  - {inert(str(detail))}" for detail in (*entry.steps, *entry.notes))
