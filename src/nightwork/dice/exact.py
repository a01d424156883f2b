"""The exact driver: it answers each request with every outcome, and adds up whole-number weights."""

from collections import defaultdict
from collections.abc import Callable
from fractions import Fraction
from math import gcd, lcm
from typing import Any, TypeAlias

from nightwork.dice.chances import chances
from nightwork.dice.column import Weight, extreme
from nightwork.dice.requests import D20, Boosts, Choice, Side, Stage
from nightwork.errors import BadInput

MOST_DIGITS = 1000
_LONGEST_DENOMINATOR = 10**MOST_DIGITS

Ratio: TypeAlias = tuple[Weight, int]
"""A chance, not reduced. Over a column of targets the denominator is common to all."""

Path: TypeAlias = tuple[Any, Weight, int]
"""Where one run of a rule ends (a result or a stage), and the chance of that run."""


class Exact:
    """The chance of reaching a goal, when the attacker chooses for it and the target against it.

    A stage may lead back to itself, which is solved by algebra, but not to an earlier stage.
    """

    def __init__(self, goal: Callable[[Any], bool], boosts: Boosts | None = None) -> None:
        self._goal = goal
        self._boosts = boosts
        self._solved: dict[Stage, Ratio] = {}

    def chance(self, start: object) -> Fraction:
        """The chance from a stage, or from a result."""
        return _fraction(self.ratio(start))

    def ratio(self, start: object) -> Ratio:
        if not isinstance(start, Stage):
            return self._goal(start), 1
        if (known := self._solved.get(start)) is None:
            known = self._solve(start)
        return known

    def options(self, stage: Stage) -> list[Fraction]:
        """The chance after each weighed option of the choice that opens a stage."""
        return [_fraction(self._value(stage, paths)) for paths in self.paths(stage)[1]]

    def best(self, stage: Stage) -> int:
        """The option that its side should take. Of equals, the first that can change anything."""
        return self._best_paths(stage)[0]

    def is_stalemate(self, stage: Stage) -> bool:
        """Whether a stage can only ever lead back to itself."""
        return all(_stuck(stage, paths) for paths in self.paths(stage)[1])

    def chance_of_reaching(self, stage: Stage, end: object) -> Fraction:
        """That a stage with no choice leads straight to `end`."""
        ratio: Ratio = 0, 1
        for found, weight, total in self.paths(stage)[1][0]:
            if found == end:
                ratio = _add(ratio, weight, total)
        return _fraction(ratio)

    def onward(self, stage: Stage) -> dict[Any, Fraction]:
        """Where a stage leads under best play, with the chance of each."""
        ends: defaultdict[Any, Fraction] = defaultdict(Fraction)
        for end, weight, total in self._best_paths(stage)[1]:
            ends[end] += _fraction((weight, total))
        return ends

    def paths(self, stage: Stage) -> tuple[Side, list[list[Path]]]:
        """Who chooses, and for each option every way that the rule can run.

        A generator cannot be copied, so one answer goes on with it and each other one replays it.
        """
        side: Side = "attacker"
        options: list[list[Path]] = [[]]
        waiting: list[tuple[list[Path], tuple[int, ...], Weight, int]] = [(options[0], (), 1, 1)]
        begin, state = stage
        while waiting:
            paths, answers, weight, total = waiting.pop()
            rule = begin(state)
            try:
                request = next(rule)
                for answer in answers:
                    request = rule.send(answer)
                while True:
                    if isinstance(request, Choice):
                        assert not answers, "a choice with odds must open its stage"
                        side, answer = request.side, 0
                        for option in range(1, request.weighed):
                            options.append([])
                            waiting.append((options[option], (option,), 1, 1))
                    else:
                        if self._boosts and isinstance(request, D20):
                            request = request.boosted(self._boosts)
                        outcomes, out_of = chances(request)
                        total *= out_of
                        for answer, ways in outcomes[1:]:
                            waiting.append((paths, (*answers, answer), weight * ways, total))
                        answer, ways = outcomes[0]
                        weight *= ways
                    answers += (answer,)
                    request = rule.send(answer)
            except StopIteration as end:
                paths.append((end.value, weight, total))
        return side, options

    def _solve(self, start: Stage) -> Ratio:
        """Later stages first, and without recursion: a chain of them is as long as someone's hit points."""
        solved = self._solved
        waiting: list[tuple[Stage, tuple[Side, list[list[Path]]] | None]] = [(start, None)]
        while waiting:
            stage, walk = waiting.pop()
            if walk:
                side, options = walk
                best = self._value(stage, options[0])
                for paths in options[1:]:
                    best = _better(side, best, self._value(stage, paths))
                solved[stage] = best
            elif stage not in solved:
                waiting.append((stage, walk := self.paths(stage)))
                for paths in walk[1]:
                    for end, _, _ in paths:
                        if type(end) is Stage and end != stage:
                            waiting.append((end, None))
        return solved[start]

    def _best_paths(self, stage: Stage) -> tuple[int, list[Path]]:
        side, options = self.paths(stage)
        if len(options) == 1:
            return 0, options[0]
        sign = -1 if side == "attacker" else 1
        ranks = [(sign * _fraction(self._value(stage, paths)), _stuck(stage, paths)) for paths in options]
        best = ranks.index(min(ranks))
        return best, options[best]

    def _value(self, stage: Stage, paths: list[Path]) -> Ratio:
        won: Ratio = 0, 1
        looped: Ratio = 0, 1
        for end, weight, total in paths:
            if type(end) is not Stage:
                if self._goal(end):
                    won = _add(won, weight, total)
            elif end == stage:
                looped = _add(looped, weight, total)
            else:
                ways, out_of = self._solved.get(end) or self._solve(end)
                if ways:
                    won = _add(won, weight * ways, total * out_of)
        if not looped[0] or not won[0]:
            return won
        # value = won + looped * value
        assert isinstance(looped[0], int), "a stage that repeats is solved for one target at a time"
        assert isinstance(won[0], int)
        ways, out_of = won[0] * looped[1], won[1] * (looped[1] - looped[0])
        common = gcd(ways, out_of)
        if out_of // common > _LONGEST_DENOMINATOR:
            raise BadInput(
                f"These odds run past the limit of {MOST_DIGITS:,} digits. Use fewer dice or hit points."
            )
        return ways // common, out_of // common


def _fraction(ratio: Ratio) -> Fraction:
    assert isinstance(ratio[0], int)
    return Fraction(ratio[0], ratio[1])


def _stuck(stage: Stage, paths: list[Path]) -> bool:
    return all(end == stage for end, _, _ in paths)


def _add(ratio: Ratio, ways: Weight, out_of: int) -> Ratio:
    if not ratio[0]:
        return ways, out_of
    common = lcm(ratio[1], out_of)
    return ratio[0] * (common // ratio[1]) + ways * (common // out_of), common


def _better(side: Side, one: Ratio, other: Ratio) -> Ratio:
    common = lcm(one[1], other[1])
    weights = one[0] * (common // one[1]), other[0] * (common // other[1])
    return extreme(max if side == "attacker" else min, weights), common
