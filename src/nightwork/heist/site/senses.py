"""What effects and conditions make of a creature: its rolls, and whether it can notice, speak or act."""

from collections.abc import Iterable
from dataclasses import replace

from nightwork.dice.modifier import ADVANTAGE, PLAIN, Boost, Modifier
from nightwork.heist.state import Effect, Guard, Heist, Person, Proposal
from nightwork.rules.creature import Creature
from nightwork.words import fold

_INCAPACITATING = frozenset(("incapacitated", "paralyzed", "petrified", "stunned", "unconscious"))
_PINNING = frozenset(("grappled", "restrained"))
_PASSIVE_EDGE = 5


def effects_on(heist: Heist, who: Person) -> list[Effect]:
    return [effect for effect in heist.effects.values() if who.id in effect.who or effect.zone == who.zone]


def _boosts(heist: Heist, who: Person) -> dict[str, Boost]:
    boosts: dict[str, Boost] = {}
    # As with spells, the same effect twice counts once.
    for effect in {(fold(e.label), e.skill): e for e in effects_on(heist, who)}.values():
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
    return not guard.is_down and can_struggle(heist, guard)


def can_leave(heist: Heist, guard: Guard) -> bool:
    """Whether a guard is free to walk or run off."""
    return is_watching(heist, guard) and _PINNING.isdisjoint(guard.conditions) and not in_fight(heist, guard)


def can_struggle(heist: Heist, guard: Guard) -> bool:
    """Awake, and not in a choke."""
    return not (guard.id in heist.holds or is_incapacitated(heist, guard))


def has_voice(heist: Heist, guard: Guard) -> bool:
    """With its hands free, a guard pulls a gag off."""
    return can_struggle(heist, guard) and not (guard.gagged and guard.bound)


def watchers(heist: Heist, zone: str) -> list[Guard]:
    return [guard for guard in heist.guards.values() if guard.zone == zone and is_watching(heist, guard)]


def is_silenced(heist: Heist, who: Person) -> bool:
    return any(effect.silent for effect in effects_on(heist, who))


def is_silent_zone(heist: Heist, zone: str) -> bool:
    return any(effect.silent and effect.zone == zone for effect in heist.effects.values())


def is_unseen(heist: Heist, who: Person) -> bool:
    return any(effect.unseen for effect in effects_on(heist, who))


def in_view(heist: Heist, unsettled: Iterable[Proposal]) -> list[Guard]:
    """The spotted guards whom the players can see now. Until a meeting is decided, it shows them nothing."""
    zones = {character.zone for character in heist.party.values()}
    meeting = {who for proposal in unsettled if proposal.kind == "encounter" for who in proposal.guards}
    near = (guard for guard in heist.guards.values() if guard.sighting and guard.zone in zones)
    return [guard for guard in near if guard.id not in meeting and not is_unseen(heist, guard)]


def is_disguised(heist: Heist, who: Person) -> bool:
    return any(effect.disguised for effect in effects_on(heist, who))


def in_fight(heist: Heist, who: Person) -> bool:
    return heist.site.fight is not None and heist.site.fight.zone == who.zone
