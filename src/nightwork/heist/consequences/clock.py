"""Moving the clock. It leaps from one moment that matters to the next, so a wait costs by its events."""

from collections.abc import Callable
from dataclasses import replace
from typing import get_args

from nightwork.heist.consequences import activities, discovery, guards, proposals, upkeep
from nightwork.heist.consequences.discovery import Traces
from nightwork.heist.play import Play
from nightwork.heist.site import layout, patrols, senses
from nightwork.heist.state import Guard, Timer, TimerKind
from nightwork.rules.vocabulary import ALERTS, clock_text

_TIMER_ORDER = get_args(TimerKind)


def run_until(play: Play, end: int, stop: Callable[[], bool] = lambda: False) -> None:
    """Let things happen up to `end`, or until a moment after which `stop` holds."""
    while not stop():
        moment = _next_moment(play)
        if moment is None or moment > end:
            walk_patrols(play, max(end, play.heist.site.clock))
            upkeep.reconcile(play)
            return
        _happen(play, moment)


def pass_time(play: Play, end: int) -> None:
    """Let things happen up to `end`, whatever is proposed on the way."""
    upkeep.reconcile(play)
    run_until(play, end)


def set_back(play: Play, time: int) -> None:
    """What has happened stands and timers keep their times, but what began after `time` begins then."""
    heist, before = play.heist, play.heist.guards.copy()
    walk_patrols(play, time)
    proposals.leave_meetings(play, [who for who in before if heist.guards[who].zone != before[who].zone])
    for timer in [timer for timer in heist.timers.values() if timer.since > time]:
        if timer.kind == "missed_check_in":
            play.remove(timer)  # set afresh, for the next that is due
        else:
            play.change(timer, since=time, due=timer.due - (timer.since - time))
    if fight := heist.site.fight:
        play.change_site(fight=replace(fight, began=min(fight.began, time)))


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


def _live_timers(play: Play) -> list[Timer]:
    heist = play.heist
    # Whether the site calms depends on how the GM decides what is open, and on how a fight ends.
    calm_waits, deciding = bool(play.unsettled or heist.site.fight), bool(heist.pending)

    def waits(timer: Timer) -> bool:
        if timer.kind == "activity":  # work that takes no time must not slip past a decision
            return deciding and timer.due == timer.since
        return timer.kind == "calm" and calm_waits

    return [timer for timer in heist.timers.values() if not waits(timer)]


def _next_moment(play: Play) -> int | None:
    heist, now = play.heist, play.heist.site.clock
    moments = [max(now, timer.due) for timer in _live_timers(play)]
    if walking := list(filter(patrols.is_walking, heist.guards.values())):
        traces = Traces(heist)
        moments += [found[0] for guard in walking if (found := next_discovery(guard, traces, now))]
    return min(moments, default=None)


def _happen(play: Play, moment: int) -> None:
    heist = play.heist
    guards_came, characters_came = walk_patrols(play, moment), []
    due = sorted((t for t in _live_timers(play) if t.due <= moment), key=lambda t: _TIMER_ORDER.index(t.kind))
    for timer in due:
        if timer.kind == "activity":
            characters_came += activities.finish_errand(play, heist.activities[timer.subject])
        elif timer.kind != "calm":
            guards_came += _brought(play, timer)
            play.remove(timer)
            _ON_TIME[timer.kind](play, timer)
    if guards_came or characters_came:
        discovery.notice(play, list(dict.fromkeys(guards_came)), characters_came)
    # Nothing interrupts a round, so all that falls within one is proposed at its end.
    if moment >= play.rounds_end:
        proposals.propose(play)
    if due and due[-1].kind == "calm" and due[-1].id in heist.timers and not play.unsettled:
        proposals.set_alert(
            play, ALERTS[ALERTS.index(heist.site.alert) - 1], "With no new cause, the site calms"
        )
    upkeep.reconcile(play)


def _brought(play: Play, timer: Timer) -> list[str]:
    """The guards who will have a zone to take in once a timer runs out: a runner, or those who slept."""
    heist = play.heist
    if timer.kind == "effect" and (sleep := heist.effects[timer.subject]).asleep:
        return [guard.id for guard in heist.guards.values() if sleep in senses.effects_on(heist, guard)]
    return [timer.subject] if timer.kind == "runs" else []


def _effect_ends(play: Play, timer: Timer) -> None:
    effect = play.heist.effects[timer.subject]
    play.remove(effect)
    play.reminded |= effect.is_plain_timer
    text = f"Time is up: {effect.label}." if effect.is_plain_timer else f"{effect.label} ends."
    play.log("time", text, public=[text] if effect.public else [])


def _reaches_help(play: Play, timer: Timer) -> None:
    heist = play.heist
    guard = play.change(heist.guards[timer.subject], zone=timer.zone)
    reaches = f"{guard.label} reaches {heist.zones[guard.zone].label}"
    if (help_at := layout.nearest_help(heist, guard)) and help_at[0] == guard.zone:
        guards.count(play, guard, "alarm")
        text = f"{reaches} and raises the alarm."
        play.cause(kind="alarm", grade="alarm", zone=guard.zone, text=text, guards=(guard.id,))
    else:
        guards.raise_alarm(play, guard, f"{reaches}, finds nobody there, and shouts.")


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
    state = "comes round" if guard.state == "unconscious" else "is awake"
    guards.stir(play, guard, f"{guards.where(play.heist, guard)} {state}")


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
