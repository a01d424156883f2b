"""Before the evening: why a guard is hard, what other rules would do, and how a plan is likely to go.

The whole form lives in the page's address. The slow parts run off the event loop, so play goes on.
"""

import json
from collections.abc import Callable, Mapping
from contextlib import suppress
from typing import Annotated, Any
from urllib.parse import urlencode

from fastapi import APIRouter, Depends, Request
from starlette.concurrency import run_in_threadpool
from starlette.responses import Response

from nightwork.balance import charts, grids, tables
from nightwork.balance.presets import CHOKE, offers
from nightwork.balance.typical import LEVELS
from nightwork.errors import BadInput
from nightwork.files.plain import plain
from nightwork.files.writing import house_rules_data, yaml_text
from nightwork.forecast.background import Background
from nightwork.forecast.report import CAUTION
from nightwork.heist import SetRules
from nightwork.rules.choke.attempt import GARROTES
from nightwork.rules.presets import rules_name
from nightwork.web.fields import Fields, Given
from nightwork.web.pages.rules import house_rules_in
from nightwork.web.rendering import Page, download, go_to, page
from nightwork.web.screen import InPlay, OnScreen
from nightwork.web.views.trial import IN_PLAY, Trial
from nightwork.words import one_of

router = APIRouter(prefix="/prepare")
PAGE = Page(router, "Prepare")

_VOCABULARY: Mapping[str, Any] = {
    "CAUTION": CAUTION,
    "CHOKE": CHOKE,
    "GARROTES": GARROTES,
    "IN_PLAY": IN_PLAY,
    "LEVELS": LEVELS,
    "figure": grids.figure,
    "rules_name": rules_name,
}
_DOWNLOADS: Mapping[str, Callable[[Trial], str]] = {
    # Without a byte order mark, Excel takes a CSV to be in the local code page.
    "sweep.csv": lambda trial: "\N{BYTE ORDER MARK}" + tables.csv_text(*trial.balances),
    "sweep.json": lambda trial: json.dumps(plain(list(tables.records(*trial.balances)))),
    "sweep.svg": lambda trial: charts.sheet(trial.views()),
    "house-rules.yaml": lambda trial: yaml_text(house_rules_data(trial.rules)),
}


async def _trial(screen: OnScreen, given: Given) -> Trial:
    playing, guards = screen.playing, screen.evening.favourites.guards
    return Trial(given, playing.heist, playing.id, guards) if playing else Trial(given, None, "", guards)


Tried = Annotated[Trial, Depends(_trial)]


@router.get("")
async def show(request: Request, screen: OnScreen, trial: Tried) -> Response:
    def slow_parts() -> dict[str, Any]:
        return {"breakdowns": trial.breakdowns(), "charts": trial.charts(), "offers": offers()}

    values = await run_in_threadpool(slow_parts)
    work = screen.forecast if screen.forecast and screen.forecast.subject == trial.subject else None
    is_current = False
    with suppress(BadInput):  # a route may be half typed
        is_current = bool(work and work.jobs == trial.jobs())
    values |= {"trial": trial, "work": work, "is_current": is_current, "query": _query(trial.given)}
    return page(request, "prepare.html", **values, **_VOCABULARY)


@router.get("/download/{name}")
async def save(name: str, trial: Tried) -> Response:
    name = one_of(name, _DOWNLOADS, "something to download")
    return download(await run_in_threadpool(_DOWNLOADS[name], trial), name)


@router.post("")
async def redraw(given: Given) -> Response:
    return _back(given)


@router.post("/site")
async def choose_site(given: Given) -> Response:
    return go_to(PAGE.path, site=given.raw("other_site"))


@router.post("/preset")
async def try_preset(given: Given) -> Response:
    return _back(given, "rules.")


@router.post("/use")
async def use_rules(screen: OnScreen, playing: InPlay, given: Given) -> Response:
    screen.check(given.raw("seen"))
    playing.do(SetRules(house_rules_in(given)))
    return _back(given, "rules.")


@router.post("/forecast")
async def start_forecast(screen: OnScreen, trial: Tried) -> Response:
    if trial.slips:
        raise BadInput(*trial.slips)
    jobs = trial.jobs()
    if screen.forecast:
        screen.forecast.stop()
    screen.forecast = Background(jobs, screen.host.apart, subject=trial.subject)
    return _back(trial.given)


@router.post("/stop")
async def stop_forecast(screen: OnScreen, given: Given) -> Response:
    if screen.forecast:
        screen.forecast.stop()
    return _back(given)


def _query(given: Fields, *dropped: str) -> str:
    unwanted = ("seen", "here", *dropped)
    return urlencode(
        [(name, value) for name, value in given.pairs if value and not name.startswith(unwanted)]
    )


def _back(given: Fields, *dropped: str) -> Response:
    return go_to(f"{PAGE.path}?{_query(given, *dropped)}")
