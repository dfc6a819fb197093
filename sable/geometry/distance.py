"""How far points lie from a path."""

import numpy as np

from sable.geometry.outline import Outline
from sable.geometry.path import Flat, Points
from sable.geometry.rng import Numbers

_MOST_EDGES = 300


def distances(flat: Flat, points: Points, *, filled: bool) -> Numbers:
    """Each point's distance to the path, or to its area if `filled`. A long path is simplified."""
    stride = 1 + sum(line.points.size for line in flat.lines) // _MOST_EDGES
    runs = [np.append(line.points[::stride], line.points[-1]) for line in flat.lines]
    rings = Outline.through([run if filled else np.append(run, run[::-1]) for run in runs])
    edge, spoke = rings.end - rings.start, points[:, None] - rings.start
    along = ((spoke * edge.conj()).real / (abs(edge) ** 2 + 1e-12)).clip(0, 1)
    away: Numbers = abs(spoke - along * edge).min(axis=1)
    if filled:
        turns = rings.winding(points)
        away[(turns % 2 if runs[1:] else turns) != 0] = 0
    return away
