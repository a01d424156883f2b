"""Takedown odds for many attackers against many targets, a column of targets at a time."""

from collections import defaultdict
from collections.abc import Callable, Iterable, Iterator, Sequence
from fractions import Fraction
from functools import partial
from itertools import chain, compress, repeat
from math import lcm
from operator import attrgetter
from typing import NamedTuple

from nightwork.dice.column import Column, each
from nightwork.dice.exact import Exact
from nightwork.dice.modifier import Modifier
from nightwork.rules.alert import OPEN_ALERTS, effective_cr
from nightwork.rules.creature import Creature
from nightwork.rules.damage import Defences
from nightwork.rules.house_rules import DEFAULTS, HouseRules
from nightwork.rules.takedown.attempt import Takedown, table_row, target_refusals
from nightwork.rules.takedown.rule import PUTS_DOWN, Struggle, TargetNumbers
from nightwork.rules.vocabulary import Alert


class SweepRow(NamedTuple):
    """`down` is as in `TakedownOdds`, and None where the takedown is refused."""

    attacker: Creature
    target: Creature
    alert: Alert
    down: Fraction | None


_row: Callable[[Iterable[object]], SweepRow] = partial(tuple.__new__, SweepRow)
"""As `SweepRow._make`, which would take an eighth of a sweep's time."""


class _Group:
    """Targets with whom the rule takes the same turns, so that one walk of it serves them all."""

    def __init__(self, members: list[tuple[int, Creature, TargetNumbers]], rules: HouseRules) -> None:
        places, targets, theirs = zip(*members, strict=True)
        self.example: Creature = targets[0]
        hp, ac = (Column(map(attrgetter(name), theirs)) for name in ("hp", "ac"))
        boost = self.example.wrestle().boost.named()
        wrestle = Column(Modifier("", bonus, boost) for bonus in map(attrgetter("wrestle.bonus"), theirs))
        self.numbers = TargetNumbers(hp, ac, wrestle, theirs[0].can_be_held)
        self.rows = [
            Column(table_row(effective_cr(target.challenge, alert, rules), rules) for target in targets)
            for alert in OPEN_ALERTS
        ]
        self.allowed = [
            [not any(target_refusals(target, alert, rules)) for target in targets] for alert in OPEN_ALERTS
        ]
        self.cells = [
            place * len(OPEN_ALERTS) + offset
            for offset, allowed in enumerate(self.allowed)
            for place in compress(places, allowed)
        ]
        """Where each of `downs` goes among an attacker's rows."""

    def downs(self, attacker: Creature, rules: HouseRules) -> Iterator[Fraction]:
        odds = Exact(attrgetter("down"))
        struggle = Struggle.of(Takedown(attacker, self.example, rules=rules), PUTS_DOWN, self.numbers)
        ratios = [odds.ratio(struggle.start(rows)) for rows in self.rows]
        total = lcm(*(out_of for _, out_of in ratios))
        by_alert = (each(weights * (total // out_of)) for weights, out_of in ratios)
        cells = list(chain.from_iterable(map(compress, by_alert, self.allowed)))
        # Reducing a fraction is most of a cell's cost, and many cells are equal.
        return map({ways: Fraction(ways, total) for ways in set(cells)}.__getitem__, cells)


def sweep(
    attackers: Iterable[Creature], targets: Iterable[Creature], *, rules: HouseRules = DEFAULTS
) -> list[SweepRow]:
    """A row for each attacker, target and alert state short of Lockdown, in that order."""
    attackers, targets = list(attackers), list(targets)
    groups = list(_groups(attackers, targets, rules))
    cell_targets = [target for target in targets for _ in OPEN_ALERTS]
    cell_alerts = OPEN_ALERTS * len(targets)
    places = {cell: place for place, cell in enumerate((c for group in groups for c in group.cells), 1)}
    order = [places.get(cell, 0) for cell in range(len(cell_targets))]

    def rows_of(attacker: Creature) -> Iterator[SweepRow]:
        downs: list[Fraction | None] = [None]  # for every cell that is refused
        for group in groups:
            downs += group.downs(attacker, rules)
        return map(_row, zip(repeat(attacker), cell_targets, cell_alerts, map(downs.__getitem__, order)))

    return list(chain.from_iterable(map(rows_of, attackers)))


def _groups(
    attackers: Sequence[Creature], targets: Sequence[Creature], rules: HouseRules
) -> Iterator[_Group]:
    dealt = {damage.type for attacker in attackers for attack in attacker.attacks for damage in attack.damage}
    any_invisible = any("invisible" in attacker.conditions for attacker in attackers)
    alike: defaultdict[object, list[tuple[int, Creature, TargetNumbers]]] = defaultdict(list)
    for place, listed in enumerate(targets):
        target = listed.playing_by(rules)
        numbers = TargetNumbers.of(target)
        assert isinstance(numbers.wrestle, Modifier)
        likeness = (
            Defences.of(target).only(dealt),
            numbers.can_be_held,
            numbers.wrestle.boost.named(),
            target.felt_conditions,
            any_invisible and target.sees_invisible,
        )
        alike[likeness].append((place, target, numbers))
    return (_Group(members, rules) for members in alike.values())
