"""A forecast that runs while play goes on."""

from fractions import Fraction
from functools import partial

from nightwork.forecast.apart import Apart, in_a_process
from nightwork.forecast.plan import Plan
from nightwork.forecast.report import Forecast
from nightwork.forecast.sampling import MARGIN, forecasts
from nightwork.heist import Heist


class Background:
    """Starts at once, and nothing here ever waits for it."""

    def __init__(
        self, heist: Heist, plan: Plan, apart: Apart = in_a_process, *, margin: Fraction = MARGIN
    ) -> None:
        self.latest: Forecast | None = None
        self.problem = ""
        self.is_running = True
        self._end = apart(partial(forecasts, heist, plan, margin=margin), self._hear)

    def stop(self) -> None:
        """What it has found so far is kept."""
        self.is_running = False
        self._end()

    def _hear(self, news: Forecast | str) -> None:
        if not self.is_running:
            return
        if isinstance(news, str):
            self.problem = news
        else:
            self.latest = news
        if isinstance(news, str) or news.progress == 1:
            self.stop()
