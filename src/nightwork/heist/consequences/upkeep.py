"""Keeps timers, patrols, holds and sightings in step with the rest, whoever changed it and however.

Because of this, no command has to remember them: a guard set unconscious by hand wakes like any other.
"""

from dataclasses import replace
from math import ceil

from nightwork.heist.consequences import activities, guards, proposals
from nightwork.heist.play import Play, timer_id
from nightwork.heist.site import senses
from nightwork.heist.state import Guard, Heist, Hold, TimerKind
from nightwork.rules.alert import highest


def reconcile(play: Play) -> None:
    heist = play.heist
    for hold in list(heist.holds.values()):
        _keep_hold(play, hold)
    for activity in list(heist.activities.values()):
        activities.keep(play, activity)
    party_zones = {character.zone for character in heist.party.values()}
    shouting = {who for proposal in play.unsettled if proposal.kind == "alarm" for who in proposal.guards}
    for guard in list(heist.guards.values()):
        if "alarm" in guard.counted and guard.zone not in party_zones and guard.id not in shouting:
            guard = _lose_track(play, guard)
        guard = _tidied(play, guard)
        _keep_timers(play, guard)
        _keep_patrol(play, guard)
    for guard in senses.in_view(heist, play.unsettled):
        if (seen := guard.sighting) and (seen.zone, seen.state) != (guard.zone, guard.state):
            play.change(guard, sighting=replace(seen, zone=guard.zone, state=guard.state))
    alert, calmest = heist.site.alert, proposals.calmest(heist)
    can_calm = alert != "lockdown" and highest(alert, calmest) != calmest
    _keep(play, "calm", "", can_calm, play.now + heist.rules.calm_time)


def next_check_in(guard: Guard, now: int) -> int:
    assert guard.check_in
    return max(1, ceil(now / guard.check_in)) * guard.check_in


def _keep(play: Play, kind: TimerKind, subject: str, wanted: bool, due: int) -> None:
    if not wanted:
        play.cancel_timer(kind, subject)
    elif timer_id(kind, subject) not in play.heist.timers:
        play.set_timer(kind, subject, due)


def _keep_hold(play: Play, hold: Hold) -> None:
    heist = play.heist
    attacker, victim = heist.party[hold.attacker], heist.guards[hold.id]
    if victim.state != "active":
        play.remove(hold)
    elif attacker.zone != victim.zone or senses.is_incapacitated(heist, attacker):
        guards.break_hold(play, hold)


def _lose_track(play: Play, guard: Guard) -> Guard:
    """Once it has had its shout and the party is elsewhere, it no longer knows where they are."""
    if guard.awareness != "aware":
        return guard
    play.log("consequence", f"{guard.label} has lost track of the party, and is wary.")
    return play.change(guard, awareness="wary")


def _tidied(play: Play, guard: Guard) -> Guard:
    """Without what only held while it was down, or aware."""
    heist = play.heist
    if guard.carried_by and not _can_carry(heist, guard):
        guard = play.change(guard, carried_by=None)
    if guard.hiding and not guard.is_down:
        guard = play.change(guard, hiding=None)
    if guard.counted:
        back = senses.is_watching(heist, guard)
        counted = tuple(
            k for k in guard.counted if (guard.awareness == "aware" if k == "alarm" else not back)
        )
        if counted != guard.counted:
            guard = play.change(guard, counted=counted)
    return guard


def _can_carry(heist: Heist, body: Guard) -> bool:
    carrier = heist.party.get(body.carried_by or "")
    return bool(
        body.is_down and carrier and carrier.zone == body.zone and not senses.is_incapacitated(heist, carrier)
    )


def _keep_timers(play: Play, guard: Guard) -> None:
    heist, rules, now = play.heist, play.heist.rules, play.now
    aware = guard.awareness == "aware"
    if not (aware and senses.can_leave(heist, guard)):
        play.cancel_timer("runs", guard.id)
    shouts = (
        aware
        and "alarm" not in guard.counted
        and senses.has_voice(heist, guard)
        and not senses.in_fight(heist, guard)
        and timer_id("runs", guard.id) not in heist.timers
    )
    _keep(play, "alarm", guard.id, shouts, now + rules.shout_time)

    struggles = guard.bound and senses.can_struggle(heist, guard)
    if not struggles and timer_id("works_free", guard.id) in heist.timers:
        play.cancel_timer("works_free", guard.id)
        guards.uncount(play, guard, "wakes")
    # One who was tied up asleep, or by hand, stirs as a victim does who comes round.
    out = guard.state == "unconscious"
    stirs = (out or (struggles and not shouts)) and "wakes" not in heist.guards[guard.id].counted
    _keep(play, "wakes", guard.id, stirs, now + (rules.knockout_time if out else rules.shout_time))

    missed = (
        bool(guard.check_in)
        and "missed_check_in" not in guard.counted
        and not senses.is_watching(heist, guard)
    )
    _keep(
        play, "missed_check_in", guard.id, missed, missed and next_check_in(guard, now) + rules.check_in_grace
    )


def _keep_patrol(play: Play, guard: Guard) -> None:
    """A patrol that is stopped takes up again where it left off. A guard who is aware has other business."""
    if not guard.patrol:
        return
    heist = play.heist
    walks = guard.awareness != "aware" and senses.can_leave(heist, guard)
    if walks and guard.patrol_paused is not None:
        play.change(
            guard, patrol_began=guard.patrol_began + play.now - guard.patrol_paused, patrol_paused=None
        )
    elif not walks and guard.patrol_paused is None:
        play.change(guard, patrol_paused=heist.site.clock)
