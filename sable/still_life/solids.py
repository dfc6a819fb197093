"""The things on the stand as solids that rays can hit. x is to the right, y up and z away from the camera."""

import math
from itertools import pairwise
from typing import Any, NamedTuple

import numpy as np
from numpy.typing import NDArray

from sable.geometry.path import flatten
from sable.geometry.rng import Numbers
from sable.still_life.arrangement import Thing

Vectors = NDArray[np.float64]
"""An array of 3 x n."""

MOST_FACES = 8

_PROFILES = {
    "sphere": "M0 0C55 0 100 22.4 100 50S55 100 0 100",
    "cylinder": "M0 0H100 M100 0V100 M100 100H0",
    "cone": "M0 0H100 M100 0L0 100",
    "bottle": "M0 0H88Q100 0 100 3V54C100 68 36 66 34 80L31 95 M31 95H38V100 M38 100H24V85H0",
    "cup": "M0 0H58V5 M58 5C92 16 96 55 100 100 M100 100H93 M93 100C89 58 85 20 0 12",
    "bowl": "M0 0H42V9 M42 9C76 20 95 58 100 100 M100 100H96 M96 100C88 50 60 17 0 15",
    "vase": "M0 0H52C70 10 100 30 100 50C100 72 42 74 42 88Q42 96 56 100 M56 100H50 M50 100Q36 95 36 80H0",
    "apple": "M0 6C50 -14 100 25 100 58C100 96 45 102 4 82 M4 82L5 106H0",
    "pear": "M0 2C55 -6 100 8 100 32C100 54 56 58 46 78Q38 95 4 94 M4 94L5 108H0",
}
"""Half of each turned shape, from its foot, with its radius and height as 100. Each subpath is a face."""
_SAG = 0.012
"""How far a straight piece may lie from its profile."""
_CREASE = 0.7
_LEAST_RISE = 2e-3
"""A flat piece is tilted by this, so that one formula serves for discs as well as cones."""


class SolidHits(NamedTuple):
    """Where each ray hits a solid. For a miss the distance is infinite, and the rest mean nothing."""

    distance: Numbers
    normal: Vectors
    face: NDArray[np.intp]


def unit(vectors: Vectors) -> Vectors:
    return vectors / np.sqrt(dot(vectors, vectors))


def dot(a: Vectors, b: Vectors) -> Numbers:
    return a[0] * b[0] + a[1] * b[1] + a[2] * b[2]


class Solid:
    def __init__(self, thing: Thing, floor: float) -> None:
        self.width, self.height = thing.size
        self.foot = np.array([[thing.x], [floor], [thing.z]])
        self.radius = self.width / 2
        """The radius of an upright cylinder that holds the solid."""
        self.top = floor + self.height
        """The height at which another thing would stand on the solid."""

    def near(self, origins: Vectors, rays: Vectors) -> NDArray[np.intp]:
        """The indices of the rays that pass through the solid's bounding cylinder."""
        x, z = origins[0] - self.foot.item(0), origins[2] - self.foot.item(2)
        flat, ahead = rays[0] * rays[0] + rays[2] * rays[2] + 1e-12, -(x * rays[0] + z * rays[2])
        room = ahead * ahead - flat * (x * x + z * z - self.radius**2)
        (some,) = (room > 0).nonzero()
        half, ahead, flat, rise = np.sqrt(room[some]), ahead[some], flat[some], rays[1, some]
        y, enter, leave = origins[1, some] - self.foot.item(1), np.maximum(ahead - half, 0), ahead + half
        lowest = y + np.minimum(enter * rise, leave * rise) / flat
        return some[(leave > 0) & (lowest < 1.1 * self.height)]

    def intersect(self, origins: Vectors, rays: Vectors) -> SolidHits:
        raise NotImplementedError


class Block(Solid):
    def __init__(self, thing: Thing, floor: float) -> None:
        super().__init__(thing, floor)
        self._half = np.array([[self.width], [self.height], [0.72 * self.width]]) / 2
        self.radius = math.hypot(self._half.item(0), self._half.item(2))
        cos, sin = math.cos(math.radians(thing.turn)), math.sin(math.radians(thing.turn))
        self._turned = np.array([[cos, 0, sin], [0, 1, 0], [-sin, 0, cos]])

    def intersect(self, origins: Vectors, rays: Vectors) -> SolidHits:
        """Intersect rays with the block by slabs, after Kay and Kajiya 1986."""
        start = self._turned @ (origins - self.foot) - self._half * [[0], [1], [0]]
        rays = self._turned @ rays + 1e-12
        middle, half = -start / rays, self._half / abs(rays)
        entries = middle - half
        face, enter, leave = entries.argmax(axis=0), entries.max(axis=0), (middle + half).min(axis=0)
        normal = self._turned.T @ (-np.sign(rays) * (np.arange(3)[:, None] == face))
        return SolidHits(np.where((enter < leave) & (enter > 0), enter, np.inf), normal, face)


class Turned(Solid):
    """A stack of slices of cones, shaded as if they were one smooth surface."""

    def __init__(self, thing: Thing, floor: float) -> None:
        super().__init__(thing, floor)
        pieces = []
        for face, line in enumerate(flatten(_PROFILES[thing.shape]).lines):
            x, y = line.points.real, line.points.imag
            points = _thinned(x * self.radius / 100 + 1j * y * self.height / 100)
            outward = [-1j * (b - a) / abs(b - a) for a, b in pairwise(points)]
            for i, (a, b) in enumerate(pairwise(points)):
                own, before, after = outward[i], outward[max(i - 1, 0)], outward[min(i + 1, len(outward) - 1)]
                ends = [own + (other if abs(other - own) < _CREASE else own) for other in (before, after)]
                pieces.append((a, b + 1j * _LEAST_RISE * (abs((b - a).imag) < _LEAST_RISE), *ends, face))
        starts, stops, self._first, self._last, faces = np.array(pieces).T
        self._faces = faces.real.astype(np.intp)
        self._y, self._rise = starts.imag[:, None], (stops - starts).imag[:, None]
        self._radius, self._flare = starts.real[:, None], (stops - starts).real[:, None] / self._rise
        if thing.shape in ("cup", "bowl"):
            self.top = floor + stops[-1].imag

    def intersect(self, origins: Vectors, rays: Vectors) -> SolidHits:
        (x, y, z), (dx, dy, dz) = origins - self.foot, rays
        above = y - self._y
        radius, widening = self._radius + self._flare * above, self._flare * dy
        a = (dx * dx + dz * dz) - widening * widening
        b = radius * widening - (x * dx + z * dz)
        room = b * b - a * ((x * x + z * z) - radius * radius)
        # Of the two crossings, only the one that goes in from the outside can be seen.
        distance = (b - np.sqrt(abs(room)) * np.sign(self._rise)) / (a + 1e-14)
        along = (above + distance * dy) / self._rise
        distance[(room < 0) | (distance <= 0) | (abs(along - 0.5) > 0.5001)] = np.inf
        piece, each = distance.argmin(axis=0), np.arange(x.size)
        distance, along = distance[piece, each], along[piece, each].clip(0, 1)
        slope = self._first[piece] + (self._last - self._first)[piece] * along
        reached = np.minimum(distance, 1e6)
        spoke = (x + reached * dx) + 1j * (z + reached * dz)
        spoke *= slope.real / (abs(spoke) + 1e-9)
        normal = unit(np.array([spoke.real, slope.imag + 1e-9, spoke.imag]))
        return SolidHits(distance, normal, self._faces[piece])


def _thinned(points: NDArray[Any]) -> list[complex]:
    kept, turned = [complex(points[0])], 0.0
    turns = abs(np.angle(np.diff(points)[1:] / np.diff(points)[:-1])).tolist()
    for point, turn in zip(points[1:].tolist(), [*turns, math.inf], strict=True):
        if (turned := turned + turn) > _CREASE / 2 or turned * abs(point - kept[-1]) / 8 > _SAG:
            kept.append(point)
            turned = 0
    return kept


def solids(things: tuple[Thing, ...]) -> list[Solid]:
    found: list[Solid] = []
    for thing in things:
        floor = 0 if thing.on is None else found[thing.on].top
        found.append((Block if thing.shape == "box" else Turned)(thing, floor))
    return found
