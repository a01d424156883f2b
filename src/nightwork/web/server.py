"""Listening on a port, and stopping at once."""

import socket
from collections.abc import Callable

import uvicorn

from nightwork.errors import BadInput
from nightwork.web.addresses import LOOPBACK
from nightwork.web.app import create_app
from nightwork.web.screen import Screen


def listen(port: int, *, lan: bool) -> socket.socket:
    try:
        listener = socket.create_server(("" if lan else LOOPBACK, port))
    except OSError:
        raise BadInput(
            f"Port {port} cannot be used. If Nightwork is already running, use its link; "
            "if not, choose another with --port."
        ) from None
    # Connections inherit this. Without it, an answer's body waits for its headers to be acknowledged.
    listener.setsockopt(socket.IPPROTO_TCP, socket.TCP_NODELAY, 1)
    return listener


class Server(uvicorn.Server):
    def __init__(self, screen: Screen, on_ready: Callable[[], None] = lambda: None) -> None:
        config = uvicorn.Config(
            create_app(screen),
            log_level="error",
            access_log=False,  # a link's key is in its address
            proxy_headers=False,
            server_header=False,
            ws="none",
            timeout_graceful_shutdown=1,
        )
        super().__init__(config)
        self.screen, self.on_ready = screen, on_ready

    async def startup(self, sockets: list[socket.socket] | None = None) -> None:
        await super().startup(sockets)
        self.on_ready()

    async def shutdown(self, sockets: list[socket.socket] | None = None) -> None:
        """Open streams would otherwise be waited for."""
        self.screen.closing = True
        self.screen.announce()
        await super().shutdown(sockets)
