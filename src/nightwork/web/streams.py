"""Server-sent events. A stream opens with the whole present state, so a late or sleepy page needs no past."""

import asyncio
import json
from collections import Counter
from collections.abc import AsyncIterator, Awaitable, Callable
from time import monotonic

from starlette.responses import Response, StreamingResponse

from nightwork.web.rendering import turned_away
from nightwork.web.screen import Role, Screen

MOST_STREAMS = 100
HEARTBEAT_SECONDS = 5
_GIVING_WAY_SECONDS = 0.03
"""The page that was tapped is drawn first, before the others take their share of the processor."""

_open: Counter[tuple[Screen, Role]] = Counter()


def stream(screen: Screen, role: Role, state: Callable[[], Awaitable[str]]) -> Response:
    """Sends `state` whenever it differs. The heartbeat keeps its own time, so it gives no change away."""
    if _open[screen, role] >= MOST_STREAMS:
        return turned_away(429, "Too many pages are open. Close some.")
    key = screen.key(role)

    async def events() -> AsyncIterator[str]:
        _open[screen, role] += 1
        try:
            sent, next_beat = None, monotonic() + HEARTBEAT_SECONDS
            while not screen.closing and screen.key(role) == key:
                news = screen.news
                if (now := await state()) != sent:
                    sent = now
                    yield f"data: {json.dumps(now)}\n\n"
                try:
                    await asyncio.wait_for(news.wait(), next_beat - monotonic())
                    await asyncio.sleep(_GIVING_WAY_SECONDS)
                except TimeoutError:
                    next_beat = monotonic() + HEARTBEAT_SECONDS
                    yield "event: beat\ndata:\n\n"
        finally:
            _open[screen, role] -= 1

    return StreamingResponse(events(), media_type="text/event-stream")
