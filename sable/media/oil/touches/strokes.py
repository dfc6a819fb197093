"""The lines that a mark's tool follows: its own path, or many strokes that fill it."""

import cmath
import math
from collections.abc import Iterator
from itertools import pairwise
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from sable.document.mark import Mark
from sable.geometry import rng
from sable.geometry.box import Box
from sable.geometry.path import Points, flatten
from sable.geometry.ribbon import spine
from sable.geometry.rng import Numbers
from sable.media.field import CELL, Field
from sable.media.oil.touches.handlings import FillStyle
from sable.media.oil.touches.shapes import overshoot, width_of
from sable.media.stretch import place_in_stroke

MOST_STROKES = 900
"""The most strokes in one fill. A fill that would need more uses a larger brush."""
_CORNER = 0.75
_STEPS = np.linspace(-0.5, 0.5, 7)


class Line(NamedTuple):
    points: Points
    along: Numbers
    width: float
    after: float = 0
    left: float = 0
    """How far the tool has come by its start, and how far it has to go after its end."""
    overshoot: float = 0
    tint: tuple[float, ...] = ()
    """Random changes to the stroke's value, its three channels and its load, each from -1 to 1."""
    rubbed: bool = False


def corners(points: Points) -> NDArray[np.intp]:
    steps = points[1:] - points[:-1]
    return np.flatnonzero(abs(np.angle(steps[1:] * steps[:-1].conj())) > _CORNER) + 1


def dragged(mark: Mark) -> Iterator[Line]:
    """The lines along a mark's own path. At a corner the tool stops and starts again."""
    width = width_of(mark)
    before, goes_on = place_in_stroke(mark)
    beyond = 999 * goes_on
    for i, line in enumerate(flatten(mark.path).lines):
        if line.along[-1] < 0.02:
            turn = 1.6 * rng.draw(mark.seed + i, "dab") - 1.2
            turn = turn if mark.angle is None else math.radians(mark.angle)
            reach = 0.5 * width * (_STEPS + 0.5)
            yield Line(line.points[0] + cmath.rect(1, turn) * (reach - reach[3]), reach, width)
            continue
        points, along = spine(line, 5)
        for first, last in pairwise([0, *corners(points).tolist(), points.size - 1]):
            part, start = slice(first, last + 1), float(along[first])
            left = beyond + float(along[-1] - along[last])
            yield Line(points[part], along[part] - start, width, before + start, left)


def rubbed(mark: Mark, box: Box) -> Line:
    """One pass as wide as the whole region."""
    corner = complex(box.width, box.height) / 2
    heading = cmath.rect(1, math.radians(mark.grade.angle if mark.grade else 0))
    length, width = (
        2 * max(abs((each * axis.conjugate()).real) for each in (corner, corner.conjugate())) + 4
        for axis in (heading, 1j * heading)
    )
    along = np.linspace(0, length, 3 + int(length / 40))
    points = complex(box.left, box.top) + corner + heading * (along - length / 2)
    return Line(points, along, width, 999, 999, 0 if mark.spatter else -0.7 * overshoot(mark), rubbed=True)


def filling(mark: Mark, style: FillStyle, cover: Field) -> Iterator[Line]:
    """The strokes of a fill, in random order, on a grid jittered out of sight, with an arm's slow swing."""
    rows, columns = (cover.grid > 0.3).nonzero()
    if not rows.size:
        return
    inside = (columns + cover.box.left + 0.5 + 1j * (rows + cover.box.top + 0.5)) * CELL
    area, middle = rows.size * CELL**2, inside.mean()
    spread = np.square(inside - middle).mean() / (np.square(abs(inside - middle)).mean() + 1e-9)
    turn = cmath.phase(spread) / 2 if abs(spread) > 0.22 else -0.35 - 0.7 * rng.draw(mark.seed, "slant")
    turn = turn if mark.angle is None else math.radians(mark.angle)
    frame = (inside - middle) * cmath.rect(1, -turn)
    (left, right), (top, bottom) = ((each.min(), each.max()) for each in (frame.real, frame.imag))

    share, least, most = style.width
    thickness = 2 * area / min(flatten(mark.path).length, 2 * (right - left + bottom - top) + area / 60 + 8)
    width = mark.width or min(max(share * thickness, least), most)
    width = max(width, math.sqrt(area * style.overlap / style.length / MOST_STROKES))
    length = min(width * style.length, 1.1 * (right - left) + width)
    across = width / math.sqrt(style.overlap) * (1 if style.overlap > 1 else 0.85 / math.sqrt(style.overlap))
    onward = width * (length + 0.5 * width) / style.overlap / across
    count = np.ceil([(right - left + 1) / onward + 0.3, (bottom - top + 1) / across + 0.3]).astype(int)
    column, row = np.indices(count.tolist()).reshape(2, -1)
    draws = rng.white(rng.stream(mark.seed, "strokes"), 13 * row.size)
    dx, dy, stray, bend, long, wide, out, rank, *tints = draws.reshape(13, -1)
    places = (column - (count[0] - 1) / 2 + 0.45 * dx + 0.3 * np.sin(2.4 * row)) * onward + (left + right) / 2
    places = places + 1j * ((row - (count[1] - 1) / 2 + 0.48 * dy) * across + (top + bottom) / 2)
    swing = np.sin(places.real / (4 * length) + places.imag / (2.6 * length) + mark.seed % 7)
    flipped = np.where(tints[0] * tints[1] > 0.35, -1, 1)
    headings = np.exp(1j * (style.stray * (stray + 0.6 * stray**3 + 0.7 * swing))) * flipped
    lengths = length * np.exp(0.42 * long)
    bows = _STEPS + 1j * (0.08 + 0.8 * min(style.stray, 0.4)) * bend[:, None] * (_STEPS**2 - 0.1)
    lines = middle + cmath.rect(1, turn) * (places[:, None] + (headings * lengths)[:, None] * bows)

    offsets = 0.35j * width * cmath.rect(1, turn) * np.array([-1, 0, 1])
    probes = (lines[:, 1::2, None] + offsets).reshape(row.size, -1) / CELL
    x = (np.floor(probes.real).astype(int) - cover.box.left).clip(-1, cover.box.width)
    y = (np.floor(probes.imag).astype(int) - cover.box.top).clip(-1, cover.box.height)
    meets = np.pad(cover.grid, 1)[y + 1, x + 1].max(axis=1) > 0
    beyond, varied = overshoot(mark), np.array(tints).T.tolist()
    for i in rank.argsort(kind="stable").tolist():
        if meets[i] or row.size < 3:
            own, along = width * math.exp(0.3 * wide[i]), lengths[i] * (_STEPS + 0.5)
            yield Line(lines[i], along, own, overshoot=beyond * out[i], tint=tuple(varied[i]))
