"""Moving the clock. It leaps from one moment that matters to the next, so a wait costs by its events."""

from collections.abc import Callable
from typing import get_args

from nightwork.heist import activities, discovery, guards, patrols, proposals, upkeep
from nightwork.heist.discovery import Traces
from nightwork.heist.play import Play
from nightwork.heist.state import Guard, Heist, Timer, TimerKind
from nightwork.rules.vocabulary import ALERTS, clock_text

_TIMER_ORDER = get_args(TimerKind)


def run_until(play: Play, end: int, stop: Callable[[], bool] = lambda: False) -> None:
    """Let things happen up to `end`, or until a moment after which `stop` holds."""
    while not stop():
        moment = _next_moment(play.heist)
        if moment is None or moment > end:
            walk_patrols(play, max(end, play.heist.site.clock))
            upkeep.reconcile(play)
            return
        _happen(play, moment)


def pass_time(play: Play, end: int) -> None:
    """Let things happen up to `end`, whatever is proposed on the way."""
    upkeep.reconcile(play)
    run_until(play, end)


def next_discovery(guard: Guard, traces: Traces, now: int) -> tuple[int, str] | None:
    """When and where a patrol first comes upon something, if all stays as it is."""
    coming = patrols.arrivals(guard, now)
    return next(((time, zone) for time, zone in coming if traces.matter(guard, zone)), None)


def walk_patrols(play: Play, time: int) -> list[str]:
    """Set the clock, with every patrol in its place. Gives those who enter a zone in that very second."""
    since, arrived = play.heist.site.clock, []
    if time != since:
        play.change_site(clock=time)
        for guard in filter(patrols.is_walking, list(play.heist.guards.values())):
            zone, arrives = patrols.position(guard, since, time)
            if zone != guard.zone:
                play.change(guard, zone=zone)
            if arrives:
                arrived.append(guard.id)
    return arrived


def _live_timers(heist: Heist) -> list[Timer]:
    # Whether the site calms depends on how the GM decides what is open, and on how a fight ends.
    unsettled = heist.proposals or heist.site.fight
    return [timer for timer in heist.timers.values() if not (timer.kind == "calm" and unsettled)]


def _next_moment(heist: Heist) -> int | None:
    now = heist.site.clock
    moments = [max(now, timer.due) for timer in _live_timers(heist)]
    if walking := list(filter(patrols.is_walking, heist.guards.values())):
        traces = Traces(heist)
        moments += [found[0] for guard in walking if (found := next_discovery(guard, traces, now))]
    return min(moments, default=None)


def _happen(play: Play, moment: int) -> None:
    heist = play.heist
    guards_came, characters_came = walk_patrols(play, moment), []
    due = sorted(
        (t for t in _live_timers(heist) if t.due <= moment), key=lambda t: _TIMER_ORDER.index(t.kind)
    )
    for timer in due:
        if timer.kind == "activity":
            characters_came += activities.finish_errand(play, heist.activities[timer.subject])
        elif timer.kind != "calm":
            play.remove(timer)
            _ON_TIME[timer.kind](play, timer)
            if timer.kind == "runs":
                guards_came.append(timer.subject)
    if guards_came or characters_came:
        discovery.notice(play, guards_came, characters_came)
    proposals.propose(play)
    if due and due[-1].kind == "calm" and due[-1].id in heist.timers and not heist.proposals:
        proposals.set_alert(
            play, ALERTS[ALERTS.index(heist.site.alert) - 1], "With no new cause, the site calms"
        )
    upkeep.reconcile(play)


def _effect_ends(play: Play, timer: Timer) -> None:
    effect = play.heist.effects[timer.subject]
    play.remove(effect)
    play.reminded |= effect.is_plain_timer
    text = f"Time is up: {effect.label}." if effect.is_plain_timer else f"{effect.label} ends."
    play.log("time", text, public=[text] if effect.public else [])


def _reaches_help(play: Play, timer: Timer) -> None:
    guard = play.change(play.heist.guards[timer.subject], zone=timer.zone)
    text = f"{guard.label} reaches {play.heist.zones[guard.zone].label} and raises the alarm."
    play.cause(kind="alarm", grade="alarm", zone=guard.zone, text=text, guards=(guard.id,))


def _shouts(play: Play, timer: Timer) -> None:
    guard = play.heist.guards[timer.subject]
    guards.raise_alarm(
        play, guard, f"{guards.where(play.heist, guard)} knows where the party is, and shouts."
    )


def _misses_check_in(play: Play, timer: Timer) -> None:
    guard = play.heist.guards[timer.subject]
    due = clock_text(max(0, timer.due - play.heist.rules.check_in_grace))
    guards.miss_check_in(play, guard, f"{guard.label} has not made the check-in that was due at {due}.")


def _wakes(play: Play, timer: Timer) -> None:
    guard = play.heist.guards[timer.subject]
    guards.stir(play, guard, f"{guards.where(play.heist, guard)} comes round")


def _works_free(play: Play, timer: Timer) -> None:
    guard = play.heist.guards[timer.subject]
    guards.call_out(play, guard, f"{guards.where(play.heist, guard)} works free", "free")


_ON_TIME: dict[TimerKind, Callable[[Play, Timer], None]] = {
    "effect": _effect_ends,
    "runs": _reaches_help,
    "alarm": _shouts,
    "missed_check_in": _misses_check_in,
    "wakes": _wakes,
    "works_free": _works_free,
}
