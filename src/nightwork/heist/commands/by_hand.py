"""Setting anything by hand. What is None stays as it is, and timers follow by themselves."""

from dataclasses import dataclass, fields
from typing import Any

from nightwork.dice.modifier import Modifier
from nightwork.errors import BadInput
from nightwork.heist import outlook
from nightwork.heist.commands.base import Command, in_range
from nightwork.heist.commands.harm import MOST_POINTS
from nightwork.heist.commands.people import checked_check_in, checked_patrol, file_stat_block
from nightwork.heist.consequences import activities, clock, guards, proposals
from nightwork.heist.play import Play
from nightwork.heist.site import lookup, senses
from nightwork.heist.state import Character, Guard, Hiding, Stop
from nightwork.rules.creature import Creature
from nightwork.rules.house_rules import HouseRules
from nightwork.rules.vocabulary import (
    ALERTS,
    AWARENESS,
    CONDITIONS,
    LONGEST_TIME,
    STATES,
    Alert,
    Awareness,
    State,
    clock_text,
    duration_text,
)
from nightwork.words import fold, listed, one_of, quoted

_LATEST = 100 * LONGEST_TIME


def _given(command: Command, *names: str) -> dict[str, Any]:
    return {name: value for name in names if (value := getattr(command, name)) is not None}


def _summary(command: Command) -> str:
    """`hp 7 and awareness wary`."""
    given = _given(command, *(field.name for field in fields(command) if field.name not in ("anyway", "who")))
    if not given:
        raise BadInput("Say what to set.")

    return listed(_told(name, value) for name, value in given.items())


def _told(name: str, value: Any) -> str:
    words = name.replace("_", " ")
    match name, value:
        case "clock", int(time):
            return f"clock {clock_text(time)}"
        case "check_in", int(seconds):
            return f"check-in {duration_text(seconds) if seconds else 'none'}"
        case "alert" | "starting_alert", str(alert):
            return f"{words} state {alert.title()}"
        case "show_alert", shown:
            return f"alert {'shown to' if shown else 'hidden from'} the players"
        case "hidden", int(total):
            return f"hidden with Stealth {total}" if total else "not hidden"
        case "conditions", [*conditions]:
            return f"conditions {', '.join(conditions) or 'none'}"
        case _, bool():
            return words if value else f"not {words}"
        case _, str() | int() if name != "note":
            return f"{words} {value}"
    return f"a new {words}"


@dataclass(frozen=True)
class SetSite(Command):
    """The alert state, the clock, or what the site is called."""

    alert: Alert | None = None
    clock: int | None = None
    """Forward, all that falls due on the way happens at once. Back, timers keep their times."""
    show_alert: bool | None = None
    """Whether the players see the alert state."""
    starting_alert: Alert | None = None
    name: str | None = None
    note: str | None = None

    def run(self, play: Play) -> None:
        play.log("edit", f"Set by hand: {_summary(self)}.")
        play.change_site(**_given(self, "show_alert", "name", "note"))
        if self.starting_alert:
            play.change_site(starting_alert=one_of(self.starting_alert, ALERTS, "an alert state"))
        if self.alert:
            proposals.set_alert(play, one_of(self.alert, ALERTS, "an alert state"))
        if self.clock is not None:
            if in_range(self.clock, 0, _LATEST, "the clock") < play.heist.site.clock:
                clock.set_back(play, self.clock)
            else:
                clock.pass_time(play, self.clock)
            # A choke is not played on by the clock being set.
            for hold in list(play.heist.holds.values()):
                play.change(hold, played_to=self.clock)


@dataclass(frozen=True)
class SetRules(Command):
    """Put other house rules in force from now on."""

    rules: HouseRules

    def run(self, play: Play) -> None:
        play.heist.rules = self.rules
        play.log("edit", f"House rules in force: {listed(self.rules.changes()) or 'none'}.")


@dataclass(frozen=True)
class SetTimer(Command):
    """Move something that is coming to another time. Its id is in the list of what is coming."""

    timer: str
    seconds: int
    """From now."""

    def run(self, play: Play) -> None:
        timer = play.heist.timers[one_of(self.timer, play.heist.timers, "a timer")]
        due = play.now + in_range(self.seconds, 0, LONGEST_TIME, "seconds")
        play.change(timer, due=due, since=play.now)
        play.log("edit", f"Moved to {clock_text(due)}: {outlook.timed(play.heist, timer).text}.")


@dataclass(frozen=True)
class _SetPerson(Command):
    who: str
    zone: str | None = None
    hp: int | None = None
    conditions: tuple[str, ...] | None = None
    creature: Creature | None = None
    label: str | None = None
    note: str | None = None

    def _changes(self, play: Play, who: Guard | Character) -> dict[str, Any]:
        play.log("edit", f"Set by hand for {who.label}: {_summary(self)}.")
        changes = _given(self, "note")
        if self.label and self.label != who.label:
            others = (p for p in (*play.heist.party.values(), *play.heist.guards.values()) if p.id != who.id)
            if any(fold(self.label) in (fold(other.id), fold(other.label)) for other in others):
                raise BadInput(f"The name {quoted(self.label)} is taken. Choose another.")
            changes["label"] = self.label
        if self.zone:
            changes["zone"] = lookup.zone(play.heist, self.zone).id
        if self.conditions is not None:
            changes["conditions"] = tuple(
                sorted({one_of(c, CONDITIONS, "a condition") for c in self.conditions})
            )
        if self.creature:
            changes["stat_block"] = file_stat_block(play, self.creature)
            wounds = play.heist.stat_blocks[who.stat_block].hp - who.hp
            changes["hp"] = who.hp and max(1, self.creature.hp - wounds)
        if self.hp is not None:
            changes["hp"] = in_range(self.hp, 0, MOST_POINTS, "hit points")
        return changes


@dataclass(frozen=True)
class SetCharacter(_SetPerson):
    """Where a character is, their hit points, conditions or stat block. Being put somewhere meets nobody."""

    def run(self, play: Play) -> None:
        character = lookup.character(play.heist, self.who)
        changed = play.change(character, **self._changes(play, character))
        if changed.zone != character.zone:
            activities.abandon(play, character.id)
            activities.put(play, changed, changed.zone)
            proposals.leave_meetings(play, [character.id])


@dataclass(frozen=True)
class SetGuard(_SetPerson):
    """Anything about a guard. At 0 hit points it is dead unless `state` says unconscious."""

    state: State | None = None
    awareness: Awareness | None = None
    bound: bool | None = None
    gagged: bool | None = None
    hidden: int | None = None
    """The Stealth total that it is hidden with, or 0 for not hidden."""
    spotted: bool | None = None
    """Whether the players see it."""
    appears_as: str | None = None
    post: str | None = None
    patrol: tuple[Stop, ...] | None = None
    check_in: int | None = None
    """Seconds between check-ins, or 0 for none."""

    def run(self, play: Play) -> None:
        guard = lookup.guard(play.heist, self.who)
        changes = self._changes(play, guard) | _given(self, "bound", "gagged") | self._duty(play, guard)
        state = self._state(guard)
        if state != guard.state:
            guards.set_state(play, guard, state)
        if state != "active" or changes.get("hp") == 0:
            changes.pop("hp", None)
        if self.awareness:
            changes["awareness"] = one_of(self.awareness, AWARENESS, "an awareness")
        if self.hidden is not None:
            changes["hiding"] = (
                Hiding(Modifier(), in_range(self.hidden, 0, 100, "Stealth")) if self.hidden else None
            )
        if self.appears_as:
            changes["appears_as"] = self.appears_as
        if changes.get("zone", guard.zone) != guard.zone:
            proposals.leave_meetings(play, [guard.id])
        guard = play.change(guard, **changes)
        if self.spotted:
            guards.spot(play, guard)
        elif self.spotted is not None:
            play.change(guard, sighting=None)

    def _state(self, guard: Guard) -> State:
        if self.state:
            state = one_of(self.state, STATES, "a state")
            if self.hp is not None and (state == "active") != (self.hp > 0):
                raise BadInput(f"A guard cannot be {state} with {self.hp} hit points.")
            return state
        if self.hp is None or (self.hp > 0) == (guard.state == "active"):
            return guard.state
        return "active" if self.hp else "dead"

    def _duty(self, play: Play, guard: Guard) -> dict[str, Any]:
        heist = play.heist
        changes: dict[str, Any] = {}
        if self.post and self.patrol:
            raise BadInput("A guard has a post or a patrol, not both.")
        if self.patrol:
            patrol = checked_patrol(heist, self.patrol)
            if patrol != guard.patrol:
                changes = {
                    "post": None,
                    "patrol": patrol,
                    "patrol_began": heist.site.clock,
                    "patrol_paused": None,
                }
        elif self.post or self.patrol is not None:
            post = lookup.zone(heist, self.post or guard.post or guard.zone).id
            if post != guard.post:
                changes = {"post": post, "patrol": (), "patrol_paused": None}
        # A guard who is up goes to its new duty at once.
        if changes and not self.zone and senses.is_watching(heist, guard):
            changes["zone"] = changes["post"] or changes["patrol"][0].zone
        if self.check_in is not None and (self.check_in or None) != guard.check_in:
            changes["check_in"] = checked_check_in(self.check_in)
            play.cancel_timer("missed_check_in", guard.id)
        return changes
