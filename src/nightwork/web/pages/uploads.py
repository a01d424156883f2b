"""Starting from a file that is dropped or chosen."""

from contextlib import suppress

from fastapi import APIRouter
from starlette.concurrency import run_in_threadpool
from starlette.responses import Response

from nightwork.errors import BadInput
from nightwork.files.text import decode
from nightwork.heist import Heist, SetRules
from nightwork.importers import read_entries
from nightwork.importers.entry import Entry, all_readable
from nightwork.rules.presets import PRESETS
from nightwork.scenarios import parse_scenario
from nightwork.store.database import MAGIC
from nightwork.web.fields import Given
from nightwork.web.pages.creatures import offer
from nightwork.web.pages.rules import chosen_rules
from nightwork.web.rendering import Page, go_to
from nightwork.web.screen import OnScreen

router = APIRouter(prefix="/heists/upload")
PAGE = Page(router)

_CREATURES_TRIED = 12


@router.post("")
async def upload(screen: OnScreen, given: Given) -> Response:
    """A save or a scenario, known by its content. A creature dropped on this page is taken too."""
    name, content = await given.upload("Choose a saved heist or a scenario file.")
    if content.startswith(MAGIC):
        playing = screen.evening.open(await run_in_threadpool(screen.evening.library.take_in, content, name))
        if preset := given.choice("preset", PRESETS):
            playing.do(SetRules(PRESETS[preset].rules))
        return go_to()
    found = await run_in_threadpool(_scenario_or_creatures, content, name)
    if not isinstance(found, Heist):
        return offer(screen, found)
    screen.evening.start(found, chosen_rules(given))
    return go_to()


def _scenario_or_creatures(content: bytes, name: str) -> Heist | list[Entry]:
    text = decode(content, name)
    try:
        return parse_scenario(text, name)
    except BadInput:
        with suppress(BadInput):
            entries = read_entries(text, name)
            all_readable(entries[:_CREATURES_TRIED])  # a faulty scenario must not pass for a faulty creature
            return entries
        raise
