"""What effects and conditions make of a creature: its rolls, and whether it can notice, speak or act."""

from dataclasses import replace

from nightwork.dice.modifier import ADVANTAGE, PLAIN, Boost, Modifier
from nightwork.heist.state import Effect, Guard, Heist, Person
from nightwork.rules.creature import Creature

_INCAPACITATING = frozenset(("incapacitated", "paralyzed", "petrified", "stunned", "unconscious"))
_PASSIVE_EDGE = 5


def effects_on(heist: Heist, who: Person) -> list[Effect]:
    return [effect for effect in heist.effects.values() if who.id in effect.who or effect.zone == who.zone]


def _boosts(heist: Heist, who: Person) -> dict[str, Boost]:
    boosts: dict[str, Boost] = {}
    # As with spells, the same effect twice counts once.
    for effect in {(effect.label, effect.skill): effect for effect in effects_on(heist, who)}.values():
        if effect.skill:
            boosts[effect.skill] = boosts.get(effect.skill, PLAIN).plus(effect.boost)
        if effect.unseen:
            boosts["stealth"] = boosts.get("stealth", PLAIN).plus(ADVANTAGE)
    return boosts


def creature_of(heist: Heist, who: Person) -> Creature:
    """The stat block under this person's label, with whatever now boosts its skills."""
    return replace(heist.stat_blocks[who.stat_block], name=who.label, boosts=_boosts(heist, who))


def check(heist: Heist, who: Person, skill: str) -> Modifier:
    return heist.stat_blocks[who.stat_block].check(skill).boosted(_boosts(heist, who).get(skill, PLAIN))


def passive_perception(heist: Heist, guard: Guard) -> int:
    boost = _boosts(heist, guard).get("perception", PLAIN)
    return (
        heist.stat_blocks[guard.stat_block].passive_perception + boost.bonus.flat + _PASSIVE_EDGE * boost.edge
    )


def is_incapacitated(heist: Heist, who: Person) -> bool:
    if who.hp == 0 or not _INCAPACITATING.isdisjoint(who.conditions):
        return True
    return any(effect.asleep for effect in effects_on(heist, who))


def is_watching(heist: Heist, guard: Guard) -> bool:
    """Whether a guard is up and free: it notices things, walks its patrol and checks in."""
    return not (guard.is_down or guard.id in heist.holds or is_incapacitated(heist, guard))


def has_voice(heist: Heist, guard: Guard) -> bool:
    return not (guard.gagged or guard.id in heist.holds or is_incapacitated(heist, guard))


def watchers(heist: Heist, zone: str) -> list[Guard]:
    return [guard for guard in heist.guards.values() if guard.zone == zone and is_watching(heist, guard)]


def is_silenced(heist: Heist, who: Person) -> bool:
    return any(effect.silent for effect in effects_on(heist, who))


def is_silent_zone(heist: Heist, zone: str) -> bool:
    return any(effect.silent and effect.zone == zone for effect in heist.effects.values())


def is_disguised(heist: Heist, who: Person) -> bool:
    return any(effect.disguised for effect in effects_on(heist, who))


def in_fight(heist: Heist, who: Person) -> bool:
    return heist.site.fight is not None and heist.site.fight.zone == who.zone
