"""Damage, healing and waking."""

from dataclasses import dataclass

from nightwork.dice.expression import Dice
from nightwork.dice.requests import D20
from nightwork.errors import BadInput
from nightwork.heist.commands.base import Command, actor_refusals, in_range, take_action
from nightwork.heist.consequences import checks, effects, guards
from nightwork.heist.play import Play
from nightwork.heist.site import lookup, senses
from nightwork.heist.state import Character, Guard
from nightwork.rules.damage import Defences
from nightwork.rules.vocabulary import DAMAGE_TYPES, ROUND
from nightwork.words import one_of

MOST_POINTS = 10_000


@dataclass(frozen=True)
class Damage(Command):
    """Hurt a guard or a character. At 0 a guard dies, unless it is a `knockout`."""

    target: str
    amount: int
    type: str | None = None
    knockout: bool = False

    def run(self, play: Play) -> None:
        who = lookup.person(play.heist, self.target)
        kind = self.type and one_of(self.type, DAMAGE_TYPES, "a damage type")
        blow = Defences.of(play.heist.stat_blocks[who.stat_block]).meet(Dice(), kind)
        dealt = blow.dealt(in_range(self.amount, 0, MOST_POINTS, "damage"))
        text = f"{who.label} takes {dealt} {kind + ' ' if kind else ''}damage"
        if isinstance(who, Guard) and dealt >= max(1, who.hp):
            lives = self.knockout and who.state != "dead"
            who = guards.put_down(play, who, "unconscious" if lives else "dead")
            play.log("action", f"{text}, and is {who.state}.")
        else:
            who = play.change(who, hp=max(0, who.hp - dealt))
            play.log(
                "action",
                f"{text}, and has {who.hp} hp.",
                public=[] if isinstance(who, Guard) else [f"{text}."],
            )
        if dealt:
            effects.rouse(play, who)


@dataclass(frozen=True)
class Heal(Command):
    """Restore hit points. Any healing wakes a guard who is out."""

    target: str
    amount: int

    def run(self, play: Play) -> None:
        who = lookup.person(play.heist, self.target)
        in_range(self.amount, 1, MOST_POINTS, "healing")
        if isinstance(who, Guard) and who.state == "dead":
            raise BadInput(f"{who.label} is dead. To bring them back, set their state by hand.")
        if isinstance(who, Guard) and who.state == "unconscious":
            who = guards.wake_early(play, who)
        most = max(who.hp, play.heist.stat_blocks[who.stat_block].hp)
        who = play.change(who, hp=min(most, who.hp + self.amount))
        text = f"{who.label} is healed to {who.hp} hp."
        play.log("action", text, public=[] if isinstance(who, Guard) else [text])


@dataclass(frozen=True)
class Wake(Command):
    """Wake a guard: at the GM's word or, if `who` names a character, by their Medicine check."""

    target: str
    who: str | None = None

    def run(self, play: Play) -> None:
        heist = play.heist
        guard = lookup.guard(heist, self.target)
        asleep = any(effect.asleep and guard.id in effect.who for effect in heist.effects.values())
        if guard.state != "unconscious" and not asleep:
            raise BadInput(f"{guard.label} is {guard.state}, not unconscious.")
        if self.who:
            medic = lookup.character(heist, self.who)
            take_action(play, medic, actor_refusals(heist, medic, guard), self.anyway)
            play.takes(ROUND)
            if guard.state == "unconscious" and not _revives(play, medic, guard):
                return
        effects.rouse(play, guard)
        if guard.state == "unconscious":
            guards.wake_early(play, guard)


def _revives(play: Play, medic: Character, guard: Guard) -> bool:
    heist = play.heist
    request = D20(checks.MEDICINE, senses.check(heist, medic, "medicine"), heist.rules.medicine_dc)
    step = play.roll(request, medic.label, guard.label)
    play.log("action", step.meaning, public=checks.shown_to_players(medic.label, (step,)))
    return step.success
