"""The browser tabs that have connected to a relay, and which of them has the agent."""

import asyncio
import json
import time
from contextlib import suppress

from websockets import ConnectionClosed
from websockets.asyncio.server import ServerConnection, broadcast

from sable.tools.toolbox import Result

_RETURN_S = 3
"""How long a tab may take to find a new relay, or to come back from a reload."""


class Tab:
    def __init__(self, socket: ServerConnection) -> None:
        self.socket, self.claim = socket, 0.0
        """When an agent last worked in it, or the person asked for the agent there."""
        self.key, self.answer = "", asyncio.Future[tuple[Result, str | None] | None]()
        """The call in progress, and its result with the id of the tab's sheet. None if the tab has gone."""
        self.stored: str | None = None
        """What that call has done, in words, once the tab has stored it."""

    def send(self, **message: object) -> None:
        broadcast([self.socket], json.dumps(message))  # Unlike `send`, this neither waits nor raises.


class Tabs:
    """The agent works in the tab with the latest claim, so it stays where it was across any restart."""

    def __init__(self) -> None:
        self._tabs: list[Tab] = []
        self._client, self._changed = "An MCP client", asyncio.Event()
        self._missing_claim, self._missing_until = float("inf"), time.monotonic() + _RETURN_S
        """A tab with this claim may yet connect, until then."""

    def greet(self, client: str) -> None:
        if client != self._client:
            self._client = client
            self._tell()

    async def serve(self, socket: ServerConnection) -> None:
        tab = Tab(socket)
        try:
            with suppress(ConnectionClosed):
                async for text in socket:
                    self._hear(tab, json.loads(text))
        finally:
            if tab is self._best():
                self._missing_claim, self._missing_until = tab.claim, time.monotonic() + _RETURN_S
            self._tabs = [each for each in self._tabs if each is not tab]
            if not tab.answer.done():
                tab.answer.set_result(None)
            self._tell()

    async def chosen(self, wait_s: float = 0) -> Tab | None:
        """The agent's tab, once any better one has had time to return. With none, wait for one to open."""
        deadline = time.monotonic() + wait_s
        while True:
            best = self._best()
            if best and best.claim >= self._missing_claim:
                return best
            if (left_s := max(self._missing_until, 0 if best else deadline) - time.monotonic()) <= 0:
                return best
            self._changed.clear()
            with suppress(TimeoutError):
                await asyncio.wait_for(self._changed.wait(), left_s)

    def _best(self) -> Tab | None:
        return max(self._tabs, key=lambda tab: tab.claim, default=None)

    def _hear(self, tab: Tab, message: dict[str, object]) -> None:
        match message:
            case {"claim": float(claim) | int(claim)}:
                tab.claim, self._tabs = claim, self._tabs + [tab] * (tab not in self._tabs)
                self._tell()
            case {"key": tab.key, "stored": str(words)}:
                tab.stored = words
            case {"key": tab.key, "result": dict(result), "sheet": str() | None as sheet} if (
                not tab.answer.done()
            ):
                tab.answer.set_result((result, sheet))

    def _tell(self) -> None:
        self._changed.set()
        for tab in self._tabs:
            tab.send(client=self._client, here=tab is self._best())
