"""What others have done that one painter has not yet been told."""

from itertools import takewhile

from msgspec.structs import replace

from sable.document.settings import Record
from sable.session.events import Event
from sable.session.session import Session

_MOST_KEPT = 6


class Run(Record, frozen=True):
    """An event, or with `last`, steps one after another that only painted."""

    event: Event
    last: int | None = None


class Unread(Record, frozen=True):
    """The events that a reader has not been told. They are bounded, so a tab can store them often."""

    listening: bool = False
    """Whether the reader has ever been told anything, and so may think that it knows the sheet."""
    opened_by: str | None = None
    """Who put this painting in the place of one that the reader knew."""
    earlier: int = 0
    """How many runs came before those that are kept."""
    runs: tuple[Run, ...] = ()
    latest: tuple[Event, ...] = ()
    """The last change of the reference, and of each painter's selection."""


class UnreadEvents:
    def __init__(self, session: Session, reader: str) -> None:
        self._session, self._reader, self.unread = session, reader, Unread()
        self.catch_up()
        session.listeners.append(self._hear)

    def catch_up(self) -> None:
        """Treat the steps since the reader's last as unread. A stored painting does not say who saw what."""
        history = self._session.history
        since = list(takewhile(lambda i: history.steps[i].painter != self._reader, history.line(history.at)))
        self.unread = Unread(listening=any(step.painter == self._reader for step in history.steps))
        for index in reversed(since):
            self._hear(Event(painter=history.steps[index].painter, verb="did", step=index))

    def resume(self, unread: Unread) -> None:
        """Go on from what a tab stored, less any steps that were not stored with the sheet."""
        count = len(self._session.history.steps)
        runs = tuple(run for run in unread.runs if (run.last or run.event.step or -1) < count > 0)
        self.unread = replace(unread, runs=runs)

    def doubt(self, opened_by: str) -> None:
        """Note that the reader has another painting in mind, which was open somewhere else."""
        self.unread = replace(self.unread, opened_by=self.unread.opened_by or opened_by)

    def take(self) -> Unread:
        unread, self.unread = self.unread, Unread(listening=True)
        return unread

    def _hear(self, event: Event) -> None:
        unread, others = self.unread, event.painter != self._reader
        if event.verb == "opened":
            opened_by = event.painter if others and unread.listening else None
            self.unread = Unread(listening=unread.listening, opened_by=opened_by)
        elif others and event.verb in ("selected", "set reference"):
            self.unread = replace(unread, latest=(*(each for each in unread.latest if each != event), event))
        elif others:
            runs = self._with(unread.runs, event)
            earlier = unread.earlier + (len(runs) > _MOST_KEPT)
            self.unread = replace(unread, runs=runs[-_MOST_KEPT:], earlier=earlier)

    def _with(self, runs: tuple[Run, ...], event: Event) -> tuple[Run, ...]:
        """The runs with an event added. Strokes that follow one another make a single run."""
        if event.verb != "did" or event.step is None:
            return (*runs, Run(event=event))
        step = self._session.history.steps[event.step]
        if not step.change.marks.added or step.change.another or step.undoes is not None:
            return (*runs, Run(event=event))
        if runs and runs[-1].last == event.step - 1 and runs[-1].event.painter == event.painter:
            return (*runs[:-1], replace(runs[-1], last=event.step))
        return (*runs, Run(event=event, last=event.step))
