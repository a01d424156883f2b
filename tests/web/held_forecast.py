"""The command line, with forecasts that stand still after their first runs, so that none ends of itself."""

from multiprocessing import parent_process

from nightwork.cli.main import run
from nightwork.forecast import background
from nightwork.forecast.sampling import in_turns


def first_turn_only(jobs):
    yield next(in_turns(jobs))
    parent_process().join()


# The forecast's own process imports this file again, and so gets the same change.
background.in_turns = first_turn_only

if __name__ == "__main__":
    run()
