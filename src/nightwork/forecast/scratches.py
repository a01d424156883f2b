"""Harm that can change nothing is not rolled, as each amount would set runs apart that play alike."""

from dataclasses import replace

from nightwork.heist import Heist
from nightwork.heist.state import Character
from nightwork.rules.damage import Defences


def without_scratches(heist: Heist) -> Heist:
    """With harmless traps, if all of them at their worst could drop nobody, wake nobody and end no spell."""
    is_fragile = heist.holds or any(spell.concentration or spell.asleep for spell in heist.effects.values())
    if is_fragile or any(0 < who.hp <= _worst(heist, who) for who in heist.party.values()):
        return heist
    # With a note, one that now does nothing is still proposed, and so still ends a wait.
    traps = (event for event in heist.events.values() if event.save or event.damage)
    harmless = {trap.id: replace(trap, save=None, damage=None, note=trap.name) for trap in traps}
    return replace(heist, events=heist.events | harmless)


def _worst(heist: Heist, who: Character) -> int:
    defences = Defences.of(heist.stat_blocks[who.stat_block])
    harms = (event.damage for event in heist.events.values() if event.damage and not event.done)
    return sum(defences.meet(harm.dice, harm.type).dealt(harm.dice.highest) for harm in harms)
