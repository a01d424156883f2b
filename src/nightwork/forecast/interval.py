"""How far a share of some runs may be from the true chance."""

from math import sqrt
from statistics import NormalDist

CONFIDENCE = 0.95

_Z = NormalDist().inv_cdf((1 + CONFIDENCE) / 2)


def interval(count: int, runs: int) -> tuple[float, float]:
    """Wilson's score interval. Unlike the usual one, it does not shrink to nothing at none or all."""
    spread = _Z * sqrt(count * (runs - count) / runs + _Z**2 / 4)
    low, high = ((count + _Z**2 / 2 + side * spread) / (runs + _Z**2) for side in (-1, 1))
    return low if count else 0.0, high if count < runs else 1.0


def margin(count: int, runs: int) -> float:
    """The distance to the further end of the interval."""
    return max(abs(end - count / runs) for end in interval(count, runs))
