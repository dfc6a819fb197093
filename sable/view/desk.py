"""What the pointer and the keys do. Every change to the painting leaves here as a command."""

import re
from collections.abc import Callable, Iterable, Sequence
from typing import Any, Literal, NamedTuple

from msgspec.structs import replace

from sable.document.mark import Mark
from sable.document.reading import read
from sable.document.refusal import Refusal, choose
from sable.document.settings import Author
from sable.geometry.box import Box
from sable.studio import files
from sable.studio.commands import COMMANDS, Command, Paint, Remove, Revise, Transform
from sable.studio.commands.marks import default_seed
from sable.studio.easel import Easel
from sable.studio.news import News
from sable.studio.table import Brush, Reference
from sable.view.reference import Show, Showing
from sable.view.trace import Trace

Tool = Literal["stroke", "wash", "select"]

BRUSH = "brush"
"""What a control sends in place of a command's name to load the brush, which is no part of the painting."""

SELECTED = "selected"
"""Likewise, to revise the selected marks. The panel may be a click behind, so it cannot name them."""

REFERENCE = "reference"
"""Likewise, to choose how the reference is shown."""

_SLACK_PX = 4


class _Stroke(NamedTuple):
    trace: Trace
    pen: bool
    seed: int
    """Chosen at the press. Left to the mark's number, it would change whenever the agent painted."""


class Desk:
    """The brush, the selection and the gesture in progress.

    Places are in sheet units, and `pixel` is the size of a screen pixel in those units.
    """

    def __init__(self, clock: Callable[[], float]) -> None:
        self.easel = Easel(clock=clock)
        self.tool: Tool = "stroke"
        self.hand: Author = "human"
        """Who is at the pointer. It is only ever told, never guessed."""
        self.showing: Showing = "beside"
        self._clock = clock
        self._saved_at = self.easel.history.at
        self._clicked: list[str] = []
        self._stroke: _Stroke | None = None

    @property
    def brush(self) -> Mark:
        """The dab that the brush would make."""
        return replace(self.easel.table.brush.dab(self.easel.sheet), fill=self.tool == "wash")

    @property
    def selected(self) -> list[Mark]:
        """The selected marks as the canvas shows them, with any change that is still under the hand."""
        marks = self.easel.drafted.marks if self.easel.table.selection else {}
        return [marks[mark.id] for mark in self.easel.selection if mark.id in marks]

    @property
    def unsaved(self) -> bool:
        return self.easel.history.at != self._saved_at

    def take_up(self, tool: Tool) -> None:
        self.tool = tool
        self.deselect()

    def hand_over(self, to: Author) -> None:
        self.cancel()
        self.hand = to

    def type(self, typing: bool) -> None:
        self.easel.typing = typing

    def set_reference(self, reference: Reference | None) -> None:
        self.easel.set_table(self.hand, reference=reference)
        self.showing = "beside"

    def uncrop_reference(self) -> None:
        if reference := self.easel.table.reference:
            self.easel.set_table(self.hand, reference=replace(reference, crop=None))

    def remove_reference(self) -> None:
        self.set_reference(None)

    def change(self, command: str, arguments: dict[str, Any], done: bool = True) -> None:
        """Do a command, or only show it while the control that sends it is still held."""
        if command == BRUSH:
            brush = self.easel.table.brush.loaded(read(arguments, Brush), self.easel.sheet)
            self.easel.set_table(self.hand, brush=brush)
            return
        if command == REFERENCE:
            self.showing = read(arguments, Show).showing
            return
        try:
            if command == SELECTED:
                self._offer(read(arguments | self._selection(), Revise), done)
            else:
                self._offer(read(arguments, choose("command", command, COMMANDS)), done)
        except Refusal:
            self.drop_draft()
            raise

    def remove(self) -> None:
        if self.selected:
            self._offer(read(self._selection(), Remove), done=True)

    def drop_draft(self) -> None:
        """Stop showing a control's change. A stroke stays, since the control may be in the other hand."""
        if self._stroke is None:
            self.easel.draft(None)

    def undo(self) -> None:
        self.easel.undo(self.hand)

    def redo(self) -> None:
        self.easel.redo(self.hand)

    def cancel(self) -> None:
        """Drop the gesture in progress, leaving the painting as it was."""
        self._stroke = None
        self.easel.draft(None)

    def touch(self, pointer: str, pixel: float) -> None:
        """Put the brush to the paper."""
        self.deselect()
        seed = default_seed(self.easel.sheet, self.easel.history.next_number)
        self._stroke = _Stroke(Trace(pixel), pointer == "pen", seed)

    def draw(self, samples: Sequence[Sequence[float]], done: bool) -> None:
        """Move the brush through more (x, y, pressure), and lift it if `done`."""
        if (stroke := self._stroke) is None:
            return
        stroke.trace.add(samples)
        if done:
            self.cancel()
        if self._reaches_sheet(stroke.trace):
            self._offer(self._paint(stroke), done)

    def click(self, x: float, y: float, pixel: float) -> None:
        """Select the top mark here, or on a second click the one beneath the selected one."""
        under = self._under(x, y, pixel)
        now = self._only_selected()
        index = under.index(now) + 1 if under == self._clicked and now in under else 0
        self._select([under[index % len(under)]] if under else [])
        self._clicked = under

    def step(self, by: int) -> None:
        """Select a later or an earlier mark: the way to one without a pointer."""
        if ids := list(self.easel.history.painting.marks):
            at = ids.index(now) + by if (now := self._only_selected()) else min(by, 0)
            self._select([ids[at % len(ids)]])

    def deselect(self) -> None:
        self._select([])

    def grab(self, x: float, y: float, pixel: float) -> None:
        """Take hold of the selected marks if one is here, and otherwise of the top one."""
        under, selection = self._under(x, y, pixel), self.easel.table.selection
        self._select(under[:1] if set(under).isdisjoint(selection) else selection)

    def move(self, dx: float, dy: float, done: bool) -> None:
        """Carry the selected marks this far from where they lie."""
        if self.easel.table.selection:
            self._offer(read({"dx": round(dx, 1), "dy": round(dy, 1)} | self._selection(), Transform), done)

    def file_name(self, extension: str) -> str:
        words = re.findall(r"\w+", self.easel.sheet.title.lower())
        return f"{'-'.join(words)[:60] or 'painting'}.{extension}"

    def save(self) -> dict[str, str]:
        self._saved_at = self.easel.history.at
        return {"name": self.file_name("sable"), "text": files.to_text(self.easel)}

    def open(self, text: str, discard: bool) -> bool:
        """Put a saved painting on the easel. False if that would lose work and `discard` was not given."""
        easel = files.from_text(text, self._clock)
        if self.unsaved and not discard:
            return False
        self.easel, self._saved_at = easel, easel.history.at
        self.cancel()
        easel.news = News(opened=self.hand == "human")
        return True

    def _select(self, ids: Iterable[str]) -> None:
        self.easel.set_table(self.hand, selection=tuple(ids))
        self._clicked = []

    def _only_selected(self) -> str:
        selection = self.easel.selection
        return selection[0].id if len(selection) == 1 else ""

    def _selection(self) -> dict[str, Any]:
        if not (ids := [mark.id for mark in self.easel.selection]):
            self.drop_draft()
            raise Refusal("That mark is no longer on the sheet.")
        return {"ids": ids}

    def _paint(self, stroke: _Stroke) -> Paint:
        brush = self.brush
        fields = {name: getattr(brush, name) for name in (*Brush.__struct_fields__, "fill")} | {
            "seed": stroke.seed
        }
        strokes = []
        for path, pressure in stroke.trace.pieces(closed=brush.fill):
            pressed = stroke.pen and pressure and not brush.fill
            strokes.append(fields | {"path": path, "gesture": {"pressure": pressure} if pressed else None})
        return read({"strokes": strokes}, Paint)

    def _reaches_sheet(self, trace: Trace) -> bool:
        """A stroke may begin in the margin, but a click there should leave no mark that nobody can see."""
        xs, ys = [point.real for point in trace.points], [point.imag for point in trace.points]
        box = Box.around(min(xs), min(ys), max(xs), max(ys)).grown(1)
        return bool(box & Box(0, 0, *self.easel.sheet.size))

    def _under(self, x: float, y: float, pixel: float) -> list[str]:
        return [mark.id for mark in self.easel.marks_at(complex(x, y), _SLACK_PX * pixel)]

    def _offer(self, command: Command, done: bool) -> None:
        if not done:
            self.easel.draft(command, self.hand)
            return
        self.drop_draft()
        self.easel.do(command, self.hand)
