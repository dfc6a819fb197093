"""A pointer's samples, fitted as they arrive to a few smooth curves.

Each curve is the longest cubic that stays close to its samples, with least-squares handles as in
Schneider, "An Algorithm for Automatically Fitting Digitized Curves" (Graphics Gems, 1990). Where he
splits a finished line, this grows curves from the front, so paint already laid does not move.
"""

import cmath
import math
from collections.abc import Iterable, Sequence
from functools import lru_cache
from typing import NamedTuple

import numpy as np

from sable.geometry.path import MAX_LENGTH, Points

# In pixels on the screen, since that is where a hand trembles and a mouse rounds.
_SLIP_PX = 3
"""A tap that slips less than this is still a dab."""
_STEP_PX = 1.5
"""Closer samples add only noise."""
_TOLERANCE_PX = 1.1
"""Less follows a mouse's staircase; more irons out wobbles that were meant."""
_REACH_PX = 9
"""How far to look each way for the line's direction."""
_LONGEST_PX = 200
"""Only the newest curve shifts as the stroke grows, so this keeps the shifting near the pointer."""

_CORNER = math.radians(70)
_CURVES_IN_A_MARK = 400
"""Keeps a path well inside the characters that one mark may have."""
_PRESSURES = 32
_WRITING_DEGREES, _FLAT_DEGREES = 45, 75
"""Angles from upright. A pen held as for writing paints with the point, and a lower one with the side."""


_Cubic = tuple[complex, complex, complex, complex]


class _Curve(NamedTuple):
    start: int
    end: int
    """`start` and `end` are indices of samples."""
    cubic: _Cubic


class TracePart(NamedTuple):
    """As much of a trace as one mark can hold."""

    path: str
    hand: dict[str, tuple[float, ...]]
    """A gesture's pressure and tilt, each only if the pointer really measured it."""
    after: float = 0
    """How far along the trace it begins."""


class Trace:
    """The line under one press of the pointer. `pixel` is the size of a screen pixel in sheet units."""

    def __init__(self, pixel: float) -> None:
        self._pixel = pixel
        self.points: list[complex] = []
        self._pressures: list[float] = []
        self._tilts: list[float] = []
        self._along: list[float] = []
        self._curves: list[_Curve] = []

    def add(self, samples: Iterable[Sequence[float]]) -> None:
        """Take more (x, y, pressure, degrees from upright)."""
        for x, y, pressure, lean in samples:
            step = abs(complex(x, y) - self.points[-1]) if self.points else 0
            if self.points and step < (_STEP_PX if len(self.points) > 1 else _SLIP_PX) * self._pixel:
                # A pen lands lightly and then presses, without moving.
                self._pressures[-1] = max(self._pressures[-1], pressure)
                continue
            self._along.append(self._along[-1] + step if self.points else 0)
            self.points.append(complex(x, y))
            self._pressures.append(pressure)
            self._tilts.append(max(lean - _WRITING_DEGREES, 0) / (_FLAT_DEGREES - _WRITING_DEGREES))
        if self.points:
            # A sample's direction, and whether it is a corner, are settled once the hand is well past it.
            self._grow(self._curves, self._beyond(len(self.points) - 1, -1) - 1)

    def pieces(self, closed: bool, longest: float = MAX_LENGTH / 2) -> list[TracePart]:
        """The whole trace so far. By default only a very long scribble takes more than one piece."""
        curves = self._curves.copy()
        self._grow(curves, len(self.points) - 1)
        if not curves:
            return [TracePart(f"M {_spell(self.points[0])}", {})]
        runs = [curves[:1]]
        for curve in curves[1:]:
            length = self._along[curve.end] - self._along[runs[-1][0].start]
            if len(runs[-1]) == _CURVES_IN_A_MARK or length > longest:
                runs.append([])
            runs[-1].append(curve)
        ending = " Z" if closed else ""
        spans = ((_path(run) + ending, run[0].start, run[-1].end) for run in runs)
        return [TracePart(path, self._hand(start, end), self._along[start]) for path, start, end in spans]

    def _grow(self, curves: list[_Curve], last: int) -> None:
        """Stretch the newest curve over each sample up to `last`, or begin another where it will not go."""
        for end in range(curves[-1].end + 1 if curves else 1, last + 1):
            if curves and not self._is_corner(end - 1) and (longer := self._fit(curves[-1].start, end)):
                curves[-1] = longer
            else:
                curves.append(self._join(end - 1, end))

    def _join(self, start: int, end: int) -> _Curve:
        a, b = self.points[start], self.points[end]
        leave, arrive = self._direction(start, 1), self._direction(end, -1)
        return _Curve(start, end, (a, a + leave * abs(b - a) / 3, b + arrive * abs(b - a) / 3, b))

    def _fit(self, start: int, end: int) -> _Curve | None:
        length = self._along[end] - self._along[start]
        if length > _LONGEST_PX * self._pixel:
            return None
        points = np.array(self.points[start : end + 1])
        share = (np.array(self._along[start : end + 1]) - self._along[start]) / length
        cubic, error = _cubic(points, share, self._direction(start, 1), self._direction(end, -1), length)
        return _Curve(start, end, cubic) if error <= _TOLERANCE_PX * self._pixel else None

    def _beyond(self, index: int, way: int) -> int:
        """The first sample out of reach of this one, going forward (1) or back (-1), or else the end."""
        other, reach = index, _REACH_PX * self._pixel
        while 0 <= other + way < len(self.points) and abs(self._along[other] - self._along[index]) < reach:
            other += way
        return other

    def _chord(self, index: int, way: int) -> complex:
        return _unit(self.points[self._beyond(index, way)] - self.points[index])

    def _turn(self, index: int) -> float:
        ahead, back = self._chord(index, 1), self._chord(index, -1)
        return abs(cmath.phase(-ahead / back)) if ahead and back else 0

    def _is_corner(self, index: int) -> bool:
        turn = self._turn(index)
        return turn > _CORNER and self._turn(index - 1) <= turn >= self._turn(index + 1)

    def _direction(self, index: int, way: int) -> complex:
        """The way in which the line leaves a sample, forward or back."""
        if self._turn(index) > _CORNER:
            return self._chord(index, way)
        return _unit(self._chord(index, way) - self._chord(index, -way))

    def _hand(self, start: int, end: int) -> dict[str, tuple[float, ...]]:
        spots = np.linspace(self._along[start], self._along[end], min(_PRESSURES, end - start + 1))
        # A pen with no sensor reports a pressure of 0 or 0.5 throughout.
        measured = {"pressure": self._pressures} if min(self._pressures) < max(self._pressures) else {}
        measured |= {"tilt": self._tilts} if any(self._tilts) else {}
        return {
            name: tuple(np.interp(spots, self._along, values).clip(0, 1).round(2).tolist())
            for name, values in measured.items()
        }


def _cubic(
    points: Points, t: np.ndarray, leave: complex, arrive: complex, length: float
) -> tuple[_Cubic, float]:
    """The cubic nearest to `points` with handles in these directions, and its greatest distance from one.

    `t` is a first guess at each point's place on the curve, from 0 to 1.
    """
    a, d = complex(points[0]), complex(points[-1])
    for _ in range(2):
        s = 1 - t
        near, far = 3 * s * s * t, 3 * s * t * t
        rest = points - (s**3 + near) * a - (t**3 + far) * d
        u, v = near * leave, far * arrive
        uu, uv, vv, ur, vr = (np.vdot(x, y).real for x, y in ((u, u), (u, v), (v, v), (u, rest), (v, rest)))
        spread = uu * vv - uv * uv
        handles = ((ur * vv - vr * uv) / spread, (vr * uu - ur * uv) / spread) if spread > 1e-9 else (0, 0)
        # Outside these bounds a curve can meet sparse samples and still kink or loop between them.
        if not all(0.1 * length < handle < 0.6 * length for handle in handles):
            handles = length / 3, length / 3
        b, c = a + leave * float(handles[0]), d + arrive * float(handles[1])
        miss = rest - handles[0] * u - handles[1] * v
        velocity = 3 * (s * s * (b - a) + 2 * s * t * (c - b) + t * t * (d - c))
        t = (t + (miss * velocity.conj()).real / (abs(velocity) ** 2 + 1e-9)).clip(0, 1)
    return (a, b, c, d), float(abs(miss).max())


def _unit(vector: complex) -> complex:
    return vector / abs(vector) if vector else 0j


def _spell(point: complex) -> str:
    return f"{round(point.real, 1) + 0:g} {round(point.imag, 1) + 0:g}"


def _path(curves: list[_Curve]) -> str:
    return " ".join(["M", _spell(curves[0].cubic[0]), *(_step(curve.cubic) for curve in curves)])


@lru_cache(maxsize=_CURVES_IN_A_MARK)
def _step(cubic: _Cubic) -> str:
    return "C " + " ".join(map(_spell, cubic[1:]))
