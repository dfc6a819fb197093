"""The band that a brush of changing width sweeps along a line."""

import cmath
from typing import NamedTuple

import numpy as np

from sable.geometry.outline import Outline
from sable.geometry.path import Points, Polyline
from sable.geometry.rng import Numbers

_CORNER = 0.5
"""A turn of this many radians at one point is a corner, and is kept."""
_CAP = [cmath.rect(1, cmath.pi * k / 6) for k in range(1, 6)]
_TOUCH = np.array([-0.01 - 0.005j, 0.01 + 0.005j])


class Spine(NamedTuple):
    """Two or more points along a line, and how far along each lies."""

    points: Points
    along: Numbers


def spine(line: Polyline, step: float) -> Spine:
    """Points every `step` from the start of a polyline, and at its corners and its end.

    Counting from the start means that a stroke keeps its earlier points as it grows.
    """
    points, along, length = line.points, line.along, float(line.along[-1])
    if length < 0.02:
        return Spine(points[0] + _TOUCH, np.array([0, 0.02]))
    step = min(step, length / 9)
    at = np.arange(0, length + 0.8 * step, step)
    at[-1] = length
    if line.jointed:
        heading = points[1:] - points[:-1]
        at = np.concatenate((at, along[1:-1][abs(np.angle(heading[1:] / heading[:-1])) > _CORNER]))
        at.sort()
        at = at[np.concatenate((at[1:] - at[:-1] > 1e-3 * step, [True]))]
    return Spine(np.interp(at, along, points), at)


def ribbon(points: Points, sides: Numbers, roughness: float, cap: float, seed: int) -> Outline:
    """One ring that, filled by the non-zero rule, covers all that the brush passes over, once.

    `sides` has a row of distances for the left of the line and one for the right. `cap` is how far
    the ends bulge: 1 is round, 0 square.
    """
    steps = points[1:] - points[:-1]
    heading = np.arctan2(steps.imag, steps.real)
    before = np.concatenate((heading[:1], heading))
    turn = np.zeros(points.size)
    turn[1:-1] = (heading[1:] - heading[:-1] + np.pi) % (2 * np.pi) - np.pi
    rough: Numbers | float = roughness
    tight = abs(turn[1:]) * np.maximum(sides[0, 1:] / (0.8 * abs(steps) + 1e-9), 1 / _CORNER) > 1
    if np.count_nonzero(tight):
        # The inner side would run backwards and cut a hole. So the brush stops and swings round,
        # with that side drawn in to the middle, where it lies under paint.
        poses = np.concatenate(([1], 1 + tight * (2 + (abs(turn[1:]) / 0.4).astype(int))))
        point = np.arange(poses.size).repeat(poses)
        done = (np.arange(point.size) - (poses.cumsum() - poses)[point]) / np.maximum(poses - 1, 1)[point]
        still = poses[point] == 1
        points, before, turn = points[point], before[point], turn[point]
        sides = sides[:, point] * ~((done > 0) & (done < 1) & np.array([turn < 0, turn > 0]))
        turn *= np.where(still, 1, 2 * done)
        rough = roughness * np.concatenate((still[::-1], [1] * len(_CAP), still, [1] * len(_CAP)))
    across = np.exp(1j * (before + (turn + np.pi) / 2))
    left, right = points - across * sides[0], points + across * sides[1]

    def end_cap(a: complex, b: complex) -> list[complex]:
        middle, radius = (a + b) / 2, (a - b) / 2
        return [middle + radius * complex(p.real, cap * p.imag) for p in _CAP]

    caps = end_cap(right.item(0), left.item(0)), end_cap(left.item(-1), right.item(-1))
    # Counted from where the stroke starts, edges keep their detail as it grows.
    return Outline.ring(np.concatenate((right[::-1], caps[0], left, caps[1])), rough, seed - right.size)
