"""A tap whose answer was lost is sent again under the same id, and must not be carried out again."""

from starlette.datastructures import Headers
from starlette.responses import RedirectResponse
from starlette.types import ASGIApp, Message, Receive, Scope, Send

_REMEMBERED = 500


class OnlyOnce:
    def __init__(self, app: ASGIApp) -> None:
        self.app = app
        self._led_to: dict[str, str] = {}

    async def __call__(self, scope: Scope, receive: Receive, send: Send) -> None:
        tap = Headers(scope=scope).get("nightwork-tap") if scope.get("method") == "POST" else None
        if not tap:
            return await self.app(scope, receive, send)
        if tap in self._led_to:
            return await RedirectResponse(self._led_to[tap], 303)(scope, receive, send)

        async def send_and_remember(message: Message) -> None:
            if message["type"] == "http.response.start" and message["status"] < 400:
                self._led_to[tap] = Headers(raw=message["headers"]).get("location", "/gm")
                if len(self._led_to) > _REMEMBERED:
                    del self._led_to[next(iter(self._led_to))]
            await send(message)

        return await self.app(scope, receive, send_and_remember)
