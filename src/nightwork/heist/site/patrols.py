"""Where a patrol is at any time. It is worked out from the clock, so a long wait walks no steps."""

from collections.abc import Iterator
from itertools import cycle

from nightwork.heist.state import Guard


def loop_seconds(guard: Guard) -> int:
    return sum(stop.seconds for stop in guard.patrol)


def is_walking(guard: Guard) -> bool:
    return bool(guard.patrol) and guard.patrol_paused is None


def stop_at(guard: Guard, time: int) -> tuple[int, int]:
    """The index of the stop that a patrol is at, and when that stop began."""
    began = time - (time - guard.patrol_began) % loop_seconds(guard)
    index = 0
    while began + guard.patrol[index].seconds <= time:
        began += guard.patrol[index].seconds
        index += 1
    return index, began


def arrivals(guard: Guard, after: int) -> Iterator[tuple[int, str]]:
    """When and where a patrol next changes zone, for a little more than one loop."""
    index, time = stop_at(guard, after)
    stops = (*guard.patrol[index:], *guard.patrol[:index])
    zone = guard.zone
    for stop, following in zip((*stops, stops[0]), cycle((*stops[1:], stops[0]))):
        time += stop.seconds
        if following.zone != zone:
            zone = following.zone
            yield time, zone


def position(guard: Guard, since: int, time: int) -> tuple[str, bool]:
    """A patrol's zone once the clock has moved, and whether it arrives there in that very second.

    A guard who was put somewhere by hand stays until its stop ends.
    """
    index, began = stop_at(guard, time)
    if began <= since < began + guard.patrol[index].seconds:
        return guard.zone, False
    previous = guard.patrol[index - 1]
    came_from = guard.zone if began - previous.seconds <= since else previous.zone
    zone = guard.patrol[index].zone
    return zone, began == time and zone != came_from
