"""Closed outlines as loose edges, and the fractal subdivision that makes them look torn by water."""

from __future__ import annotations

from collections.abc import Sequence
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from sable.geometry.chance import Numbers, keyed
from sable.geometry.path import Points

FIBRE_LENGTH = 2.5
"""Edges up to this long bend in proportion to their length. Longer ones, held by surface tension, bend less."""


class Outline(NamedTuple):
    """Edges that together close one or more rings. Their order does not matter."""

    start: Points
    end: Points
    roughness: Numbers
    """How far each edge's midpoint may be pushed sideways, as a share of its length."""
    keys: NDArray[np.uint32]
    """Each edge's seed. Keeping it keeps the edge's detail, whatever becomes of the others."""

    @classmethod
    def ring(cls, points: Points, roughness: Numbers, seed: int, places: Numbers | None = None) -> Outline:
        """The ring through `points`, or one for each row of them. An edge is keyed by its place in the ring."""
        index = np.arange(points.size) if places is None else places
        keys = (index.astype(np.int32).view(np.uint32) + np.uint32(seed)) * np.uint32(0x9E3779B1)
        end = np.concatenate((points[..., 1:], points[..., :1]), axis=-1)
        return cls(points.ravel(), end.ravel(), roughness.ravel(), keys)

    @classmethod
    def joined(cls, outlines: Sequence[Outline]) -> Outline:
        return outlines[0] if len(outlines) == 1 else cls(*map(np.concatenate, zip(*outlines, strict=True)))

    @property
    def area(self) -> float:
        """Signed: positive for a ring that runs clockwise on the sheet."""
        return float((self.start.conj() * self.end).imag.sum()) / 2

    def subdivided(self, depth: int) -> Outline:
        """Split every edge `depth` times, pushing each new midpoint sideways by chance."""
        start, end, roughness, keys = self
        for _ in range(depth):
            along = end - start
            push = keyed(keys) * roughness * np.sqrt(FIBRE_LENGTH / np.maximum(abs(along), FIBRE_LENGTH))
            middle = start + along * (0.5 + 1j * push)
            start, end = np.concatenate((start, middle)), np.concatenate((middle, end))
            roughness = np.concatenate((roughness, roughness))
            keys = np.concatenate((keys * np.uint32(0x85EBCA6B), keys * np.uint32(0xC2B2AE35))) + np.uint32(1)
        return Outline(start, end, roughness, keys)

    def winding(self, points: Points) -> NDArray[np.int_]:
        """How many times the outline runs clockwise round each point."""
        a, b = self.start - points[:, None], self.end - points[:, None]
        turns: NDArray[np.int_] = np.rint(np.angle(b * a.conj()).sum(axis=1) / (2 * np.pi)).astype(int)
        return turns


def distances(points: Points) -> Numbers:
    """How far along a polyline each of its points lies."""
    return np.concatenate(([0], abs(points[1:] - points[:-1]).cumsum()))


def split(points: Points, longest: float) -> Points:
    """The same polyline, corners and all, with no edge over `longest`."""
    parts = np.ceil(abs(points[1:] - points[:-1]) / longest)
    knots = np.concatenate(([0], parts.cumsum()))
    return np.interp(np.arange(knots[-1] + 1), knots, points)
