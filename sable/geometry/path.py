"""SVG path data as cubic curves, as polylines, and written out again."""

import cmath
import math
from collections.abc import Callable, Iterator
from functools import cache, lru_cache
from typing import NamedTuple

import numpy as np
import svg.path
from numpy.typing import NDArray

from sable.geometry.box import Box
from sable.geometry.grammar import PathError, respell

Points = NDArray[np.complex128]
Segment = tuple[complex, ...]
"""A line (two points) or a cubic Bézier curve (four)."""

MAX_COORDINATE = 20_000
MAX_LENGTH = 100_000
TOLERANCE = 0.1
"""How far a polyline may stray from its curve, in sheet units. No curve gets fewer than 8 steps."""


class Subpath(NamedTuple):
    segments: list[Segment]
    closed: bool


class Polyline(NamedTuple):
    """At least one point, no two neighbours equal. A closed one ends where it began."""

    points: Points
    closed: bool


class Flat(NamedTuple):
    """A flattened path, with its length and its bounds as (left, top, right, bottom)."""

    lines: tuple[Polyline, ...]
    length: float
    bounds: tuple[float, float, float, float]

    @property
    def box(self) -> Box:
        return Box.around(*self.bounds)


@lru_cache(maxsize=4096)
def flatten(data: str) -> Flat:
    """Polylines within TOLERANCE of the path. Raises PathError for data that cannot be painted."""
    lines = tuple(_polyline(subpath) for subpath in parse(data))
    points = np.concatenate([line.points for line in lines])
    x, y = points.real, points.imag
    bounds = float(x.min()), float(y.min()), float(x.max()), float(y.max())
    length = sum(float(abs(line.points[1:] - line.points[:-1]).sum()) for line in lines)
    if (farthest := max(bounds, key=abs)) and not abs(farthest) <= MAX_COORDINATE:
        raise PathError(f"reaches {farthest:,.0f}; keep coordinates within ±{MAX_COORDINATE:,}")
    if length > MAX_LENGTH:
        raise PathError(f"is {length:,.0f} units long; keep one mark under {MAX_LENGTH:,}")
    return Flat(lines, length, bounds)


def parse(data: str) -> list[Subpath]:
    """The subpaths that draw something. A path that only moves is the point where it stops."""
    subpaths: list[Subpath] = []
    segments: list[Segment] = []
    try:
        pieces = svg.path.parse_path(respell(data))
    except ArithmeticError:
        raise PathError(
            "has an arc too small to draw; give it a radius and an end point of its own"
        ) from None
    for piece in pieces:
        if not isinstance(piece, svg.path.Move):
            segments += _segments(piece)
        if isinstance(piece, svg.path.Move | svg.path.Close) and segments:
            subpaths.append(Subpath(segments, closed=isinstance(piece, svg.path.Close)))
            segments = []
    if segments or not subpaths:
        subpaths.append(Subpath(segments or [(pieces[-1].end,) * 2], closed=False))
    return subpaths


def transformed(data: str, move: Callable[[complex], complex]) -> str:
    """The path after an affine map, in absolute lines and cubics, to a hundredth of a unit."""

    def spell(point: complex) -> str:
        point = move(point)
        return f"{round(point.real, 2) + 0:.10g} {round(point.imag, 2) + 0:.10g}"

    words = []
    for segments, closed in parse(data):
        words += ["M", spell(segments[0][0])]
        for segment in segments[:-1] if closed else segments:
            words += ["L" if len(segment) == 2 else "C", *map(spell, segment[1:])]
        words += ["Z"] * closed
    return " ".join(words)


def _segments(piece: svg.path.PathSegment) -> Iterator[Segment]:
    start, end = piece.start, piece.end
    if isinstance(piece, svg.path.CubicBezier):
        yield start, piece.control1, piece.control2, end
    elif isinstance(piece, svg.path.QuadraticBezier):
        yield start, (start + 2 * piece.control) / 3, (end + 2 * piece.control) / 3, end
    elif isinstance(piece, svg.path.Arc) and start != end and piece.radius.real and piece.radius.imag:
        yield from _arc_cubics(piece)
    else:
        yield start, end


def _arc_cubics(arc: svg.path.Arc) -> Iterator[Segment]:
    """One cubic per quarter turn or less, which is true to 0.03% of the radius."""
    count = max(1, math.ceil(abs(arc.delta) / 90))
    step = math.radians(arc.delta) / count
    handle = 4j / 3 * math.tan(step / 4)
    radius, tilt = arc.radius * arc.radius_scale, cmath.rect(1, math.radians(arc.rotation))
    for i in range(count):
        a, b = (cmath.rect(1, math.radians(arc.theta) + step * k) for k in (i, i + 1))
        yield tuple(
            arc.center + tilt * complex(p.real * radius.real, p.imag * radius.imag)
            for p in (a, a * (1 + handle), b * (1 - handle), b)
        )


def _polyline(subpath: Subpath) -> Polyline:
    runs: list[Points | Segment] = [subpath.segments[0][:1]]
    for segment in subpath.segments:
        runs.append(segment[1:] if len(segment) == 2 else _bernstein(_steps(*segment)) @ segment)
    points = np.concatenate(runs, dtype=np.complex128)
    moved = np.concatenate(([True], abs(points[1:] - points[:-1]) > 1e-6))
    return Polyline(points[moved], subpath.closed)


def _steps(a: complex, b: complex, c: complex, d: complex) -> int:
    """Wang's bound on the even steps needed to follow a cubic."""
    bend = max(abs(a - 2 * b + c), abs(b - 2 * c + d))
    return min(max(8, math.ceil(math.sqrt(0.75 * bend / TOLERANCE))), 256)


@cache
def _bernstein(steps: int) -> Points:
    t = np.arange(1, steps + 1, dtype=np.complex128) / steps
    return np.stack([(1 - t) ** 3, 3 * t * (1 - t) ** 2, 3 * t**2 * (1 - t), t**3], axis=1)
