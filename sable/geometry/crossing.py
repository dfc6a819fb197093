"""How much of one path runs over another."""

import numpy as np

from sable.geometry.outline import Outline
from sable.geometry.path import Flat, Points, flatten

_SAMPLES, _OTHER_SAMPLES = 48, 400


def share_over(path: str, other: str, reach: float, *, filled: bool) -> float:
    """The share of a path's length that is within `reach` of the other, or inside it if that is `filled`."""
    one, two = flatten(path), flatten(other)
    if not one.box.grown(round(reach) + 1) & two.box.grown(1):
        return 0
    points, lines = np.concatenate(_evenly(one, _SAMPLES)), _evenly(two, _OTHER_SAMPLES)
    rings = Outline.through(lines)
    over = abs(points[:, None] - rings.start).min(axis=1) <= reach
    if filled:
        over |= rings.winding(points) % 2 == 1
    return float(over.mean())


def _evenly(flat: Flat, count: int) -> list[Points]:
    step = flat.length / count or 1
    return [np.interp(np.arange(0, along[-1] + step / 2, step), along, at) for at, along, *_ in flat.lines]
