"""The handles on a selection, and what dragging each one asks for."""

import cmath
import math
from collections.abc import Sequence
from typing import Any, NamedTuple

from sable.commands.transform import corners
from sable.document.mark import Mark
from sable.geometry.curves import Subpath, parse, spelled
from sable.media.medium import Medium
from sable.ui.editor import SELECTED

_MOST_POINTS = 400
_MOST_WITH_ARMS = 16
"""A path of more curves than this shows only the points that it passes through."""
_LEAST_SIDE = 24
"""The shortest side of a frame, so that its handles do not lie on each other."""
_SNAP_DEGREES = 15
_LEAST_SCALE, _MOST_SCALE = 0.05, 20


class Handle(NamedTuple):
    kind: str
    """corner, turn, point, arm or charge."""
    number: int
    at: complex
    anchor: complex | None = None
    """The point that an arm belongs to."""


def frame(marks: Sequence[Mark], medium: Medium) -> list[complex]:
    """The corners of the marks, clockwise from the top left."""
    widest = max(0 if mark.fill else medium.width_of(mark) for mark in marks)
    first, last = corners(marks)
    margin = max(widest, _LEAST_SIDE - min((last - first).real, (last - first).imag)) * (0.5 + 0.5j)
    first, last = first - margin, last + margin
    return [first, complex(last.real, first.imag), last, complex(first.real, last.imag)]


def handles(marks: Sequence[Mark], medium: Medium, *, points: bool) -> list[Handle]:
    drops = marks[0].charge if len(marks) == 1 else ()
    found = [Handle("charge", i, complex(drop.x, drop.y)) for i, drop in enumerate(drops)]
    if points and len(marks) == 1:
        return found + _of_path(parse(marks[0].path))
    box = frame(marks, medium)
    turn = Handle("turn", 0, (box[0] + box[1]) / 2)
    return [*found, *(Handle("corner", i, corner) for i, corner in enumerate(box)), turn]


def _of_path(subpaths: list[Subpath]) -> list[Handle]:
    segments = [segment for subpath in subpaths for segment in subpath.segments]
    anchors = list(dict.fromkeys(point for segment in segments for point in (segment[0], segment[-1])))
    found = [Handle("point", i, at) for i, at in enumerate(anchors[:_MOST_POINTS])]
    if len(segments) <= _MOST_WITH_ARMS:
        for i, segment in enumerate(segments):
            if len(segment) == 4:
                start, leaving, arriving, end = segment
                found[:0] = Handle("arm", 2 * i, leaving, start), Handle("arm", 2 * i + 1, arriving, end)
    return found


def dragged(
    handle: Handle, marks: Sequence[Mark], medium: Medium, start: complex, end: complex, snap: bool
) -> tuple[str, dict[str, Any]]:
    """A command for the selection, and its arguments."""
    shift, box = end - start, frame(marks, medium)
    if handle.kind == "corner":
        pivot = box[handle.number - 2]
        scale = min(max(1 + (shift / (handle.at - pivot)).real, _LEAST_SCALE), _MOST_SCALE)
        return "transform", {"scale": round(scale, 3), "about": [pivot.real, pivot.imag]}
    if handle.kind == "turn":
        middle, step = (box[0] + box[2]) / 2, _SNAP_DEGREES if snap else 0.5
        degrees = math.degrees(cmath.phase(end - middle) - cmath.phase(start - middle))
        return "transform", {"rotate": round(degrees / step) * step % 360}
    if handle.kind == "charge":
        to = handle.at + shift
        drops = [
            {"pigment": d.pigment, "x": d.x, "y": d.y, "spread": d.spread, "strength": d.strength}
            for d in marks[0].charge
        ]
        drops[handle.number] |= {"x": round(to.real, 1), "y": round(to.imag, 1)}
        return SELECTED, {"charge": drops}
    return SELECTED, {"path": spelled(_reshaped(parse(marks[0].path), handle, shift))}


def _reshaped(subpaths: list[Subpath], handle: Handle, shift: complex) -> list[Subpath]:
    """The subpaths with one handle moved. A point takes its arms along with it."""
    count, out = 0, []
    for segments, closed in subpaths:
        moved = []
        for segment in segments:
            half = len(segment) // 2
            if handle.kind == "point":
                moves = [segment[0] == handle.at] * half + [segment[-1] == handle.at] * half
            else:
                arm = handle.number - 2 * count + 1
                moves = [half == 2 and i == arm and i in (1, 2) for i in range(2 * half)]
            moved.append(tuple(point + shift * move for point, move in zip(segment, moves, strict=True)))
            count += 1
        out.append(Subpath(moved, closed))
    return out
