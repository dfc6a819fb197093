"""Relay an MCP client's calls to a browser tab that the person shares. See also web/agent/relay.js."""

import asyncio
import itertools
import json
import secrets
import sys
import threading
import webbrowser
from collections.abc import AsyncIterator
from contextlib import asynccontextmanager, suppress
from http import HTTPStatus
from urllib.parse import urlsplit

from websockets import ConnectionClosed, Origin, Request, Response
from websockets.asyncio.server import ServerConnection, serve

from sable.api.studio import Studio
from sable.hosts.mcp.server import Announce, CallTool
from sable.tools.toolbox import Result, refused

_LOAD_TIMEOUT_S = 20
"""How long a call waits for a tab to load."""
_CLOSE_CODE_TAKEN = 4001
_LARGEST_MESSAGE = 64 << 20


class _Relay:
    """Sends calls to one tab at a time: the first to connect, until it closes."""

    def __init__(self, announce: Announce) -> None:
        self.token, self.address = secrets.token_urlsafe(24), ""
        self._announce = announce
        self._tab: ServerConnection | None = None
        self._last_called: ServerConnection | None = None
        self._connected, self._sending = asyncio.Event(), asyncio.Lock()
        self._ids = itertools.count(1)
        self._waiting: dict[int, asyncio.Future[Result]] = {}

    def check_token(self, connection: ServerConnection, request: Request) -> Response | None:
        known = secrets.compare_digest(request.path.encode(errors="replace"), f"/{self.token}".encode())
        return None if known else connection.respond(HTTPStatus.FORBIDDEN, "That is not this run's token.\n")

    async def serve_tab(self, tab: ServerConnection) -> None:
        if self._tab:
            await tab.close(_CLOSE_CODE_TAKEN, "Another tab has the agent.")
            return
        self._tab = tab
        self._connected.set()
        try:
            with suppress(ConnectionClosed):
                async for text in tab:
                    message = json.loads(text)
                    if "tools" in message:
                        await self._announce(message["tools"])
                    else:
                        self._answer(message["id"], message["result"])
        finally:
            self._tab = None
            self._connected.clear()
            for number in list(self._waiting):
                self._answer(number, refused("The studio's tab was closed or reloaded before it answered."))

    async def call(self, name: str, arguments: object) -> Result:
        deadline = asyncio.get_running_loop().time() + _LOAD_TIMEOUT_S
        async with self._sending:
            with suppress(TimeoutError):
                async with asyncio.timeout_at(deadline):
                    await self._connected.wait()
            if not self._tab:
                return refused(
                    f"The studio is not open. Ask the person to open {self.address} on this computer."
                )
            answer = self._waiting[number := next(self._ids)] = asyncio.Future[Result]()
            with suppress(ConnectionClosed):  # `serve_tab` then refuses the call.
                await self._tab.send(json.dumps({"id": number, "name": name, "input": arguments}))
            reloaded, self._last_called = self._last_called not in (None, self._tab), self._tab
        result = await answer
        if reloaded:
            result["content"][0]["text"] += (
                "\nThe page has been loaded again since your last call, so look at the sheet."
            )
        return result

    def _answer(self, number: int, result: Result) -> None:
        answer = self._waiting.pop(number)
        if not answer.cancelled():
            answer.set_result(result)


@asynccontextmanager
async def in_tab(site_url: str, open_browser: bool, announce: Announce) -> AsyncIterator[CallTool]:
    """Run the relay for the studio at `site_url`, on loopback. It admits only that origin, with the token."""
    relay, site = _Relay(announce), urlsplit(site_url)
    await announce(Studio().tools())
    async with serve(
        relay.serve_tab,
        site.hostname,
        0,
        origins=[Origin(f"{site.scheme}://{site.netloc}")],
        process_request=relay.check_token,
        max_size=_LARGEST_MESSAGE,
        ping_interval=None,  # A laptop that wakes from sleep would otherwise lose its tab.
    ) as server:
        (socket,) = server.sockets
        relay.address = f"{site_url}#relay={socket.getsockname()[1]}/{relay.token}"
        print(f"Sable is at {relay.address}", file=sys.stderr, flush=True)
        if open_browser:  # Some ways of opening a browser return only when it is closed.
            threading.Thread(target=webbrowser.open, args=(relay.address,), daemon=True).start()
        yield relay.call
