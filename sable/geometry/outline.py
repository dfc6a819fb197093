"""Closed outlines as loose edges, and the fractal subdivision that makes them look torn by water."""

from __future__ import annotations

from collections.abc import Sequence
from functools import cache

import numpy as np
from msgspec import Struct
from msgspec.structs import astuple
from numpy.typing import NDArray

from sable.geometry.path import Points
from sable.geometry.rng import Numbers, wander, white

_PATTERNS = 4096
_BEND = 0.25
"""How far the patterns' midpoints are pushed, as a share of their edge."""
_BY_LEVEL = (0.55, 0.6, 0.7)
"""Surface tension holds long edges straighter. From the fourth split on, each is bent in full."""


def _patterns(depth: int) -> Points:
    """Edges from 0 to 1, split `depth` times with each new midpoint pushed sideways at random.

    Every mark's edges are scaled copies of these, so subdividing costs a few numpy calls at any depth.
    Neighbouring patterns are alike, which makes an outline clean in stretches and ragged in others.
    """
    if not depth:
        return np.tile(np.array([0, 1], np.complex128), (_PATTERNS, 1))
    coarse = _patterns(depth - 1)
    along = coarse[:, 1:] - coarse[:, :-1]
    raggedness = 0.3 + np.square(0.55 + 0.6 * wander(0, "mood", np.arange(_PATTERNS)[:, None] / 5))
    push = (
        white(depth, along.size).reshape(along.shape)
        * raggedness
        * _BEND
        * (*_BY_LEVEL, 1)[min(depth - 1, 3)]
    )
    fine = np.empty((_PATTERNS, 2**depth + 1), np.complex128)
    fine[:, ::2] = coarse
    fine[:, 1::2] = coarse[:, :-1] + along * (0.5 + 1j * push)
    return fine


@cache
def _bends(depth: int) -> tuple[Points, Points]:
    """A straight edge in even steps, and each pattern's departure from it at a roughness of 1."""
    straight = np.linspace(0, 1, 2**depth + 1, dtype=np.complex128)
    return straight, (_patterns(depth) - straight) / _BEND


class Outline(Struct, frozen=True):
    """Edges that together close one or more rings. Their order does not matter."""

    start: Points
    end: Points
    roughness: Numbers
    """How far each edge's midpoints are pushed sideways, as a share of the length being split."""
    pattern: NDArray[np.intp]

    @classmethod
    def ring(cls, points: Points, roughness: Numbers | float, seed: int) -> Outline:
        """The ring through `points`, or one for each row of them. Edge n takes its detail from seed + n."""
        first = seed % _PATTERNS
        end = np.concatenate((points[..., 1:], points[..., :1]), axis=-1)
        rough = np.empty(points.size)
        rough[:] = roughness
        return cls(points.ravel(), end.ravel(), rough, np.arange(first, first + points.size) % _PATTERNS)

    @classmethod
    def joined(cls, outlines: Sequence[Outline]) -> Outline:
        if len(outlines) == 1:
            return outlines[0]
        columns = ([getattr(each, name) for each in outlines] for name in cls.__struct_fields__)
        return cls(*map(np.concatenate, columns))

    @classmethod
    def through(cls, rings: list[Points]) -> Outline:
        """Smooth rings, one through each array of points."""
        return cls.joined([cls.ring(points, 0, 0) for points in rings])

    @property
    def area(self) -> float:
        """The signed area, which is positive for a ring that runs clockwise on the sheet."""
        return float(np.vdot(self.start, self.end).imag) / 2

    def parts(self, most: int) -> list[Outline]:
        """The edges, in runs of at most so many."""
        if self.start.size <= most:
            return [self]
        firsts = range(0, self.start.size, most)
        return [Outline(*(each[first : first + most] for each in astuple(self))) for first in firsts]

    def subdivided(self, depth: int) -> Points:
        """A row for each edge: its 2 ** depth + 1 points after `depth` splits. Deeper splits keep them."""
        straight, bends = _bends(depth)
        points = bends[self.pattern]
        points *= self.roughness[:, None]
        points += straight
        points *= (self.end - self.start)[:, None]
        points += self.start[:, None]
        points[:, -1] = self.end  # Exactly, or a scanline could slip between two edges.
        return points

    def winding(self, points: Points) -> NDArray[np.int_]:
        """How many times the outline runs clockwise round each point."""
        a, b = self.start - points[:, None], self.end - points[:, None]
        # Count the edges that cross a ray to the right: 1 for each that goes down, and -1 for up.
        down = b.imag > 0
        crosses = ((a.imag > 0) != down) & (((a.conj() * b).imag > 0) == down)
        return 2 * (crosses & down).sum(axis=1) - crosses.sum(axis=1)


def split(points: Points, longest: float) -> Points:
    """The same polyline, corners and all, with no edge over `longest`."""
    parts = np.ceil(abs(points[1:] - points[:-1]) / longest)
    knots = np.concatenate(([0], parts.cumsum()))
    return np.interp(np.arange(knots[-1] + 1), knots, points)
