"""A path as polylines."""

import math
from functools import cache, lru_cache
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from sable.geometry.box import Box
from sable.geometry.curves import Segment, Subpath, parse
from sable.geometry.path_parser import PathError
from sable.geometry.rng import Numbers

Points = NDArray[np.complex128]

MAX_COORDINATE = 20_000
MAX_LENGTH = 100_000
TOLERANCE = 0.1
"""How far a polyline may stray from its curve, in sheet units. No curve gets fewer than 8 steps."""
_STILL = 1e-6


class Polyline(NamedTuple):
    """One or more points, no two neighbours equal. A closed polyline ends where it began."""

    points: Points
    along: Numbers
    """How far along the polyline each point lies."""
    closed: bool
    jointed: bool
    """Whether the polyline came from several segments, and so may have corners."""


class Flat(NamedTuple):
    """A flattened path, with its length and its bounds as (left, top, right, bottom)."""

    lines: list[Polyline]
    length: float
    bounds: tuple[float, float, float, float]

    @property
    def box(self) -> Box:
        return Box.around(*self.bounds)

    @property
    def encloses_nothing(self) -> bool:
        """Whether the path is only points and straight lines, which no fill would show."""
        for line in self.lines:
            spokes = line.points - line.points[0]
            if abs((spokes[1:] * spokes[:-1].conj()).imag).sum() > 0.3 * line.along[-1] + 0.5:
                return False
        return True


@lru_cache(maxsize=4096)
def flatten(data: str) -> Flat:
    """Polylines within TOLERANCE of the path. Raises PathError for data that cannot be painted."""
    lines = [_polyline(subpath) for subpath in parse(data)]
    points = np.concatenate([line.points for line in lines]) if lines[1:] else lines[0].points
    x, y = points.real.tolist(), points.imag.tolist()
    bounds = min(x), min(y), max(x), max(y)
    length = sum([line.along.item(-1) for line in lines])
    if abs(farthest := max(bounds, key=abs)) > MAX_COORDINATE:
        raise PathError(f"reaches {farthest:,.0f}; keep coordinates within ±{MAX_COORDINATE:,}")
    if length > MAX_LENGTH:
        raise PathError(f"is {length:,.0f} units long; keep one mark under {MAX_LENGTH:,}")
    return Flat(lines, length, bounds)


def _polyline(subpath: Subpath) -> Polyline:
    runs: list[Points | Segment] = [subpath.segments[0][:1]]
    runs += [each[1:] if len(each) == 2 else _bernstein(_steps(*each)).dot(each) for each in subpath.segments]
    points = np.concatenate(runs, dtype=np.complex128)
    steps = np.zeros(points.size)
    np.abs(points[1:] - points[:-1], out=steps[1:])
    if min(steps.tolist()[1:]) <= _STILL:
        moved = steps > _STILL
        moved[0] = True
        points, steps = points[moved], steps[moved]
    return Polyline(points, np.add.accumulate(steps), subpath.closed, len(subpath.segments) > 1)


def _steps(a: complex, b: complex, c: complex, d: complex) -> int:
    """Wang's bound on the even steps needed to follow a cubic."""
    bend = max(abs(a - 2 * b + c), abs(b - 2 * c + d))
    return min(max(8, math.ceil(math.sqrt(0.75 * bend / TOLERANCE))), 256)


@cache
def _bernstein(steps: int) -> Points:
    t = np.arange(1, steps + 1, dtype=np.complex128) / steps
    return np.stack([(1 - t) ** 3, 3 * t * (1 - t) ** 2, 3 * t**2 * (1 - t), t**3], axis=1)
