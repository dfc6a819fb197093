"""An MCP client's sheet in a browser tab, shared with the person. web/agent/relay.js is the other end."""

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
from sable.hosts.mcp.server import Announce, Call
from sable.tools.toolbox import Result, refused

_LOAD_TIMEOUT_S = 20
"""How long a call waits for a tab to load."""
_TAKEN = 4001
_LARGEST_MESSAGE = 64 << 20


class _Relay:
    """Calls go to one tab at a time: the first to arrive, until it closes."""

    def __init__(self, announce: Announce) -> None:
        self.token, self.address = secrets.token_urlsafe(24), ""
        self._announce = announce
        self._tab: ServerConnection | None = None
        self._called: ServerConnection | None = None
        self._arrived, self._sending = asyncio.Event(), asyncio.Lock()
        self._ids = itertools.count(1)
        self._waiting: dict[int, asyncio.Future[Result]] = {}

    def check_token(self, connection: ServerConnection, request: Request) -> Response | None:
        known = secrets.compare_digest(request.path.encode(errors="replace"), f"/{self.token}".encode())
        return None if known else connection.respond(HTTPStatus.FORBIDDEN, "That is not this run's token.\n")

    async def attend(self, tab: ServerConnection) -> None:
        if self._tab:
            await tab.close(_TAKEN, "Another tab has the agent.")
            return
        self._tab = tab
        self._arrived.set()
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
            self._arrived.clear()
            for number in list(self._waiting):
                self._answer(number, refused("The studio's tab was closed or reloaded before it answered."))

    async def call(self, name: str, arguments: object) -> Result:
        deadline = asyncio.get_running_loop().time() + _LOAD_TIMEOUT_S
        async with self._sending:
            with suppress(TimeoutError):
                async with asyncio.timeout_at(deadline):
                    await self._arrived.wait()
            if not self._tab:
                return refused(
                    f"The studio is not open. Ask the person to open {self.address} on this computer."
                )
            answer = self._waiting[number := next(self._ids)] = asyncio.Future[Result]()
            with suppress(ConnectionClosed):  # `attend` then answers for it.
                await self._tab.send(json.dumps({"id": number, "name": name, "input": arguments}))
            reloaded, self._called = self._called not in (None, self._tab), self._tab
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
async def in_tab(site_url: str, open_browser: bool, announce: Announce) -> AsyncIterator[Call]:
    """`site_url` is the studio, on loopback. Only a page from there, with the token, gets in."""
    relay, site = _Relay(announce), urlsplit(site_url)
    await announce(Studio().tools())
    async with serve(
        relay.attend,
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
