"""Forecasts that run while play goes on."""

from collections.abc import Iterator, Sequence
from fractions import Fraction
from functools import partial

from nightwork.forecast.apart import Apart, in_a_process
from nightwork.forecast.plan import Plan
from nightwork.forecast.report import Forecast
from nightwork.forecast.sampling import MARGIN, forecasts, in_turns
from nightwork.heist import Heist


class Background:
    """Starts at once, and nothing here ever waits for it."""

    def __init__(
        self,
        jobs: Sequence[tuple[Heist, Plan]],
        apart: Apart = in_a_process,
        *,
        seed: int = 0,
        margin: Fraction = MARGIN,
    ) -> None:
        self.jobs = list(jobs)
        self.latest: list[Forecast] = []
        self.problem = ""
        self.is_running = True
        self._end = apart(partial(_refined, self.jobs, seed, margin), self._hear)

    @property
    def progress(self) -> Fraction:
        return sum((forecast.progress for forecast in self.latest), Fraction()) / len(self.jobs)

    def stop(self) -> None:
        """What it has found so far is kept."""
        self.is_running = False
        self._end()

    def _hear(self, news: list[Forecast] | str) -> None:
        if not self.is_running:
            return
        if isinstance(news, str):
            self.problem = news
        else:
            self.latest = news
        if self.problem or self.progress == 1:
            self.stop()


def _refined(jobs: Sequence[tuple[Heist, Plan]], seed: int, margin: Fraction) -> Iterator[list[Forecast]]:
    return in_turns([forecasts(heist, plan, seed=seed, margin=margin) for heist, plan in jobs])
