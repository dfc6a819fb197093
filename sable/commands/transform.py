"""The command that moves, turns, scales, flips and copies marks."""

import cmath
import math
from collections.abc import Iterable
from typing import Annotated, Any, Literal

import msgspec
from msgspec import Meta
from msgspec.structs import replace

from sable.commands.checks import checked
from sable.commands.command import Command, counted
from sable.commands.marks import LAYING_S, Paint, TimedStroke
from sable.document.mark import Mark
from sable.document.order import ORDER_GAP
from sable.document.painting import Painting
from sable.document.parsing import read
from sable.document.refusal import Refusal
from sable.document.settings import LEAST_SOFTNESS, MAX_BATCH, MOST_SOFTNESS, Coordinate, MarkIds
from sable.document.sheet import Sheet
from sable.geometry.curves import transformed
from sable.geometry.path import flatten
from sable.media import medium_of

_ABOUT = Meta(description="[x, y] to flip, scale and turn about; else the marks' centre.")
_Pivot = Annotated[tuple[Coordinate, ...], Meta(min_length=2, max_length=2), _ABOUT]
_Flip = Annotated[Literal["horizontal", "vertical"], Meta(description="vertical is upside down.")]


class Transform(Command, frozen=True):
    ids: MarkIds
    dx: Annotated[Coordinate, Meta(description="Move right by this much.")] = 0
    dy: Annotated[Coordinate, Meta(description="Move down by this much.")] = 0
    scale: Annotated[float, Meta(ge=0.01, le=100, description="Enlarge by this, strokes' widths too.")] = 1
    rotate: Annotated[float, Meta(ge=-720, le=720, description="Degrees, clockwise.")] = 0
    flip: _Flip | None = None
    about: _Pivot | None = None
    copy: Annotated[bool, Meta(description="true leaves the marks, and paints copies of them now.")] = False

    def label(self) -> str:
        acts = {"copy": self.copy, "flip": self.flip, "turn": self.rotate, "resize": self.scale != 1}
        return f"{next((act for act, given in acts.items() if given), 'move')} {counted(len(self.ids))}"

    def apply(self, painting: Painting, painter: str) -> Painting:
        marks = painting.pick(self.ids)
        if self.copy and len(marks) > MAX_BATCH:
            raise Refusal(f"ids names {len(marks):,} marks; copy at most {MAX_BATCH} at a time.")
        if (self.dx, self.dy, self.scale, self.rotate, self.flip) != (0, 0, 1, 0, None):
            pivot = complex(*self.about) if self.about else sum(corners(marks)) / 2
            marks = [self._moved(mark, pivot, painting.sheet) for mark in marks]
        return _with_copies(painting, marks, painter) if self.copy else painting.edited(put=marks)

    def _turned(self, vector: complex) -> complex:
        flipped = {None: vector, "vertical": vector.conjugate(), "horizontal": -vector.conjugate()}[self.flip]
        return flipped * cmath.rect(self.scale, math.radians(self.rotate))

    def _moved(self, mark: Mark, pivot: complex, sheet: Sheet) -> Mark:
        def move(point: complex) -> complex:
            return pivot + self._turned(point - pivot) + complex(self.dx, self.dy)

        def turn(degrees: float) -> float:
            direction = self._turned(cmath.rect(1, math.radians(degrees)))
            return round(math.degrees(cmath.phase(direction)), 2) % 360

        changes: dict[str, Any] = {"path": transformed(mark.path, move)}
        spots = [move(complex(drop.x, drop.y)) for drop in mark.charge]
        drops = zip(mark.charge, spots, strict=True)
        changes["charge"] = tuple(replace(d, x=round(at.real, 2), y=round(at.imag, 2)) for d, at in drops)
        if self.scale != 1 and not mark.fill:
            changes["width"] = max(round(medium_of(sheet).width_of(mark) * self.scale, 2), 0.01)
        if mark.softness:
            softness = round(mark.softness * self.scale, 2)
            changes["softness"] = min(max(softness, LEAST_SOFTNESS), MOST_SOFTNESS)
        if self.rotate or self.flip:
            angles = {"soft_toward": mark.soft_toward, "angle": mark.angle}
            changes |= {name: turn(degrees) for name, degrees in angles.items() if degrees is not None}
            changes["grade"] = mark.grade and replace(mark.grade, angle=turn(mark.grade.angle))
        try:
            return checked(read(msgspec.to_builtins(replace(mark, **changes)), Mark), sheet, "")
        except Refusal as refusal:
            raise Refusal(f"That would take {mark.id} out of range: {refusal}") from None


def corners(marks: Iterable[Mark]) -> tuple[complex, complex]:
    """The top left and the bottom right of the marks' paths."""
    left, top, right, bottom = zip(*(flatten(mark.path).bounds for mark in marks), strict=True)
    return complex(min(left), min(top)), complex(max(right), max(bottom))


def _with_copies(painting: Painting, marks: list[Mark], painter: str) -> Painting:
    """Paint copies, which land with the gaps that the marks did, and keep to each other as the marks do."""
    marks, first = sorted(marks, key=lambda mark: mark.order), painting.ledger.next_number
    twins = {mark.id: f"m{first + i}" for i, mark in enumerate(marks)}
    last_at: dict[str, float] = {}
    strokes = []
    for mark in marks:
        gap = mark.layer_time - last_at.get(mark.layer, mark.layer_time) - LAYING_S
        last_at[mark.layer] = mark.layer_time
        wait = 0 if mark.lift else round(min(max(gap, 0), medium_of(painting.sheet).longest_drying_s), 2)
        strokes.append(TimedStroke(**mark.chosen(within=(), around=(), wait=wait)))
    painting = Paint(strokes=tuple(strokes)).apply(painting, painter)

    def finished(mark: Mark) -> Mark:
        within, around = (tuple(twins.get(key, key) for key in ids) for ids in (mark.within, mark.around))
        stopped = sum(other.order < (mark.peeled_before or 0) for other in marks)
        peeled_before = (first + stopped) * ORDER_GAP if mark.peeled_before else None
        kept = {"board": mark.board, "group": mark.group, "peeled_before": peeled_before}
        return replace(painting.marks[twins[mark.id]], within=within, around=around, **kept)

    return painting.edited(put=map(finished, marks))
