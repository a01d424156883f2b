"""A melee attack as fifth edition has it: the roll to hit, then damage by type."""

from collections.abc import Iterable
from typing import NamedTuple

from nightwork.dice.column import Column
from nightwork.dice.expression import Dice
from nightwork.dice.modifier import PLAIN, Boost, Modifier
from nightwork.dice.requests import CRITICAL, D20, Blow, Harm, Purpose, Rule
from nightwork.rules.creature import Attack, Creature


class Defences(NamedTuple):
    immunities: tuple[str, ...] = ()
    resistances: tuple[str, ...] = ()
    vulnerabilities: tuple[str, ...] = ()

    @classmethod
    def of(cls, creature: Creature) -> "Defences":
        return cls(creature.immunities, creature.resistances, creature.vulnerabilities)

    def only(self, types: Iterable[str | None]) -> "Defences":
        """Those that bear on some damage types."""
        return Defences(*(tuple(kind for kind in kinds if kind in types) for kinds in self))

    def meet(self, dice: Dice, kind: str | None) -> Blow:
        multiplier = 0 if kind in self.immunities else 2 if kind in self.vulnerabilities else 1
        return Blow(dice, kind, 2 if kind in self.resistances else 1, multiplier)


class Strike(NamedTuple):
    """One attack on one target, ready to roll."""

    to_hit: D20
    damage: Purpose
    blows: tuple[Blow, ...]
    critical_blows: tuple[Blow, ...]

    @classmethod
    def of(
        cls,
        attack: Attack,
        purposes: tuple[Purpose, Purpose],
        ac: int | Column[int],
        defences: Defences,
        boost: Boost = PLAIN,
        extra: Dice | None = None,
    ) -> "Strike":
        """`extra` dice, such as Sneak Attack, deal the weapon's own type."""
        by_type = {attack.damage[0].type: Dice()}
        for damage in attack.damage:
            by_type[damage.type] = by_type.get(damage.type, Dice()).plus(damage.dice)
        by_type[attack.damage[0].type] = by_type[attack.damage[0].type].plus(extra or Dice())
        blows = tuple(defences.meet(dice, kind) for kind, dice in by_type.items())
        to_hit = D20(purposes[0], Modifier(attack.name, attack.to_hit, boost), ac, naturals=True)
        return cls(to_hit, purposes[1], blows, tuple(b._replace(dice=b.dice.doubled()) for b in blows))

    def at(self, hp: int | Column[int], *, counted: bool = False) -> Rule[int | None]:
        """The hit points left, or None on a miss."""
        if not (hit := (yield self.to_hit)):
            return None
        return (yield Harm(self.damage, self.critical_blows if hit == CRITICAL else self.blows, hp, counted))


def heaviest(attacks: Iterable[Attack]) -> Attack:
    """The attack with the most damage on average."""
    return max(attacks, key=lambda attack: sum(damage.dice.average for damage in attack.damage))
