"""How much of one path runs over another."""

import numpy as np

from sable.geometry.path import Flat, Points, flatten

_SAMPLES, _OTHER_SAMPLES = 48, 400


def share_over(path: str, other: str, reach: float, *, filled: bool) -> float:
    """The share of a path's length that is within `reach` of the other, or inside it if that is `filled`."""
    one, two = flatten(path), flatten(other)
    if not one.box.grown(round(reach) + 1) & two.box.grown(1):
        return 0
    points = np.concatenate(_evenly(one, _SAMPLES))[:, None]
    near, inside = np.zeros(len(points), bool), np.zeros(len(points), bool)
    for line in _evenly(two, _OTHER_SAMPLES):
        near |= abs(points - line).min(axis=1) <= reach
        start, end = line - points, np.roll(line, -1) - points
        spans = (start.imag > 0) != (end.imag > 0)
        to_the_right = ((start.conjugate() * end).imag > 0) == (end.imag > 0)
        inside ^= (spans & to_the_right).sum(axis=1) % 2 == 1
    return float((near | inside & filled).mean())


def _evenly(flat: Flat, count: int) -> list[Points]:
    step = flat.length / count or 1
    return [
        np.interp(np.arange(0, line.along[-1] + step / 2, step), line.along, line.points)
        for line in flat.lines
    ]
