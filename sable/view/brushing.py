"""The brush under the pointer."""

from collections.abc import Sequence
from typing import NamedTuple

import msgspec
from msgspec.structs import replace

from sable.document.reading import read
from sable.geometry.box import Box
from sable.studio.commands import Paint
from sable.studio.commands.marks import default_seed
from sable.view.desk import Desk
from sable.view.trace import Trace


class _Stroke(NamedTuple):
    trace: Trace
    pen: bool
    seed: int
    """Chosen at the press. Left to the mark's number, it would change whenever the agent painted."""


class Brushing:
    """Places are in sheet units, and `pixel` is the size of a screen pixel in those units."""

    def __init__(self, desk: Desk) -> None:
        self._desk = desk

    def touch(self, pointer: str, pixel: float) -> None:
        """Put the brush to the paper."""
        desk, easel = self._desk, self._desk.easel
        easel.set_table(desk.hand, selection=())
        desk.looks = replace(desk.looks, mixing=False)  # Or the next colour chosen would muddy this one.
        desk.gesture = _Stroke(
            Trace(pixel), pointer == "pen", default_seed(easel.sheet, easel.history.next_number)
        )

    def draw(self, samples: Sequence[Sequence[float]], done: bool) -> None:
        """Move the brush through more (x, y, pressure, degrees from upright), and lift it if `done`."""
        if not isinstance(stroke := self._desk.gesture, _Stroke):
            return
        stroke.trace.add(samples)
        if done:
            self._desk.cancel()
        if self._reaches_sheet(stroke.trace):
            self._desk.offer(self._paint(stroke), done)

    def _paint(self, stroke: _Stroke) -> Paint:
        brush = self._desk.brush
        fields = msgspec.to_builtins(brush.chosen())
        fields |= {"seed": stroke.seed, "wait": self._desk.easel.table.brush.wait}
        if kept := self._desk.kept:
            fields |= {"tool": kept.name, "pigment": None}
        strokes = []
        for path, hand in stroke.trace.pieces(closed=brush.fill):
            gesture = (hand if stroke.pen and not brush.fill else {}) | (fields["gesture"] or {})
            strokes.append(fields | {"path": path, "gesture": gesture or None})
            fields["wait"] = 0
        return read({"strokes": strokes}, Paint)

    def _reaches_sheet(self, trace: Trace) -> bool:
        """A stroke may begin in the margin, but a click there should leave no mark that nobody can see."""
        xs, ys = [point.real for point in trace.points], [point.imag for point in trace.points]
        box = Box.around(min(xs), min(ys), max(xs), max(ys)).grown(1)
        return bool(box & Box(0, 0, *self._desk.easel.sheet.size))
