"""Work that is done in another interpreter. A thread would share this one's lock with play, and slow it."""

import os
import signal
from collections.abc import Callable, Iterable
from contextlib import suppress
from multiprocessing import get_context
from threading import Event, Thread
from typing import Any

from nightwork.errors import NightworkError

Job = Callable[[], Iterable[Any]]
"""It is pickled, and so is each thing that it yields, which is never text."""
Hear = Callable[[Any], object]
"""Given each thing that a job yields, or else the text of what went wrong."""
Apart = Callable[[Job, Hear], Callable[[], object]]
"""Starts a job at once, and gives the way to end it. Call that when nothing more is wanted of the job."""

_GLANCE = 0.05
"""Seconds between looks at whether to stop."""


def carry_out(job: Job, tell: Hear) -> None:
    """The far side of an `Apart`."""
    try:
        for news in job():
            tell(news)
    except NightworkError as error:
        tell(str(error))


def in_a_process(job: Job, hear: Hear) -> Callable[[], None]:
    stopping = Event()

    def listen() -> None:
        context = get_context("spawn")
        ours, theirs = context.Pipe(duplex=False)
        worker = context.Process(target=_work, args=(job, theirs), daemon=True)
        with ours:
            with theirs:
                worker.start()
            try:
                while not stopping.is_set():
                    if ours.poll(_GLANCE):
                        hear(ours.recv())
            except (EOFError, OSError):
                hear("The work broke off. The server's terminal may say why.")
            worker.terminate()
        worker.join()

    Thread(target=listen, daemon=True).start()
    return stopping.set


def _work(job: Job, pipe: Any) -> None:
    signal.signal(signal.SIGINT, signal.SIG_IGN)  # Ctrl-C is for the parent, which then ends this
    if hasattr(os, "nice"):
        os.nice(10)
    with suppress(BrokenPipeError):
        carry_out(job, pipe.send)
