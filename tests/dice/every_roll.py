"""Plays something once for every way that its dice can fall."""

from collections import defaultdict
from fractions import Fraction
from functools import cache

import icepool

from nightwork.dice.answers import AnswerNeeded, Answers


@cache
def _sums(dice):
    die = sum(count @ icepool.d(die.sides) for count, die in dice.groups)
    return [(total, die.probability(total)) for total in die.outcomes()]


def every_roll(play, first=()):
    """The chance of each thing that `play(answers)` returns, after the answers in `first`."""
    chances = defaultdict(Fraction)
    waiting = [(tuple(first), Fraction(1))]
    while waiting:
        given, chance = waiting.pop()
        try:
            outcome = play(Answers(given, digital="none"))
        except AnswerNeeded as need:
            waiting += [((*given, total), chance * share) for total, share in _sums(need.question.dice)]
        else:
            chances[outcome] += chance
    return dict(chances)


class Person:
    """Gives prepared replies, and remembers what was asked."""

    def __init__(self, *replies):
        self.replies = list(replies)
        self.asked = []

    def __call__(self, question):
        self.asked.append(question)
        return str(self.replies.pop(0))
