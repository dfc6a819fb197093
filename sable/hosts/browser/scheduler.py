"""Shares the worker's one thread between the person's requests, drawing, and waiting tools."""

import asyncio
import math
import time
from collections.abc import Callable, Coroutine

import js

from sable.media import pausing
from sable.media.medium import Work

SLICE_S = 0.015
"""How long to draw before listening again. About a frame, so the hand is never far ahead."""
_PATIENCE_S = 3
"""How long a tool may wait for its picture before a moving hand starts to give way to it."""


class WorkerScheduler:
    """Runs the drawing loop, and background tasks beside it.

    `take_turn` answers requests and draws a slice. It says if the session's canvas is done, and if all are.
    """

    refines_stands = True

    def __init__(
        self, take_turn: Callable[[], tuple[bool, bool]], failed: Callable[[BaseException], None]
    ) -> None:
        self._take_turn, self._failed = take_turn, failed
        pausing.clock = time.monotonic
        self.drawing = asyncio.Lock()
        self._tools_due_at: list[float] = []
        self._tasks: set[asyncio.Task[None]] = set()

    @property
    def overdue_s(self) -> float:
        """How late the answer is to the tool that has waited longest. It is negative if none is late."""
        return time.monotonic() - min(self._tools_due_at, default=math.inf)

    async def finish(self, work: Work) -> None:
        while not draw_a_slice(work):
            await let_messages_in()

    async def finish_sheet(self) -> None:
        self._tools_due_at.append(due_at := time.monotonic() + _PATIENCE_S)
        try:
            await self._draw()
        finally:
            self._tools_due_at.remove(due_at)
            self.wake()

    def wake(self) -> None:
        if not self.drawing.locked():
            self.start(self._draw())

    def start(self, work: Coroutine[None, None, None]) -> None:
        task = asyncio.ensure_future(work)
        self._tasks.add(task)  # The event loop holds tasks only weakly.
        task.add_done_callback(self._ended)

    async def _draw(self) -> None:
        """Draw until nothing is left, or with a tool waiting, until the session's own canvas is finished.

        It returns straight after a slice, so no change can slip in.
        """
        async with self.drawing:
            while not self._take_turn()[0 if self._tools_due_at else 1]:
                await let_messages_in()

    def _ended(self, task: asyncio.Task[None]) -> None:
        self._tasks.remove(task)
        if error := task.exception():
            self._failed(error)


def draw_a_slice(work: Work, seconds: float = SLICE_S) -> bool:
    """Do some of the work, and say whether that finished it."""
    deadline = time.monotonic() + seconds
    while work.work() and time.monotonic() < deadline:
        pass
    return not work.backlog


async def let_messages_in() -> None:
    """Wait behind every message from the page, with none of setTimeout's 4 ms clamp.

    asyncio.sleep(0) goes through a message port that Chromium serves ahead of the page's. With it, a
    stroke lagged 800 ms behind the pointer while a batch was drawn.
    """
    if hasattr(js, "scheduler"):
        await js.scheduler.postTask(js.Boolean, priority="background")
    else:
        await asyncio.sleep(0.003)  # Long enough that Pyodide uses a timer.
