"""The band that a brush of changing width sweeps along a line."""

from typing import NamedTuple

import numpy as np

from sable.geometry.chance import Numbers
from sable.geometry.outline import Outline, distances
from sable.geometry.path import Points

_CORNER = 0.5
"""A turn of this many radians at one point is a corner, and is kept."""
_CAP = np.exp(1j * np.pi * np.arange(1, 6) / 6)


class Spine(NamedTuple):
    """Two or more points along a line, and how far along each lies."""

    points: Points
    along: Numbers


def spine(points: Points, step: float) -> Spine:
    """Points every `step` from the start of a polyline, and at its corners and its end.

    Counting from the start means that a stroke keeps its earlier points as it grows.
    """
    if len(points) == 1:
        points = points + np.array([-0.01 - 0.005j, 0.01 + 0.005j])
    along, heading = distances(points), points[1:] - points[:-1]
    corners = along[1:-1][abs(np.angle(heading[1:] * heading[:-1].conj())) > _CORNER]
    at = np.concatenate((np.arange(0, along[-1], min(step, along[-1] / 4)), corners, along[-1:]))
    at.sort()
    at = at[np.concatenate((at[1:] - at[:-1] > 1e-3 * min(step, along[-1]), [True]))]
    return Spine(np.interp(at, along, points), at)


def ribbon(points: Points, sides: Numbers, roughness: Numbers, cap: float, seed: int) -> Outline:
    """One ring that, filled by the non-zero rule, covers all that the brush passes over, once.

    `sides` and `roughness` have a row for the left of the line and one for the right. `cap` is how
    far the ends bulge: 1 is round, 0 square.
    """
    heading = points[1:] - points[:-1]
    length = abs(heading)
    heading = np.concatenate((heading[:1], heading))
    turn = np.concatenate((np.angle(heading[1:] * heading[:-1].conj()), [0]))
    before, swing = np.angle(heading), turn / 2
    tight = abs(turn[1:-1]) > np.minimum(0.8 * np.minimum(length[1:], length[:-1]) / sides[0, 1:-1], _CORNER)
    if tight.any():
        # The inner side would run backwards and cut a hole. So the brush stops and swings round,
        # with that side drawn in to the middle, where it lies under paint.
        poses = np.concatenate(([1], 1 + tight * (2 + (abs(turn[1:-1]) / 0.4).astype(int)), [1]))
        point = np.arange(poses.size).repeat(poses)
        done = (np.arange(point.size) - (poses.cumsum() - poses)[point]) / np.maximum(poses - 1, 1)[point]
        still = poses[point] == 1
        points, before, turn = points[point], before[point], turn[point]
        swing = turn * np.where(still, 0.5, done)
        tucked = (done > 0) & (done < 1) & np.array([turn < 0, turn > 0])
        sides, roughness = sides[:, point] * ~tucked, roughness[:, point] * still
    forward = np.exp(1j * (before + swing))
    left, right = points - 1j * forward * sides[0], points + 1j * forward * sides[1]

    def end_cap(a: complex, b: complex) -> Points:
        return (a + b) / 2 + (a - b) / 2 * (_CAP.real + 1j * cap * _CAP.imag)

    ring = np.concatenate((right[::-1], end_cap(right[0], left[0]), left, end_cap(left[-1], right[-1])))
    at_caps = roughness[0, :1].repeat(_CAP.size)
    rough = np.concatenate((roughness[1, ::-1], at_caps, roughness[0], at_caps))
    return Outline.ring(ring, rough, seed, places=np.arange(ring.size) - right.size)
