"""The outcomes of one request that matter to a rule, each with its whole-number weight."""

from collections import Counter
from collections.abc import Sequence
from functools import cache, lru_cache, reduce
from itertools import accumulate, product
from typing import TypeAlias

from nightwork.dice.column import Column, Weight
from nightwork.dice.distribution import Distribution, totals
from nightwork.dice.modifier import Boost, Modifier
from nightwork.dice.requests import D20, Bar, Blow, Harm, grade, kept, rerolled, succeeded

Chances: TypeAlias = tuple[Sequence[tuple[int, Weight]], int]
"""Each answer that can come up with its weight, and the weight of them all."""

_FACES = range(1, 21)


def chances(request: D20 | Harm) -> Chances:
    return _d20_chances(request) if isinstance(request, D20) else _harm_chances(request)


def _d20_chances(request: D20) -> Chances:
    _, (_, bonus, boost), against, naturals, wins_ties = request
    if not isinstance(against, Column):
        return _possible_grades(bonus, boost, against, naturals, wins_ties)

    def ways(bar: Bar) -> tuple[int, ...]:
        return _grades_against(bonus, boost, bar, naturals, wins_ties)

    # Advantage or bonus dice on some targets' side would give the column no common total.
    (total,) = {sum(ways(bar)) for bar in against.distinct}
    return list(enumerate(against.weigh(ways))), total


@lru_cache(maxsize=4096)
def _possible_grades(bonus: int, boost: Boost, bar: Bar, naturals: bool, wins_ties: bool) -> Chances:
    ways = _grades_against(bonus, boost, bar, naturals, wins_ties)
    return [(result, weight) for result, weight in enumerate(ways) if weight], sum(ways)


def _grades_against(bonus: int, boost: Boost, bar: Bar, naturals: bool, wins_ties: bool) -> tuple[int, ...]:
    if isinstance(bar, Modifier):
        return _grades(boost, (bar.bonus + (not wins_ties) - bonus,), bar.boost, naturals)
    bars = (bar,) if isinstance(bar, int) else bar
    return _grades(boost, tuple(lowest - bonus for lowest in bars), None, naturals)


@lru_cache(maxsize=4096)
def _grades(boost: Boost, bars: tuple[int, ...], opposed: Boost | None, naturals: bool) -> tuple[int, ...]:
    """The ways to each grade, for a roller whose modifier has been taken off the bars."""
    ways = [0] * (len(bars) + 1 + naturals)
    for swing, swing_ways in _swing(boost, opposed).items():
        grades = {face: grade(face, face + swing, bars, naturals) for face in _FACES}
        lowest_success = next((face for face in _FACES if succeeded(grades[face], len(ways))), 21)
        for face, face_ways in _naturals(boost.edge, lowest_success if boost.reroll else None).items():
            ways[grades[face]] += swing_ways * face_ways
    return tuple(ways)


@lru_cache(maxsize=256)
def _swing(boost: Boost, opposed: Boost | None) -> Distribution:
    """What chance adds besides the d20: bonus dice, less the other side's dice."""
    if opposed is None:
        return totals(boost.bonus)
    theirs = _naturals(opposed.edge, None).plus(totals(opposed.bonus))
    highest = theirs.lowest + len(theirs.ways) - 1
    return totals(boost.bonus).plus(Distribution(-highest, theirs.ways[::-1]))


@cache
def _naturals(edge: int, reroll_below: int | None) -> Distribution:
    """The d20 that counts in the end."""
    ways: Counter[int] = Counter()
    for faces in product(_FACES, repeat=1 + abs(edge)):
        if reroll_below is None:
            ways[kept(faces, edge)] += 1
        elif kept(faces, edge) >= reroll_below:
            ways[kept(faces, edge)] += len(_FACES)
        else:
            ways.update(kept(rerolled(faces, face), edge) for face in _FACES)
    return Distribution(1, tuple(ways[face] for face in _FACES))


def _harm_chances(request: Harm) -> Chances:
    at_least = _ways_to_reach(request.blows)
    total, hp = at_least[0], request.hp

    def reaching(amount: int) -> int:
        return at_least[amount] if amount < len(at_least) else 0

    def none_or_some(hp: int) -> tuple[int, int]:
        return (enough := reaching(hp)), total - enough

    if isinstance(hp, Column):
        return list(enumerate(hp.weigh(none_or_some))), total
    ways: Sequence[int] = none_or_some(hp)
    if request.counted:
        ways = [reaching(hp), *(reaching(hp - left) - reaching(hp - left + 1) for left in range(1, hp + 1))]
    return [(left, weight) for left, weight in enumerate(ways) if weight], total


@lru_cache(maxsize=1024)
def _ways_to_reach(blows: tuple[Blow, ...]) -> list[int]:
    """For each amount from 0, the ways to deal at least that much."""
    ways = reduce(Distribution.plus, map(_dealt, blows)).ways
    return list(accumulate(reversed(ways)))[::-1]


def _dealt(blow: Blow) -> Distribution:
    ways = [0] * (blow.dealt(blow.dice.highest) + 1)
    for total, total_ways in totals(blow.dice).items():
        ways[blow.dealt(total)] += total_ways
    return Distribution(0, tuple(ways))
