"""A patrol's round as the site changes under it. It must not come to walk through a wall."""

from nightwork.errors import Refusal
from nightwork.heist.play import Play
from nightwork.heist.setup import Stop


def passing(play: Play, start: str, goal: str) -> tuple[Stop, ...]:
    """The zones between two stops, each for as long as it takes to walk on."""
    pace, between = play.heist.rules.walk_time, play.paths.route(start, goal)[1:-1]
    return tuple(Stop(zone, max(1, play.paths.step(zone, goal, pace)[1])) for zone in between)


def lead_round(play: Play, one: str, other: str) -> list[Refusal]:
    """Guards can no longer go straight between two zones. Gives a reason for each who has no other way."""
    heist, stuck = play.heist, []
    for guard in list(heist.guards.values()):
        legs = list(zip(guard.patrol, (*guard.patrol[1:], *guard.patrol[:1]), strict=True))
        if all({stop.zone, onward.zone} != {one, other} for stop, onward in legs):
            continue
        if other not in play.paths.around(one):
            way = f"between {heist.zones[one].label} and {heist.zones[other].label}"
            advice = "Add another way first, or change that round."
            stuck.append(Refusal("on_a_round", f"{guard.label} has no other way {way}. {advice}"))
            continue
        stops: list[Stop] = []
        for stop, onward in legs:
            more = passing(play, stop.zone, onward.zone) if {stop.zone, onward.zone} == {one, other} else ()
            # A stay includes the walk onward, so the round keeps its times if it can.
            left = stop.seconds - sum(passed.seconds for passed in more)
            stops += (Stop(stop.zone, left if left > 0 else stop.seconds), *more)
        play.change(guard, patrol=tuple(stops))
    return stuck
