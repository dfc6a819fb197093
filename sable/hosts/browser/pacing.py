"""Shares the worker's time between drawing a canvas and turning it into pixels for the page."""

import time

from sable.hosts.browser.scheduler import SLICE_S, draw_a_slice
from sable.media.medium import Canvas

_DRAWING_TO_SHOWING = 4
"""An unfinished canvas is drawn for this many times as long as its last frame took to make."""
_LONGEST_GAP_S = 0.6
_WORTH_A_BAR_S = 0.5


class Pacer:
    """A frame of a large change takes several slices to make, during which the canvas is left as it is."""

    def __init__(self) -> None:
        self._making_since: float | None = None
        self._next_at = 0.0

    def draw(self, canvas: Canvas) -> None:
        if self._making_since is None:
            draw_a_slice(canvas)

    def frame_is_ready(self, canvas: Canvas) -> bool:
        """Work on a frame if one is due, and say whether it can now be sent."""
        now = time.monotonic()
        if self._making_since is None:
            if canvas.backlog and now < self._next_at:
                return False
            self._making_since = now
        while canvas.refresh():
            if time.monotonic() > now + SLICE_S:
                return False
        now, began = time.monotonic(), self._making_since
        self._next_at = now + min(_DRAWING_TO_SHOWING * (now - began), _LONGEST_GAP_S)
        self._making_since = None
        return True

    def skip_frame(self) -> None:
        self._making_since = None


class ProgressBar:
    def __init__(self) -> None:
        self.percent = 100
        """100 hides the bar, as it does until a canvas has been unfinished for a while."""
        self._most_owed, self._since = 0, 0.0

    def follow(self, backlog: int) -> None:
        if not (backlog and self._most_owed):
            self.percent, self._most_owed, self._since = 100, 0, time.monotonic()
        self._most_owed = max(self._most_owed, backlog)
        if time.monotonic() - self._since > _WORTH_A_BAR_S:
            self.percent = max(self.percent % 100, int(100 * (1 - backlog / self._most_owed)))
