"""Relay an MCP client's calls to a browser tab that the person shares. See also web/agent/relay.js."""

import asyncio
import secrets
import sys
import threading
import webbrowser
from collections.abc import AsyncIterator
from contextlib import asynccontextmanager
from http import HTTPStatus
from urllib.parse import urlsplit

import msgspec
from websockets import Origin, Request, Response
from websockets.asyncio.server import ServerConnection, serve

from sable.api.studio import Studio
from sable.hosts.mcp.tabs import Tab, Tabs
from sable.hosts.server import relay_registry
from sable.tools.guides import how_to_paint
from sable.tools.palette import list_palette
from sable.tools.receipts import Delivery
from sable.tools.toolbox import Result, refused

_LOAD_TIMEOUT_S = 20
"""How long a call waits for a tab to open."""
_MOST_SENDS = 3
_LARGEST_MESSAGE = 64 << 20
_NO_SHEET = "No sheet is open yet, so this is for watercolour. Ask again if yours turns out to be in oil."


class TabSheet:
    def __init__(self, tabs: Tabs, url: str, *, open_browser: bool) -> None:
        self._tabs, self._url, self._open_browser = tabs, url, open_browser
        self._tab: Tab | None = None
        self._sheet: str | None = None
        """The id of the stored sheet that the agent last heard from."""
        self._delivered: Delivery | None = None

    def greet(self, client: str) -> None:
        self._tabs.greet(client)

    async def call(self, name: str, arguments: object, delivery: Delivery) -> Result:
        if not (tab := await self._tabs.chosen()):
            if name in (how_to_paint.name, list_palette.name):  # There is nothing for the person to see yet.
                result = Studio().call(name, arguments, sees_images=True)
                result["content"][0]["text"] += f"\n{_NO_SHEET}"
                return result
            if self._open_browser:  # Some ways of opening a browser return only when it is closed.
                threading.Thread(target=webbrowser.open, args=(self._url,), daemon=True).start()
            if not (tab := await self._tabs.chosen(_LOAD_TIMEOUT_S)):
                ask = f"Ask the person to open {self._url} on this computer."
                return refused(f"Nothing was done, because the studio is not open. {ask}")
        stored = None
        for _ in range(_MOST_SENDS):  # The tab's receipt keeps it from being done twice.
            if answer := await self._send(tab, name, arguments, delivery):
                return answer
            stored = stored or tab.stored
            if not (tab := await self._tabs.chosen()):
                break
        self._tab = None  # The receipt must stand, since the agent may well send the call again.
        outcome = f"it had {stored}" if stored else "it had changed nothing that was kept"
        again = "Sending it again will not do it twice."
        result = refused(f"The studio's tab closed before this call was answered, and {outcome}. {again}")
        return {"content": result["content"], "structuredContent": {}} if stored else result

    def delivered(self, delivery: Delivery) -> None:
        if self._tab:
            self._tab.send(delivered=msgspec.to_builtins(delivery))
            self._delivered = delivery

    async def _send(self, tab: Tab, name: str, arguments: object, delivery: Delivery) -> Result | None:
        if tab is not self._tab and self._delivered:  # A reload may have come before that was stored.
            tab.send(delivered=msgspec.to_builtins(self._delivered))
        self._tab, tab.key, tab.stored, tab.answer = tab, delivery.key, None, asyncio.Future()
        tab.send(name=name, input=arguments, delivery=msgspec.to_builtins(delivery), sheet=self._sheet)
        if not (answer := await tab.answer):
            return None
        result, self._sheet = answer
        return result


@asynccontextmanager
async def in_tab(site_url: str, *, open_browser: bool) -> AsyncIterator[TabSheet]:
    """Run the relay for the studio at `site_url`, on loopback. It admits only that origin, with the token."""
    tabs, site, token = Tabs(), urlsplit(site_url), secrets.token_urlsafe(24)

    def check_token(connection: ServerConnection, request: Request) -> Response | None:
        known = secrets.compare_digest(request.path.encode(errors="replace"), f"/{token}".encode())
        return None if known else connection.respond(HTTPStatus.FORBIDDEN, "That is not this run's token.\n")

    async with serve(
        tabs.serve,
        site.hostname,
        0,
        origins=[Origin(f"{site.scheme}://{site.netloc}")],
        process_request=check_token,
        max_size=_LARGEST_MESSAGE,
        ping_interval=None,  # A laptop that wakes from sleep would otherwise lose its tab.
    ) as server:
        (socket,) = server.sockets
        with relay_registry.listed(site.port or 0, f"{socket.getsockname()[1]}/{token}"):
            print(f"Sable is at {site_url}", file=sys.stderr, flush=True)
            yield TabSheet(tabs, site_url, open_browser=open_browser)
