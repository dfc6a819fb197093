"""Which of the agent's marks have just been drawn, so that the page can let them arrive one by one."""

from typing import Any

from sable.document.mark import Mark
from sable.document.settings import MAX_BATCH
from sable.media.medium import Canvas
from sable.session.session import Session

_LONGEST_PATH = 4000


class Arrivals:
    def __init__(self) -> None:
        self._expected: list[Mark] = []
        self._count = 0

    def expect(self, session: Session, steps_before: int) -> None:
        """The marks of the step that a tool has just taken, if it took one."""
        if len(session.history.steps) > steps_before:
            self._expected = list(session.history.steps[steps_before].change.put[:MAX_BATCH])
            self._count = len(self._expected)

    def take(self, session: Session, canvas: Canvas) -> dict[str, Any] | None:
        """See the typedef Arrivals in web/canvas/arrivals.js."""
        if not self._expected:
            return None
        drawn = [mark for mark in self._expected if not canvas.owes(mark)]
        self._expected = [mark for mark in self._expected if canvas.owes(mark)]
        marks = [
            {
                "path": mark.path[:_LONGEST_PATH],
                "fill": mark.fill,
                "width": mark.width or session.medium.brushes[mark.brush],
            }
            for mark in drawn
        ]
        return {"marks": marks, "of": self._count}
