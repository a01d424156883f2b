"""Where each patrol is, and what falls due, through the next hour."""

from collections import defaultdict
from collections.abc import Iterator, Sequence
from heapq import nsmallest

from nightwork.heist import outlook
from nightwork.heist.consequences import upkeep
from nightwork.heist.site import patrols, senses
from nightwork.heist.state import Guard, Heist
from nightwork.rules.vocabulary import clock_text
from nightwork.sheets.blocks import Block, Cell, Prose, Strong, Table

SPAN = 3600
MOST_ROWS = 60
MOST_COLUMNS = 6


def timers(heist: Heist) -> list[tuple[int, str]]:
    return [(coming.at, coming.text) for coming in outlook.upcoming(heist) if coming.timer]


def timetable(heist: Heist) -> Iterator[Block]:
    walking = list(filter(patrols.is_walking, heist.guards.values()))
    due = _due(heist)
    if not walking and not due:
        return
    yield Prose(
        "Read the last row that the clock has reached. Bold is an arrival: see what that guard comes upon. "
        "A patrol stops while its guard is down, and past the last row it goes on round its loop."
    )
    groups = [walking[start : start + MOST_COLUMNS] for start in range(0, len(walking), MOST_COLUMNS)]
    if len(groups) == 1:
        yield _table(heist, walking, due)
    else:
        yield from [_table(heist, [], due)] if due else []
        yield from (_table(heist, group, {}) for group in groups)


def _due(heist: Heist) -> dict[int, list[str]]:
    now = heist.site.clock
    due: defaultdict[int, list[str]] = defaultdict(list)
    for time, text in timers(heist):
        due[time].append(text)
    checking_in: defaultdict[int, list[str]] = defaultdict(list)
    for guard in heist.guards.values():
        if guard.check_in and senses.is_watching(heist, guard):
            for time in range(upkeep.next_check_in(guard, now), now + SPAN + 1, guard.check_in)[:MOST_ROWS]:
                checking_in[time].append(guard.label)
    for time, names in checking_in.items():
        due[time].append(f"Check-in: {', '.join(names)}")
    return {time: texts for time, texts in due.items() if time <= now + SPAN}


def _stop_ends(guard: Guard, now: int) -> Iterator[int]:
    index, time = patrols.stop_at(guard, now)
    for step in range(index, index + MOST_ROWS):
        time += guard.patrol[step % len(guard.patrol)].seconds
        if time <= now + SPAN:
            yield time


def _table(heist: Heist, guards: Sequence[Guard], due: dict[int, list[str]]) -> Table:
    now = heist.site.clock
    times = {*due, *(time for guard in guards for time in _stop_ends(guard, now))}
    rows = []
    for time in nsmallest(MOST_ROWS, times | {now} if guards else times):
        places: list[Cell] = []
        for guard in guards:
            zone, arrives = patrols.position(guard, now, time)
            places.append(Strong(heist.zones[zone].label) if arrives else heist.zones[zone].label)
        rows.append((clock_text(time), *places, *([tuple(due.get(time, ()))] if due else [])))
    columns = (("Clock", 1.1), *((guard.label, 2) for guard in guards), *([("Also", 4)] if due else []))
    return Table(columns, tuple(rows))
