"""A takedown played with real or digital dice."""

from dataclasses import dataclass
from operator import attrgetter

from nightwork.dice.answers import Answers
from nightwork.dice.exact import Exact
from nightwork.dice.requests import Source
from nightwork.dice.roller import Roller
from nightwork.dice.steps import Note, Step
from nightwork.errors import Refusal
from nightwork.rules.alert import after_alarm, highest
from nightwork.rules.outcome import knockout_note, overrule
from nightwork.rules.takedown import rule
from nightwork.rules.takedown.attempt import SCRAMBLE_OPTIONS, TIERS, Takedown, Tier
from nightwork.rules.takedown.narration import narrate
from nightwork.rules.takedown.odds import assumptions
from nightwork.rules.vocabulary import Alert, Awareness, State
from nightwork.words import one_of

_AWARENESS: dict[str, Awareness] = {"searching": "wary", "alarm": "aware"}


@dataclass(frozen=True, kw_only=True)
class TakedownResult:
    """What came of a takedown."""

    tier: Tier
    effective_cr: str
    target: State
    target_hp: int
    wakes_with: int | None
    alert: Alert
    """The site's state afterwards."""
    alarm: bool
    messy: bool
    awareness: Awareness | None
    """What the target now knows, if that changed."""
    rounds: int
    attacker_damage: int
    """What the attacker took from a free attack."""
    narration: str
    steps: tuple[Step, ...]
    notes: tuple[Note, ...]


def play_takedown(takedown: Takedown, dice: Answers | None = None, *, anyway: bool = False) -> TakedownResult:
    """Play it to its end, by default with digital dice. Raises Refused unless it is allowed, or `anyway`."""
    attacker, target, rules = takedown.attacker, takedown.target, takedown.rules
    struggle, refusals = _struggle(takedown)
    notes = [*overrule(refusals, anyway), *assumptions(takedown)]
    roller = Roller(dice or Answers(), attacker.name, target.name, takedown.boosts, rules.changes())
    # A player is shown each option's own chance; with nobody to ask, the aim is to put the target down.
    odds = Exact(attrgetter("worked" if roller.answers.ask else "down"), takedown.boosts)
    ending: rule.Ending = roller.finish(struggle.start(takedown.row), odds)

    hp = target.current_hp(takedown.hp)
    wakes_with = target.wakes_with(hp) if ending.down and takedown.knockout else None
    if wakes_with:
        notes += [
            Note("A knockout was declared, so nobody dies.", "ruling"),
            knockout_note(target, wakes_with, rules),
        ]
    alert = _alert_after(ending, takedown)
    if alert != takedown.alert:
        source: Source = "house" if ending.site == "alarm" and rules.alarm != "lockdown" else "ruling"
        notes.append(Note(f"The site goes from {takedown.alert.title()} to {alert.title()}.", source))
    tier = one_of(roller.steps[0].result, TIERS, "a tier")
    return TakedownResult(
        tier=tier,
        effective_cr=takedown.effective_cr,
        target="unconscious" if wakes_with else "dead" if ending.down else "active",
        target_hp=0 if ending.down else ending.hp or hp,
        wakes_with=wakes_with,
        alert=alert,
        alarm=ending.site == "alarm",
        messy=ending.messy,
        awareness=_AWARENESS.get(ending.site),
        rounds=ending.rounds,
        attacker_damage=0 if ending.attacker_hp is None else attacker.hp - ending.attacker_hp,
        narration=roller.say(narrate(takedown, tier, ending, sum(sum(step.dice) for step in roller.steps))),
        steps=tuple(roller.steps),
        notes=tuple(notes),
    )


def _struggle(takedown: Takedown) -> tuple[rule.Struggle, tuple[Refusal, ...]]:
    refusals = takedown.refusals()
    if takedown.scramble is None:
        return rule.Struggle.of(takedown, SCRAMBLE_OPTIONS), refusals
    mark = rule.Mark.of(takedown.target, takedown.hp)
    if takedown.scramble == "subdue" and not mark.can_be_held:
        refusals += (Refusal("immune", f"{takedown.target.name} cannot be held, so Subdue is not offered."),)
    return rule.Struggle(takedown, mark, (takedown.scramble,)), refusals


def _alert_after(ending: rule.Ending, takedown: Takedown) -> Alert:
    if ending.site == "alarm":
        return after_alarm(takedown.alert, takedown.rules)
    return highest(takedown.alert, "searching") if ending.site == "searching" else takedown.alert
