"""The outcomes of one request that matter to a rule, each with its whole-number weight."""

from collections import Counter
from collections.abc import Callable, Sequence
from fractions import Fraction
from functools import cache, lru_cache, reduce
from itertools import accumulate, product
from typing import TypeAlias

from nightwork.dice.column import Column, Weight
from nightwork.dice.distribution import Distribution, totals
from nightwork.dice.modifier import Boost, Modifier
from nightwork.dice.requests import D20, Bar, Blow, Harm, bars_of, grade, kept, rerolled, succeeded

Chances: TypeAlias = tuple[Sequence[tuple[int, Weight]], int]
"""Each answer that can come up with its weight, and the weight of them all."""

_FACES = range(1, 21)


def chances(request: D20 | Harm) -> Chances:
    return _d20_chances(request) if isinstance(request, D20) else _harm_chances(request)


def chance_to_pass(request: D20) -> Fraction:
    """For a check or a save against one target."""
    _, (_, bonus, boost), against, naturals, wins_ties = request
    assert not isinstance(against, Column)
    fails, passes = _grades_against(bonus, boost, against, naturals, wins_ties)
    return Fraction(passes, fails + passes)


def _d20_chances(request: D20) -> Chances:
    _, (_, bonus, boost), against, naturals, wins_ties = request
    if not isinstance(against, Column):
        return _possible_grades(bonus, boost, against, naturals, wins_ties)
    return _column_grades(bonus, boost, against, naturals, wins_ties)


@lru_cache(maxsize=32)
def _column_grades(
    bonus: int, boost: Boost, against: Column[Bar], naturals: bool, wins_ties: bool
) -> Chances:
    """Kept, because the table's roll is the same for every attacker of a sweep."""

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
    if not isinstance(bar, Modifier):
        return _grades(boost, tuple(lowest - bonus for lowest in bars_of(bar)), None, naturals)
    needed = bar.bonus + (not wins_ties) - bonus
    if bar.boost.reroll:
        return _rerolled_contest(boost, needed, bar.boost)
    return _grades(boost, (needed,), bar.boost, naturals)


@lru_cache(maxsize=4096)
def _grades(boost: Boost, bars: tuple[int, ...], opposed: Boost | None, naturals: bool) -> tuple[int, ...]:
    """The ways to each grade, for a roller whose modifier has been taken off the bars."""
    ways = [0] * (len(bars) + 1 + naturals)
    for swing, swing_ways in _swing(boost, opposed).items():
        grades = {face: grade(face, face + swing, bars, naturals) for face in _FACES}
        for (first, second), face_ways in _throws(boost.edge, boost.reroll).items():
            result = grades[first]
            ways[result if succeeded(result, len(ways)) else grades[second]] += swing_ways * face_ways
    return tuple(ways)


@lru_cache(maxsize=256)
def _swing(boost: Boost, opposed: Boost | None) -> Distribution:
    """What chance adds besides the d20: bonus dice, less the other side's dice."""
    if opposed is None:
        return totals(boost.bonus)
    d20 = Distribution(1, tuple(_throws(opposed.edge, False)[face, face] for face in _FACES))
    return totals(boost.bonus).plus(d20.plus(totals(opposed.bonus)).negated())


@lru_cache(maxsize=256)
def _rerolled_contest(boost: Boost, needed: int, opposed: Boost) -> tuple[int, int]:
    """The ways to lose and to win, when whoever is behind uses the reroll that they still have."""
    leads: Counter[tuple[int, int, int, int]] = Counter()
    throws = product(_throws(boost.edge, boost.reroll).items(), _throws(opposed.edge, True).items())
    for ((mine, my_second), my_ways), ((theirs, their_second), their_ways) in throws:
        lead = mine - theirs, my_second - theirs, mine - their_second, my_second - their_second
        leads[lead] += my_ways * their_ways
    ways = [0, 0]
    for swing, swing_ways in totals(boost.bonus).plus(totals(opposed.bonus).negated()).items():
        bar = needed - swing
        for (at_first, after_mine, after_theirs, after_both), lead_ways in leads.items():
            if at_first >= bar:
                won = after_theirs >= bar or after_both >= bar
            else:
                won = after_mine >= bar and after_both >= bar
            ways[won] += swing_ways * lead_ways
    return ways[0], ways[1]


@cache
def _throws(edge: int, reroll: bool) -> Counter[tuple[int, int]]:
    """The d20 that counts at first, and the one that would after the reroll, if there is one."""
    throws = list(product(_FACES, repeat=1 + abs(edge)))
    if reroll:
        return Counter(
            (kept(faces, edge), kept(rerolled(faces, face), edge)) for faces in throws for face in _FACES
        )
    return Counter((kept(faces, edge), kept(faces, edge)) for faces in throws)


def _harm_chances(request: Harm) -> Chances:
    reaching, hp = _ways_to_reach(request.blows), request.hp
    total = reaching(0)

    def none_or_some(hp: int) -> tuple[int, int]:
        return (enough := reaching(hp)), total - enough

    if isinstance(hp, Column):
        return list(enumerate(hp.weigh(none_or_some))), total
    ways: Sequence[int] = none_or_some(hp)
    if request.counted:
        ways = [reaching(hp), *(reaching(hp - left) - reaching(hp - left + 1) for left in range(1, hp + 1))]
    return [(left, weight) for left, weight in enumerate(ways) if weight], total


@lru_cache(maxsize=128)
def _ways_to_reach(blows: tuple[Blow, ...]) -> Callable[[int], int]:
    """The ways to deal at least some amount. The widest blow is only added in for the amounts asked about."""
    *others, widest = sorted(map(_dealt, blows), key=lambda dealt: len(dealt.ways))
    at_least = list(accumulate(reversed(widest.ways)))[::-1]

    def alone(amount: int) -> int:
        return at_least[amount] if amount < len(at_least) else 0

    if not others:
        return alone
    rest = list(reduce(Distribution.plus, others).items())
    return cache(lambda amount: sum(ways * alone(max(0, amount - dealt)) for dealt, ways in rest))


def _dealt(blow: Blow) -> Distribution:
    ways = [0] * (blow.dealt(blow.dice.highest) + 1)
    for total, total_ways in totals(blow.dice).items():
        ways[blow.dealt(total)] += total_ways
    return Distribution(0, tuple(ways))
