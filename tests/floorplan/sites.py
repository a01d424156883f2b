"""Sites to plan, and ways to measure a plan that share no code with it."""

import json
from itertools import pairwise

from hypothesis import strategies as st

from nightwork.geometry import contains, distance_to_wall
from nightwork.scenarios import parse_scenario


def site(zones):
    return parse_scenario(json.dumps({"zones": zones}))


def linked(count, pairs, **keys):
    """Zones z0, z1 and so on. Each of `keys` has a value for every zone."""
    zones = {f"z{n}": {"doors": [], **{key: own[n] for key, own in keys.items()}} for n in range(count)}
    for one, other in sorted({tuple(sorted(pair)) for pair in pairs if pair[0] != pair[1]}):
        zones[f"z{other}"]["doors"].append(f"z{one}")
    return site(zones)


def box(left, top, width, height):
    return f"{left},{top} {left + width},{top} {left + width},{top + height} {left},{top + height}"


@st.composite
def graphs(draw, most=12):
    count = draw(st.integers(1, most))
    zone = st.integers(0, count - 1)
    return count, draw(st.lists(st.tuples(zone, zone), max_size=count + 2))


def along(line, steps=20):
    for (x, y), (far_x, far_y) in pairwise(line):
        yield from ((x + (far_x - x) * n / steps, y + (far_y - y) * n / steps) for n in range(steps + 1))


def across(inner, steps=6):
    left, top, width, height = inner
    parts = [(n + 0.5) / steps for n in range(steps)]
    return [(left + width * x, top + height * y) for x in (0.01, *parts, 0.99) for y in (0.01, *parts, 0.99)]


def is_within(room, point, depth=2):
    return contains(room.outline, point) and distance_to_wall(room.outline, point) > depth


def rooms_crossed(storey, line):
    return {room.zone for room in storey.rooms for point in along(line) if is_within(room, point)}
