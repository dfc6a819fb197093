"""Which of the agent's marks have just been drawn, so that the page can let them arrive one by one."""

from msgspec import Struct

from sable.document.mark import Mark
from sable.document.settings import MAX_BATCH
from sable.media.medium import Canvas
from sable.session.events import Event
from sable.session.session import Session

_LONGEST_PATH = 4000


class Arrival(Struct):
    path: str
    fill: bool
    width: float


class Arrived(Struct):
    marks: list[Arrival]
    of: int
    """How many there are in the whole step."""


class Arrivals:
    def __init__(self, session: Session) -> None:
        self._session, self._expected, self._count = session, list[Mark](), 0
        session.listeners.append(self._hear)

    def take(self, canvas: Canvas) -> Arrived | None:
        if not self._expected:
            return None
        drawn = [mark for mark in self._expected if not canvas.owes(mark)]
        self._expected = [mark for mark in self._expected if canvas.owes(mark)]
        width_of = self._session.medium.width_of
        return Arrived([Arrival(m.path[:_LONGEST_PATH], m.fill, width_of(m)) for m in drawn], self._count)

    def _hear(self, event: Event) -> None:
        history = self._session.history
        if event.verb == "did" and event.step is not None and event.painter != self._session.pointer:
            self._expected = history.steps[event.step].change.marks_left(history.painting)[:MAX_BATCH]
            self._count = len(self._expected)
        elif event.verb == "opened":
            self._expected = []
