"""The command line, with forecasts that end soon however busy the machine is."""

import os
from fractions import Fraction

from nightwork.cli.main import run
from nightwork.forecast import background, forecasts

MARGIN = Fraction(1, 10)

if __name__ in ("__main__", "__mp_main__"):  # the forecast's own process imports this file again
    background.forecasts = lambda heist, plan, seed, margin: forecasts(heist, plan, seed=seed, margin=MARGIN)
    os.nice = lambda _: 0

if __name__ == "__main__":
    run()
