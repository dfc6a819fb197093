"""The easel: one painting, its history, its clock, its pixels and the table beside it."""

from collections.abc import Callable
from typing import Any

from msgspec.structs import replace
from numpy.typing import NDArray

from sable.analysis.views import nodes_in
from sable.commands import Command, Stamp
from sable.commands.sheet import later
from sable.document.mark import LAST_NUMBER, Mark
from sable.document.painting import Painting
from sable.document.refusal import Refusal
from sable.document.settings import Author
from sable.document.sheet import Sheet
from sable.geometry.box import Box
from sable.media import medium_of
from sable.media.medium import Canvas, Medium
from sable.session.history import History, Step
from sable.session.unread import UnreadEvents, Verb
from sable.session.workspace import Version, Workspace


class Session:
    """Takes commands from both painters.

    `clock` gives real time in seconds, and paint dries by it between commands. Without one, time
    passes only when a command says so.
    """

    def __init__(
        self,
        history: History | None = None,
        table: Workspace | None = None,
        clock: Callable[[], float] = lambda: 0,
    ) -> None:
        self.history, self.table = history or History(), table or Workspace()
        self.news = UnreadEvents.of(self.history)
        self.typing = False
        """Whether the person has a field half typed."""
        self.house_rule: Callable[[Painting, Painting], None] = lambda _before, _after: None
        """A host's own limits. It is given each painting and the next, and may refuse."""
        self.scale = 1.0
        """Pixels to the sheet unit on the canvas, a multiple of SCALE_STEP."""
        self.aimed_at, self.version = self.history.painting, 0
        """What the canvas was last shown, and how many times it has been shown something."""
        self._clock = clock
        self._last_step_at = clock()
        self._agent_selected = False
        self._medium = self.sheet.medium
        """The one that the pointer's brush was loaded for."""
        self._draft: tuple[Command, Author] | None = None
        self._canvas: Canvas | None = None
        self._canvas_for: tuple[object, ...] = ()
        self._canvas_is_behind = True

    @property
    def painting(self) -> Painting:
        """The painting at this moment, with the real time since the last step on its clock."""
        painting = self.history.painting
        return painting if painting.sheet.held else later(painting, self._clock() - self._last_step_at)

    @property
    def drafted(self) -> Painting:
        """The painting as the canvas shows it."""
        try:
            return self.tried(*self._draft) if self._draft else self.painting
        except Refusal:
            # The other painter took its marks away. Its author is told on trying to do it.
            return self.painting

    @property
    def sheet(self) -> Sheet:
        return self.history.painting.sheet

    @property
    def medium(self) -> Medium:
        return medium_of(self.sheet)

    def do(self, command: Command, author: Author) -> Step | None:
        """Apply a command whole, as one step, or refuse it whole. None if it changed nothing."""
        before = self.painting
        after = self._tried(command, before, author)
        if after == before:
            return None
        return self._took("did", self.history.record(before, after, author, command.label()), author)

    def put_up(self, painting: Painting, author: Author) -> Step:
        """Another painting in place of this one, as a step that can be undone."""
        self.house_rule(self.painting, painting)
        step = self.history.record(self.painting, painting, author, "open a painting", another=True)
        return self._took("did", step, author)

    def tried(self, command: Command, author: Author) -> Painting:
        """The painting that a command would make."""
        return self._tried(command, self.painting, author)

    def become(self, other: "Session") -> None:
        """Take on another easel's history and table. Only the marks that differ will be drawn again."""
        self.history, self.table = other.history, other.table
        self._medium = self.sheet.medium
        self._moved()

    def undo(self, author: Author) -> Step:
        return self._took("undid", self.history.undo(), author)

    def redo(self, author: Author) -> Step:
        return self._took("redid", self.history.redo(), author)

    def switch(self, version: Version, author: Author) -> None:
        history = self.history
        if version.at == history.at and not version.name:
            return
        history.go_to(version.at)
        history.painting = history.painting.at_time(version.clock)
        self.table = replace(self.table, on_fork=version.name if version.fork else None)
        if author == "human":
            self.news.deeds.append("switched to another version of the painting")
        self._moved()

    def set_table(self, author: Author, **changes: Any) -> None:
        if author == "human":
            self.news.table |= {name for name, new in changes.items() if getattr(self.table, name) != new}
        if changes.get("selection", self.table.selection) != self.table.selection:
            self.news.overruled |= author == "human" and self._agent_selected
            self._agent_selected = author == "agent" and bool(changes["selection"])
        self.table = replace(self.table, **changes)

    @property
    def selection(self) -> list[Mark]:
        marks = self.history.painting.marks
        return [marks[key] for key in self.table.selection if key in marks]

    @property
    def mid_gesture(self) -> bool:
        return self._draft is not None

    def draft(self, command: Command | None, author: Author = "human") -> None:
        """Show a command on the canvas without doing it: a stroke under the hand. None takes it away."""
        self._draft = (command, author) if command else None
        self._canvas_is_behind = True

    def canvas(self) -> Canvas:
        """The canvas, aimed at the painting and any draft. A new paper, shape or scale brings a new one."""
        canvas = self._canvas if self._canvas and self._needs() == self._canvas_for else self._new_canvas()
        if self._canvas_is_behind:
            self.aimed_at, self.version = self.drafted, self.version + 1
            canvas.show(self.aimed_at)
            self._canvas_is_behind = False
        return canvas

    def snapshot(self) -> NDArray[Any] | None:
        """Of the canvas, if it is finished. This draws nothing."""
        canvas = None if self._canvas_is_behind or self._draft else self._canvas
        return canvas.snapshot() if canvas and not canvas.backlog else None

    def resume(self, snapshot: NDArray[Any]) -> None:
        """Start from the snapshot of an easel that had the same painting and scale."""
        self._new_canvas().resume(self.history.painting, snapshot)

    def marks_at(self, point: complex, slack: float = 3) -> list[Mark]:
        """The marks that are shown at or near a point, the top one first."""
        rank = {layer.id: i for i, layer in enumerate(self.sheet.layers)}
        near = nodes_in(
            Box.around(point.real - slack, point.imag - slack, point.real + slack, point.imag + slack)
        )
        covers = self.canvas().covers(self.history.painting.marks.values(), near)
        found = [mark for mark, cover in covers if cover.grid.any()]
        return sorted(found, key=lambda mark: (rank[mark.layer], mark.number), reverse=True)

    def _tried(self, command: Command, before: Painting, author: Author) -> Painting:
        self.house_rule(before, after := command.apply(before, Stamp(author, self.history.next_number)))
        if after.marks and next(reversed(after.marks.values())).number > LAST_NUMBER:
            raise Refusal(
                f"This painting's marks are numbered up to {LAST_NUMBER:,}, and no more can be added."
            )
        return after

    def _needs(self) -> tuple[object, ...]:
        return self.sheet.medium, self.sheet.paper, self.sheet.shape, self.scale

    def _new_canvas(self) -> Canvas:
        self._canvas, self._canvas_for = self.medium.canvas(self.sheet, self.scale), self._needs()
        self._canvas_is_behind = True
        return self._canvas

    def _took(self, verb: Verb, step: Step, author: Author) -> Step:
        if author == "human":
            self.news.deeds.append((verb, step))
        self._move_fork(leaving=verb == "did")
        self._moved()
        return step

    def _move_fork(self, *, leaving: bool) -> None:
        """It goes no further back than where it began, and a step taken from before that is not on it."""
        table, at = self.table, self.history.at
        if not (fork := next((each for each in table.versions if each.name == table.on_fork), None)):
            return
        if fork.origin is None or fork.origin in self.history.line(at):
            moved = replace(fork, at=at, clock=None)
            self.table = replace(table, versions=tuple(moved if v is fork else v for v in table.versions))
        elif leaving:
            self.table = replace(table, on_fork=None)

    def _moved(self) -> None:
        if self._medium != self.sheet.medium:
            self._medium, self.table = self.sheet.medium, replace(self.table, brush=Workspace().brush)
        self._last_step_at = self._clock()
        self._canvas_is_behind = True


def wet_marks(painting: Painting) -> dict[Mark, float]:
    """The marks that are still open, with the seconds each has left."""
    sheet, medium = painting.sheet, medium_of(painting.sheet)
    # This runs several times for every edit, so the many marks that are long dry are passed over cheaply.
    now = {layer.id: sheet.clock + layer.skipped for layer in sheet.layers}
    since = {key: clock - medium.longest_drying_s for key, clock in now.items()}
    return {
        mark: seconds
        for mark in painting.marks.values()
        if (landed := mark.time + mark.skipped) > since[mark.layer]
        and (seconds := medium.drying_s(mark) - (now[mark.layer] - landed)) > 0
    }
