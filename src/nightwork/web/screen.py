"""All that one server knows: its settings, the heist in play, and who is waiting for news of it."""

import asyncio
from contextlib import suppress
from pathlib import Path
from typing import Annotated, Any

from fastapi import Depends, Request

from nightwork.errors import BadInput, NightworkError
from nightwork.forecast.background import Background
from nightwork.heist import Heist
from nightwork.importers.entry import Entry
from nightwork.store import HeistFile
from nightwork.web.addresses import LOOPBACK
from nightwork.web.saves import Saves
from nightwork.web.settings import Role, Settings, new_key
from nightwork.web.sitting import Sitting

_POLL_SECONDS = 0.25


class Screen:
    """Use it only from the event loop, in routes that are `async`. That is what keeps taps in order."""

    def __init__(self, folder: Path, port: int, *, lan: bool = False) -> None:
        self.port, self.lan = port, lan
        self.saves = Saves(folder / "heists")
        self.sitting: Sitting | None = None
        self.brought: dict[str, dict[str, Entry]] = {}
        """The creatures of the last drop or paste, by label, under an id of that drop."""
        self.forecast: Background | None = None
        """The last that the Prepare page started."""
        self.closing = False
        self.news = asyncio.Event()
        """Set, and replaced, whenever anything may have changed."""
        # Each port has its own links, so two tables on one machine stay apart.
        self._settings_path = folder / "screens" / f"{port}.json"
        self.settings = Settings.read(self._settings_path)
        self.remember()

    @property
    def version(self) -> str:
        return self.sitting.version if self.sitting else ""

    def link(self, role: Role, address: str = LOOPBACK) -> str:
        return f"http://{address}:{self.port}/{role}?key={self.settings.key(role)}"

    def remember(self, **changes: Any) -> None:
        settings = self.settings.model_copy(update=changes)
        settings.write(self._settings_path)
        self.settings = settings
        self.announce()

    def renew(self, *roles: Role) -> None:
        """The old links stop working, and so do the pages that were opened by them."""
        self.remember(**{f"{role}_key": new_key() for role in roles})

    def open(self, path: Path) -> Sitting:
        path = path.resolve()
        sitting = Sitting(path, HeistFile.open(path))
        self.remember(playing=path)
        if self.sitting:
            self.sitting.file.close()
        self.sitting = sitting
        return sitting

    def start(self, heist: Heist) -> Sitting:
        return self.open(self.saves.create(heist))

    def announce(self) -> None:
        news, self.news = self.news, asyncio.Event()
        news.set()

    def refresh(self) -> None:
        """Take in what another program, such as the command line, has done to the file."""
        if self.sitting and self.sitting.file.refresh():
            self.announce()

    async def watch(self) -> None:
        while True:
            await asyncio.sleep(_POLL_SECONDS)
            with suppress(NightworkError):  # the GM's next tap meets the same fault, and is told of it
                self.refresh()


class NoHeist(BadInput):
    """A page needs a heist, and none is open."""


async def _screen(request: Request) -> Screen:
    screen: Screen = request.app.state.screen
    return screen


async def _sitting(request: Request) -> Sitting:
    screen = await _screen(request)
    if not screen.sitting:
        raise NoHeist("Start or open a heist first.")
    screen.refresh()
    return screen.sitting


OnScreen = Annotated[Screen, Depends(_screen)]
InPlay = Annotated[Sitting, Depends(_sitting)]
"""A route with a parameter of this type sends the GM to choose a heist if none is open."""
