"""One open painting, which takes commands from all of its painters and tells listeners what happened."""

from collections.abc import Callable, Iterable
from contextlib import suppress
from typing import Any

from msgspec.structs import replace

from sable.commands import Command
from sable.document.change import Change
from sable.document.mark import LAST_NUMBER, Mark
from sable.document.painter import MAX_PAINTERS, PERSON, Painter
from sable.document.painting import Painting
from sable.document.refusal import Refusal
from sable.document.settings import MAX_MARKS
from sable.document.sheet import Sheet
from sable.media import medium_of
from sable.media.effort import Effort
from sable.media.medium import Medium
from sable.session.events import Event
from sable.session.history import History, Step, Undone
from sable.session.painter_state import PainterState
from sable.session.reference import Reference
from sable.session.undo import Outcome, Undoer
from sable.session.workspace import Version, Workspace


class Session:
    """A host keeps one for as long as it runs, and other paintings are opened into it.

    `clock` gives real time in seconds, and paint dries by it between commands. Without one, time passes
    only when a command says so. Painters are given by their ids.
    """

    def __init__(
        self,
        history: History | None = None,
        workspace: Workspace | None = None,
        clock: Callable[[], float] = lambda: 0,
    ) -> None:
        self.history, self.workspace = history or History(), workspace or Workspace()
        self.listeners: list[Callable[[Event], None]] = []
        self.limits: Callable[[Painting, Painting], None] = lambda _before, _after: None
        """A host's own limits. It is given each painting and the next, and may refuse."""
        self.effort = Effort()
        self.pointer = PERSON.id
        """The id of the painter at the pointer. It is set when they say so, and never guessed."""
        self.drafts: dict[str, Command] = {}
        self.typing: set[str] = set()
        """The painters who have a field half typed."""
        self.revision = self.workspace_revision = self.openings = 0
        """How often the drafted painting has changed, the workspace has, and another has been opened."""
        self._clock, self._last_step_at, self._medium = clock, clock(), self.sheet.medium

    @property
    def painting(self) -> Painting:
        """The painting at this moment, with the real time since the last step on its clock."""
        painting = self.history.painting
        return painting if painting.sheet.held else painting.later(self._clock() - self._last_step_at)

    @property
    def drafted(self) -> Painting:
        """The painting with every painter's draft, as the canvas shows it."""
        painting = self.painting
        for painter, command in self.drafts.items():
            with suppress(Refusal):  # Its marks were taken away. Its painter is told on trying to do it.
                painting = self.tried(command, painter, painting)
        return painting

    @property
    def sheet(self) -> Sheet:
        return self.history.painting.sheet

    @property
    def medium(self) -> Medium:
        return medium_of(self.sheet)

    def join(self, painter: Painter) -> None:
        known = {each.id: each for each in (*self.painting.ledger.painters, painter)}
        if len(known) > MAX_PAINTERS:
            raise Refusal(f"This painting has {MAX_PAINTERS} painters, which is the most that one can have.")
        self.history.painting = self.history.painting.with_ledger(painters=tuple(known.values()))

    def do(self, command: Command, painter: str) -> Step | None:
        """Apply a command whole, as one step, or refuse it whole. None if it changed nothing."""
        before, history = self.painting, self.history
        if (after := self.tried(command, painter, before)) == before and not command.replaces_painting:
            return None
        change = Change.between(before, after, another=command.replaces_painting)
        step = Step(parent=history.at, painter=painter, label=command.label(), change=change)
        history.undone = [each for each in history.undone if each.by != painter]
        self._stepped(Event(painter=painter, verb="did", step=history.record(step, after)), recorded=True)
        return step

    def tried(self, command: Command, painter: str, before: Painting) -> Painting:
        """The painting that a command would make."""
        self._check(before, after := command.apply(before, painter))
        return after

    def draft(self, command: Command | None, painter: str) -> None:
        """Show a command on the canvas without doing it: a stroke under the hand. None takes it away."""
        self.drafts.pop(painter, None)
        self.drafts |= {painter: command} if command else {}
        self.revision += 1

    def undo(self, painter: str, step: int | None = None) -> Outcome:
        """Take back the step at an index, or else the painter's own latest."""
        return self._walk(Undoer.undo, painter, self.history.to_undo(painter) if step is None else step)

    def redo(self, painter: str, step: int | None = None) -> Outcome:
        """Bring back the step at an index, or else the one that the painter last undid."""
        return self._walk(Undoer.redo, painter, self.history.to_redo(painter) if step is None else step)

    def switch(self, version: Version, painter: str) -> None:
        """Go to a point of the history. The painter's redo then leads forward from there."""
        history, tip = self.history, self.history.tip()
        if version.at == history.at and not version.name:
            return
        history.go_to(version.at)
        history.painting = history.painting.at_time(version.clock)
        history.undone = [Undone(index, painter) for index in history.way_on(tip)]
        self.update(on_fork=version.name if version.fork else None)
        self._moved()
        self.tell(Event(painter=painter, verb="switched"))

    def open(self, other: "Session", painter: str) -> None:
        """Take on another painting, with its history and workspace."""
        self.reload(other)
        self.openings += 1
        self.tell(Event(painter=painter, verb="opened"))

    def reload(self, other: "Session") -> None:
        """Take on a newer state of the same painting. Only the marks that differ will be drawn again."""
        self.history, self.workspace, self._medium = other.history, other.workspace, other.sheet.medium
        self.effort.take_over(other.effort)
        self.drafts.clear()
        self._moved()

    def update(self, **changes: Any) -> None:
        """Change fields of the workspace."""
        self.workspace, was = replace(self.workspace, **changes), self.workspace
        self.workspace_revision += self.workspace != was or [*self.workspace.painters] != [*was.painters]

    def state_of(self, painter: str) -> PainterState:
        return self.workspace.painters.get(painter) or PainterState()

    def set_state(self, painter: str, **changes: Any) -> None:
        self.update(painters=self.workspace.painters | {painter: replace(self.state_of(painter), **changes)})

    def select(self, ids: Iterable[str], painter: str) -> None:
        old, new = self.state_of(painter), tuple(ids)
        if new or old.selection:
            others = {key: state for key, state in self.workspace.painters.items() if key != painter}
            self.update(painters=others | {painter: replace(old, selection=new)})
            self.tell(Event(painter=painter, verb="selected"))

    def selection(self, painter: str) -> list[Mark]:
        marks = self.history.painting.marks
        return [marks[key] for key in self.state_of(painter).selection if key in marks]

    def latest_selection(self) -> list[Mark]:
        """The marks that were last selected, by whichever painter."""
        return next(filter(None, map(self.selection, reversed(self.workspace.painters))), [])

    def set_reference(self, reference: Reference | None, painter: str) -> None:
        if reference != self.workspace.reference:
            self.update(reference=reference)
            self.tell(Event(painter=painter, verb="set reference"))

    def tell(self, event: Event) -> None:
        for listener in self.listeners:
            listener(event)

    def _check(self, before: Painting, after: Painting) -> None:
        if len(after.marks) > MAX_MARKS:
            raise Refusal(f"That would take the sheet past {MAX_MARKS:,} marks; remove some first.")
        if after.ledger.next_number > max(LAST_NUMBER + 1, before.ledger.next_number):
            why = f"This painting's marks are numbered up to {LAST_NUMBER:,}"
            raise Refusal(f"{why}, and no more can be added.")
        self.limits(before, after)
        self.effort.check(before, after)

    def _walk(self, walk: Callable[[Undoer, int], Outcome], painter: str, step: int | None) -> Outcome:
        if step is None:
            raise Refusal(f"There is nothing of yours to {walk.__name__}.")
        if not 0 <= step < (count := len(self.history.steps)):
            raise Refusal(f"step is {step + 1:,}; the history has {count:,}, counted from 1.")
        outcome = walk(Undoer(self.history, self.painting, painter, self._check), step)
        event = Event(painter=painter, verb=outcome.verb, step=outcome.step)
        self._stepped(event, recorded=len(self.history.steps) > count)
        return outcome

    def _stepped(self, event: Event, *, recorded: bool) -> None:
        """Finish a step. A fork follows it, unless it comes from before the point where the fork began."""
        versions, at = self.workspace.versions, self.history.at
        if fork := next((each for each in versions if each.name == self.workspace.on_fork), None):
            if fork.origin is None or fork.origin in self.history.line(at):
                moved = replace(fork, at=at, clock=None)
                self.update(versions=tuple(moved if each is fork else each for each in versions))
            elif recorded:
                self.update(on_fork=None)
        if event.step is not None and self.history.steps[event.step].change.another:
            for painter in self.workspace.painters:  # Their ids name other marks now.
                self.set_state(painter, selection=())
        self._moved()
        self.tell(event)

    def _moved(self) -> None:
        if self._medium != self.sheet.medium:  # The brushes were loaded for the other one.
            self._medium = self.sheet.medium
            for painter in self.workspace.painters:
                self.set_state(painter, brush=PainterState().brush)
        self._last_step_at = self._clock()
        self.revision += 1
