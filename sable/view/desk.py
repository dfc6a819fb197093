"""What the person holds and does. Every change to the painting leaves here as a command by "human"."""

import re
from collections.abc import Callable, Sequence
from typing import Any, Literal, NamedTuple

import msgspec

from sable.document.mark import Mark
from sable.document.reading import read
from sable.document.refusal import Refusal, choose
from sable.geometry.box import Box
from sable.studio import files
from sable.studio.checks import checked
from sable.studio.commands import COMMANDS, Command, Paint, Remove, Revise, Transform
from sable.studio.commands.marks import default_seed
from sable.studio.easel import Easel
from sable.view.trace import Trace

Tool = Literal["stroke", "wash", "select"]

BRUSH = "brush"
"""What a control sends in place of a command's name to load the brush, which is no part of the painting."""

SELECTED = "selected"
"""Likewise, to revise the selected mark. The panel may be a click behind, so it cannot name the mark."""

_BRUSH_FIELDS = ("pigment", "brush", "width", "water", "opacity", "layer")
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
        self._clock = clock
        self._brush = Mark(path="M 0 0", layer="mid", number=1, seed=0, author="human", time=0)
        self._saved_at = self.easel.history.at
        self._selected: str | None = None
        self._clicked: list[str] = []
        self._stroke: _Stroke | None = None
        self._draft: Command | None = None

    @property
    def brush(self) -> Mark:
        """The dab that the brush would make. If its layer has been deleted, it is on the usual one."""
        sheet = self.easel.sheet
        there = any(layer.id == self._brush.layer for layer in sheet.layers)
        layer = sheet.layer(self._brush.layer if there else None)
        return msgspec.structs.replace(self._brush, layer=layer.id, fill=self.tool == "wash")

    @property
    def selected(self) -> Mark | None:
        """The selected mark as the canvas shows it, with any change that is still under the hand."""
        return self.easel.drafted.marks.get(self._selected) if self._selected else None

    @property
    def mid_gesture(self) -> bool:
        return self._draft is not None

    @property
    def unsaved(self) -> bool:
        return self.easel.history.at != self._saved_at

    def take_up(self, tool: Tool) -> None:
        self.tool = tool
        self.deselect()

    def change(self, command: str, arguments: dict[str, Any], done: bool = True) -> None:
        """Do a command, or only show it while the control that sends it is still held."""
        if command == BRUSH:
            self._load_brush(arguments)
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
            self._show(None)

    def undo(self) -> None:
        self.easel.undo()

    def redo(self) -> None:
        self.easel.redo()

    def cancel(self) -> None:
        """Drop the gesture in progress, leaving the painting as it was."""
        self._stroke = None
        self._show(None)

    def touch(self, pointer: str, pixel: float) -> None:
        """Put the brush to the paper."""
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
        again = under == self._clicked and self._selected in under
        index = under.index(self._selected or "") + 1 if again else 0
        self._selected, self._clicked = under[index % len(under)] if under else None, under

    def step(self, by: int) -> None:
        """Select a later or an earlier mark: the way to one without a pointer."""
        if ids := list(self.easel.history.painting.marks):
            at = ids.index(self._selected) + by if self._selected in ids else min(by, 0)
            self._selected, self._clicked = ids[at % len(ids)], []

    def deselect(self) -> None:
        self._selected, self._clicked = None, []

    def grab(self, x: float, y: float, pixel: float) -> None:
        """Take hold of the selected mark if it is here, and otherwise of the top one."""
        under = self._under(x, y, pixel)
        if self._selected not in under:
            self._selected = next(iter(under), None)
        self._clicked = []

    def move(self, dx: float, dy: float, done: bool) -> None:
        """Carry the selected mark this far from where it lies."""
        if self._selected:
            self._offer(read({"dx": round(dx, 1), "dy": round(dy, 1)} | self._selection(), Transform), done)

    def file_name(self, extension: str) -> str:
        words = re.findall(r"\w+", self.easel.sheet.title.lower())
        return f"{'-'.join(words)[:60] or 'painting'}.{extension}"

    def save(self) -> dict[str, str]:
        self._saved_at = self.easel.history.at
        return {"name": self.file_name("sable"), "text": files.to_text(self.easel.to_keep())}

    def open(self, text: str, discard: bool) -> bool:
        """Put a saved painting on the easel. False if that would lose work and `discard` was not given."""
        history = files.from_text(text)
        if self.unsaved and not discard:
            return False
        self.easel, self._saved_at = Easel(history, self._clock), history.at
        self.cancel()
        self.deselect()
        return True

    def _selection(self) -> dict[str, Any]:
        if self._selected not in self.easel.history.painting.marks:
            self.drop_draft()
            raise Refusal("That mark is no longer on the sheet.")
        return {"ids": [self._selected]}

    def _load_brush(self, changes: dict[str, Any]) -> None:
        # Another brush comes at its own size.
        fields = msgspec.to_builtins(self.brush) | ({"width": None} if "brush" in changes else {}) | changes
        self._brush = checked(read(fields, Mark), self.easel.sheet, "")

    def _paint(self, stroke: _Stroke) -> Paint:
        brush = self.brush
        fields = {name: getattr(brush, name) for name in (*_BRUSH_FIELDS, "fill")} | {"seed": stroke.seed}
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
            self._show(command)
            return
        self.drop_draft()
        self.easel.do(command, "human")

    def _show(self, command: Command | None) -> None:
        self._draft = command
        self.easel.draft(command)
