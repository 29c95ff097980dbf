"""The web server: one page and one WebSocket, both behind a side's token."""

import asyncio
import errno
import socket
from contextlib import suppress
from ipaddress import ip_address

from hb_env.errors import InputError, needs_extra
from hb_env.play.table import Line, Table
from hb_env.view.page import live_page

with needs_extra("play"):
    import uvicorn
    import websockets  # noqa: F401  Uvicorn would find it missing only once a page connects.
    from starlette.applications import Starlette
    from starlette.requests import Request
    from starlette.responses import HTMLResponse, PlainTextResponse, Response
    from starlette.routing import Route, WebSocketRoute
    from starlette.websockets import WebSocket, WebSocketDisconnect

MAX_BUFFERED_BYTES = 2**20
"""A message this large is not even read: its connection is closed, and may rejoin."""
_PING_S = 5.0
_PAGE_HEADERS = {"Cache-Control": "no-store", "Referrer-Policy": "no-referrer", "X-Frame-Options": "DENY"}


class Server:
    """Listens from the moment that it is made. Port 0 is any free one."""

    def __init__(self, table: Table, host: str = "127.0.0.1", port: int = 0) -> None:
        self._table, self._socket = table, _listen(host, port)
        address, port = self._socket.getsockname()[:2]
        name = socket.gethostname() if ip_address(address).is_unspecified else f"[{host}]" if ":" in host else host
        self.links = {team: f"http://{name}:{port}/?token={token}" for team, token in table.tokens.items()}
        app = Starlette(routes=[Route("/", self._page), WebSocketRoute("/socket", self._connect)])
        config = uvicorn.Config(
            app,
            lifespan="off",
            log_level="error",
            ws_max_size=MAX_BUFFERED_BYTES,
            ws_ping_interval=_PING_S,
            ws_ping_timeout=_PING_S,
            timeout_graceful_shutdown=2,
        )
        self._uvicorn = uvicorn.Server(config)

    def run(self) -> None:
        """Serves until the match is over, or until `stop` or an interrupt."""
        with self._socket:
            asyncio.run(self._serve())

    def stop(self) -> None:
        self._uvicorn.should_exit = True

    async def _serve(self) -> None:
        clock = asyncio.create_task(self._table.run_clock())
        clock.add_done_callback(lambda _: self.stop())
        await self._uvicorn.serve([self._socket])
        if clock.done():
            clock.result()  # A policy's failure, if that is what ended it.

    async def _page(self, request: Request) -> Response:
        if self._table.team_of(request.query_params.get("token", "")) is None:
            return PlainTextResponse("This is not a link to this match. Use one that `hb play` printed.", 403)
        return HTMLResponse(live_page(), headers=_PAGE_HEADERS)

    async def _connect(self, websocket: WebSocket) -> None:
        team = self._table.team_of(websocket.query_params.get("token", ""))
        # Browsers always say which site opened a socket. Other programs may not, and have no site to be foreign.
        origin, own = websocket.headers.get("origin"), websocket.headers.get("host")
        if team is None or origin not in (None, f"http://{own}", f"https://{own}"):
            await websocket.close()
            return
        await websocket.accept()
        line = self._table.join(team)
        sender = asyncio.create_task(_send_all(websocket, line))
        try:
            while (message := await websocket.receive())["type"] == "websocket.receive":
                self._table.hear(line, message.get("text") or message.get("bytes") or "")
                await asyncio.sleep(0)  # A backlog of messages must not keep the clock waiting.
        finally:
            sender.cancel()
            self._table.leave(line)


async def _send_all(websocket: WebSocket, line: Line) -> None:
    with suppress(WebSocketDisconnect, RuntimeError):  # The latter: the connection closed in mid-send.
        while isinstance(item := await line.outbox.get(), str):
            await websocket.send_text(item)
        await websocket.close(item)


def _listen(host: str, port: int) -> socket.socket:
    try:
        return socket.create_server((host, port), family=socket.AF_INET6 if ":" in host else socket.AF_INET)
    except (OSError, TypeError) as error:
        if getattr(error, "errno", None) == errno.EADDRINUSE:
            raise InputError(f"port {port} is in use; choose another with --port, or any free one with 0") from None
        raise InputError(f"cannot listen on {host!r}, port {port}: {getattr(error, 'strerror', error)}") from None
