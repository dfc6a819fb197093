"""Playing or scrubbing through the painting, on a canvas of its own so that the agent can paint on."""

from collections.abc import Callable
from typing import Any

from msgspec.structs import replace

from sable.document.names import isolated
from sable.document.painting import Painting
from sable.media import medium_of
from sable.media.medium import Canvas
from sable.rendering.replay import after, caption

_SLOWEST_S, _WHOLE_S = 0.3, 25
"""The longest that a replay spends on one mark, and on the whole painting."""


class Replay:
    def __init__(self, painting: Painting, scale: float, clock: Callable[[], float]) -> None:
        self._whole, self._marks = painting, list(painting.marks.values())
        self._scale, self._clock = scale, clock
        self._mark_s = min(_SLOWEST_S, _WHOLE_S / max(len(self._marks), 1))
        self._started_at: float | None = clock()
        """When it would have begun, had it played without a stop. None while it is paused."""
        self.at, self.painting = 0, after(painting, 0)
        self.canvas = self._blank()
        self.outdated = False
        """Whether the painting has changed since the replay began."""

    @property
    def finished(self) -> bool:
        return self.at == len(self._marks)

    @property
    def playing(self) -> bool:
        return self._started_at is not None

    def toggle(self) -> None:
        if not self.playing and self.finished:
            self._go_to(0)
        self._started_at = None if self.playing else self._clock() - self.at * self._mark_s

    def scrub(self, to: int) -> None:
        self._started_at = None
        self._go_to(min(max(to, 0), len(self._marks)))

    def advance(self) -> bool:
        """Go on to the mark that is due, and say whether that changed anything."""
        if self._started_at is None:
            return False
        if (due := int((self._clock() - self._started_at) / self._mark_s)) == self.at:
            return False
        if due >= len(self._marks):
            self.scrub(due)
        else:
            self._go_to(due)
        return True

    def view(self, name_of: Callable[[str], str]) -> dict[str, Any]:
        """See the typedef Replay in web/panels/view.js."""
        mark = self._marks[self.at - 1] if self.at else None
        words = caption(replace(mark, note=isolated(mark.note)), name_of) if mark else "A bare sheet"
        return {"at": self.at, "of": len(self._marks), "playing": self.playing, "caption": words}

    def _go_to(self, count: int) -> None:
        if count < self.at - count:  # Starting again is then less work than taking marks off.
            self.canvas = self._blank()
        self.at, self.painting = count, after(self._whole, count)
        self.canvas.show(self.painting)

    def _blank(self) -> Canvas:
        return medium_of(self._whole.sheet).canvas(self._whole.sheet, self._scale)
