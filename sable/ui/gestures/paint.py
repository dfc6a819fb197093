"""Painting with the pointer: from a press, through drafts of the stroke, to a paint command."""

from collections.abc import Sequence
from typing import Any, NamedTuple

import msgspec
from msgspec.structs import asdict, replace

from sable.commands import Command, Paint
from sable.commands.marks import default_seed
from sable.document.mark import Mark
from sable.document.order import ORDER_GAP
from sable.document.painting import Painting
from sable.document.parsing import read
from sable.document.settings import Gesture
from sable.geometry.box import Box
from sable.media.stretch import Stretch
from sable.ui.editor import Editor
from sable.ui.gestures.curve_fitting import Trace, TracePart

_BUSY = 30
_STRETCH_WHEN_BUSY_PX = 180
"""Faint joints show between stretches, so they are this short only if other marks are waiting to be drawn."""


class _InStretches(Command, frozen=True):
    """How a stroke is shown until the brush lifts, so that only its last stretch need be drawn again."""

    last: Paint
    stretches: tuple[dict[str, Any], ...]
    """The fields in which each differs from the mark that `last` makes."""

    def apply(self, painting: Painting, painter: str) -> Painting:
        painted = self.last.apply(painting, painter)
        mark, shown = next(reversed(painted.marks.values())), list[Stretch]()
        for i, own in enumerate(self.stretches):
            # Each goes round those before it, since a stroke that crosses itself is no darker there.
            place: dict[str, Any] = {
                "number": mark.number + i,
                "order": mark.order + i * ORDER_GAP,
                "around": (*mark.around, *(each.id for each in shown)),
            }
            shown.append(Stretch(**asdict(mark) | own | place, goes_on=i + 1 < len(self.stretches)))
        return painted.edited(put=shown)


class _Stroke(NamedTuple):
    trace: Trace
    pen: bool
    stretch: float
    left_at: list[float]
    """The sheet's clock as the brush left each stretch."""
    seed: int
    """The seed is fixed at the press. The default one would change whenever the agent painted."""


class PaintGesture:
    def __init__(self, editor: Editor) -> None:
        self._editor = editor

    def touch(self, pointer: str, pixel: float) -> None:
        """Put the brush to the paper."""
        editor, session = self._editor, self._editor.session
        editor.select(())
        # Mixing ends here, or the next colour chosen would muddy this one.
        editor.options = replace(editor.options, mixing=False)
        seed = default_seed(session.sheet.seed, session.painting.ledger.next_number)
        busy = editor.cache.canvas().backlog > _BUSY
        stretch_px = _STRETCH_WHEN_BUSY_PX if busy else session.medium.stretch_px
        editor.gesture = _Stroke(Trace(pixel), pointer == "pen", stretch_px * pixel, [], seed)

    def draw(self, samples: Sequence[Sequence[float]], done: bool) -> None:
        """Move the brush through more (x, y, pressure, degrees from upright), and lift it if `done`."""
        if not isinstance(stroke := self._editor.gesture, _Stroke):
            return
        stroke.trace.add(samples)
        if done:
            self._editor.cancel()
        if self._reaches_sheet(stroke.trace):
            self._editor.offer(self._whole(stroke) if done else self._so_far(stroke), done)

    def _whole(self, stroke: _Stroke) -> Paint:
        return self._paint(stroke, stroke.trace.pieces(closed=self._editor.brush.fill))

    def _so_far(self, stroke: _Stroke) -> Command:
        brush, trace, left_at = self._editor.brush, stroke.trace, stroke.left_at
        *behind, last = trace.pieces(closed=True) if brush.fill else trace.pieces(False, stroke.stretch)
        left_at += [self._editor.session.painting.sheet.clock] * (len(behind) - len(left_at))
        stretches = [
            {"path": part.path, "gesture": _gesture(brush, stroke, part), "after": part.after, "time": time}
            for part, time in zip(behind, left_at, strict=False)
        ]
        return _InStretches(last=self._paint(stroke, [last]), stretches=(*stretches, {"after": last.after}))

    def _paint(self, stroke: _Stroke, pieces: list[TracePart]) -> Paint:
        brush = self._editor.brush
        fields = brush.chosen(seed=stroke.seed, wait=self._editor.state.brush.wait)
        if kept := self._editor.kept:
            fields |= {"tool": kept.name, "pigment": None}
        strokes = []
        for piece in pieces:
            strokes.append(fields | {"path": piece.path, "gesture": _gesture(brush, stroke, piece)})
            fields["wait"] = 0
        return read({"strokes": msgspec.to_builtins(strokes)}, Paint)

    def _reaches_sheet(self, trace: Trace) -> bool:
        """A stroke may begin in the margin, but a click there should leave no mark that nobody can see."""
        xs, ys = [point.real for point in trace.points], [point.imag for point in trace.points]
        box = Box.around(min(xs), min(ys), max(xs), max(ys)).grown(1)
        return bool(box & Box(0, 0, *self._editor.session.sheet.size))


def _gesture(brush: Mark, stroke: _Stroke, piece: TracePart) -> Gesture | None:
    """The gesture for a piece of a stroke. What is set on the brush overrules what the pen measured."""
    given = (piece.hand if stroke.pen and not brush.fill else {}) | (msgspec.to_builtins(brush.gesture) or {})
    return Gesture(**{name: tuple(values) for name, values in given.items()}) if given else None
