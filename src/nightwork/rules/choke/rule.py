"""The choke rule itself. Play and odds both run these generators."""

from dataclasses import dataclass
from functools import lru_cache
from typing import Literal, NamedTuple

from nightwork.dice.chances import chance_to_pass
from nightwork.dice.modifier import ADVANTAGE, DISADVANTAGE, PLAIN, Boost, Modifier
from nightwork.dice.requests import CRITICAL, D20, Boosts, Choice, Rule, Stage
from nightwork.rules.choke import rolls
from nightwork.rules.choke.attempt import Choke, gets_death_saves, grab_modifier
from nightwork.rules.creature import Creature
from nightwork.rules.damage import Defences, Strike
from nightwork.rules.house_rules import HouseRules

Ending = Literal["missed", "escaped", "cut", "released", "stalemate", "knockout", "killed", "revived"]

GRIPS_KEPT = 512

GM_CALLS: dict[str, Ending] = {"release": "released", "knockout": "knockout"}
"""What can be said in place of a turn: the attacker lets go, or the rest is settled without dice."""


@dataclass(eq=False, slots=True)
class Grip:
    """The rolls of one choke, which stay the same from turn to turn.

    Chokes that make the same rolls share one, so twins and later rounds need not be solved again.
    """

    choice: Choice
    """Of the victim's actions."""
    escape: D20
    strikes: dict[str, Strike]
    save: D20
    failures_needed: int
    boosts: Boosts

    @classmethod
    def of(cls, choke: Choke, *, ask: bool = False) -> "Grip":
        """With `ask`, whoever is there picks each turn's action in place of the tactic."""
        strikes = _garrote_strikes(choke) if choke.garrote_can_be_cut and not choke.incapacitated else {}
        able = () if choke.incapacitated else ("escape", *strikes)
        wanted = tuple(action for action in able if choke.tactic == "best" or action.startswith(choke.tactic))
        weighed = wanted or ("passive",)
        options = tuple(dict.fromkeys((*weighed, *able, "passive", *GM_CALLS)))
        choice = Choice("target", "What does {target} do?", options, len(weighed), ask)
        dc = choke.dc
        save = D20(rolls.SAVE, choke.target.save("con"), dc)
        escape, needed = _escape_roll(choke, dc), choke.rules.choke_failures
        return _shared_grip(choice, escape, tuple(strikes.items()), save, needed, tuple(choke.boosts.items()))


@lru_cache(maxsize=GRIPS_KEPT)
def _shared_grip(
    choice: Choice,
    escape: D20,
    strikes: tuple[tuple[str, Strike], ...],
    save: D20,
    failures_needed: int,
    boosts: tuple[tuple[str, Boost], ...],
) -> Grip:
    return Grip(choice, escape, dict(strikes), save, failures_needed, dict(boosts))


class Hold(NamedTuple):
    """How a choke stands between two of the victim's turns."""

    grip: Grip
    failures: int
    garrote_hp: int
    helped: bool = False
    """Someone Helps the grappler's next roll to keep the hold."""


def start(choke: Choke, grip: Grip) -> Stage:
    return Stage(grab, (_grab_roll(choke), Hold(grip, 0, choke.rules.garrote_hp)))


def grab(attempt: tuple[D20, Hold]) -> Rule[Ending | Stage]:
    roll, hold = attempt
    return Stage(turn, hold) if _attacker_wins(roll, (yield roll)) else "missed"


def turn(hold: Hold) -> Rule[Ending | Stage]:
    grip, failures, garrote_hp, helped = hold
    action = grip.choice.options[(yield grip.choice)]
    if action == "escape":
        roll = grip.escape
        if helped and roll.purpose.side == "attacker":
            roll, helped = roll._replace(roller=roll.roller.boosted(ADVANTAGE)), False
        if not _attacker_wins(roll, (yield roll)):
            return "escaped"
    elif action in grip.strikes:
        left = yield from grip.strikes[action].at(garrote_hp, counted=True)
        if left == 0:
            return "cut"
        garrote_hp = left or garrote_hp
    elif action in GM_CALLS:
        return GM_CALLS[action]
    if not (yield grip.save):
        failures += 1
    if failures >= grip.failures_needed:
        return "knockout"
    return Stage(turn, Hold(grip, failures, garrote_hp, helped))


def pull_wire(victim: Creature, rules: HouseRules, death_saves: bool | None = None) -> Rule[Ending]:
    """Two failed death saves a pull, so the victim has one save to roll a 20 on."""
    ways = ("outright", "death_saves")
    usual = ways[gets_death_saves(victim, rules) if death_saves is None else death_saves]
    if not (yield Choice("target", "How does {target} die?", ways, 0, default=usual)):
        return "killed"
    save = yield D20(rolls.DEATH_SAVE, Modifier(), 10, naturals=True)
    return "revived" if save == CRITICAL else "killed"


def _attacker_wins(roll: D20, success: int) -> bool:
    return bool(success) == (roll.purpose.side == "attacker")


def _grab_roll(choke: Choke) -> D20:
    target = choke.target
    edge = Boost(advantage=choke.helped, disadvantage=choke.wary or choke.aware)
    if choke.rules.grapple == "srd-2024":
        given = edge.plus(choke.boosts.get("grab", PLAIN))
        turned = Boost(advantage=given.disadvantage, disadvantage=given.advantage)
        dodge = target.save("dex").boosted(DISADVANTAGE if choke.restrained else PLAIN)
        saves = (D20(rolls.GRAB_SAVE, save.boosted(turned), choke.dc) for save in (target.save("str"), dodge))
        return max(saves, key=lambda save: chance_to_pass(save.boosted(choke.boosts)))
    mine = grab_modifier(choke.attacker, choke.garrote).boosted(edge)
    if choke.rules.grapple == "srd-2014":
        return D20(rolls.GRAB, mine, target.wrestle(), wins_ties=False)
    return D20(rolls.GRAB, mine, target.ac)


def _escape_roll(choke: Choke, dc: int) -> D20:
    wrestle = choke.target.wrestle()
    if choke.restrained or choke.rules.choked_escape == "disadvantage":
        wrestle = wrestle.boosted(DISADVANTAGE)
    if choke.rules.grapple == "srd-2014":
        # A tied contest leaves things as they were, so the hold stays.
        wrestle = wrestle.boosted(choke.boosts.get("escape", PLAIN))
        return D20(rolls.KEEP_HOLD, grab_modifier(choke.attacker, choke.garrote), wrestle)
    return D20(rolls.ESCAPE, wrestle, dc)


def _garrote_strikes(choke: Choke) -> dict[str, Strike]:
    purposes = rolls.GARROTE_ATTACK, rolls.GARROTE_DAMAGE
    return {
        "garrote" + (f"-{number}" if number > 1 else ""): Strike.of(
            attack, purposes, choke.rules.garrote_ac, Defences(), DISADVANTAGE
        )
        for number, attack in enumerate(choke.target.attacks, 1)
    }
