"""The takedown, at this site and this moment."""

from dataclasses import dataclass, field, replace

from nightwork.dice.requests import Boosts
from nightwork.heist.commands.attacks import Attack
from nightwork.heist.consequences import checks, effects, guards
from nightwork.heist.play import Assault, Play
from nightwork.heist.site import senses
from nightwork.heist.state import Heist
from nightwork.rules.takedown.attempt import Reaction, ScrambleOption, Takedown
from nightwork.rules.takedown.play import roll_takedown
from nightwork.rules.vocabulary import ROUND, Ability


@dataclass(frozen=True)
class TakeDown(Attack):
    """One attempt at a takedown. The options are those of `Takedown`; the heist supplies the rest."""

    knockout: bool = False
    ability: Ability | None = None
    method: str | None = None
    movement_spent: bool = True
    scramble: ScrambleOption | None = None
    attack: str | None = None
    check: str | None = None
    dc: int | None = None
    reaction: Reaction = "call"
    boosts: Boosts = field(default_factory=dict)

    def attempt(self, heist: Heist) -> Takedown:
        attacker, target = self._pair(heist)
        return Takedown(
            replace(senses.creature_of(heist, attacker), hp=max(1, attacker.hp)),
            senses.creature_of(heist, target),
            alert=heist.site.alert,
            hp=target.hp,
            wary=target.awareness == "wary",
            aware=target.awareness == "aware",
            in_combat=senses.in_fight(heist, target),
            knockout=self.knockout,
            ability=self.ability,
            method=self.method,
            movement_spent=self.movement_spent,
            scramble=self.scramble,
            attack=self.attack,
            check=self.check,
            dc=self.dc,
            reaction=self.reaction,
            boosts=self.boosts,
            rules=heist.rules,
        )

    def run(self, play: Play) -> None:
        attempt = self.attempt(play.heist)
        attacker, target = self._begin(play, attempt)
        if play.declared_alert:
            attempt = replace(attempt, alert=play.declared_alert)
        result = roll_takedown(attempt, play.answers)

        play.takes(result.rounds * ROUND)
        if result.target == "active":
            play.change(target, hp=result.target_hp, awareness=result.awareness or target.awareness)
        else:
            guards.put_down(play, target, result.target)
        play.change(attacker, hp=max(0, attacker.hp - result.attacker_damage))
        searching = result.awareness == "wary"
        play.assaults.append(Assault(attacker.id, target.id, result.messy, result.alarm, searching))

        fate = "is still up" if result.target == "active" else f"is {result.target}"
        known_as = guards.spot(play, target)
        play.log(
            "action",
            f"{attacker.label} tries a takedown at CR {result.effective_cr}. {target.label} {fate}.",
            steps=result.steps,
            notes=result.notes,
            narration=result.narration,
            public=[*checks.shown_to_players(attacker.label, result.steps), f"{known_as} {fate}."],
        )
        effects.break_cover(play, attacker)
        effects.rouse(play, target)
