"""How much of each pixel an outline covers."""

import numpy as np
from numpy.typing import NDArray

from sable.geometry.box import Box
from sable.geometry.path import Points

Cover = NDArray[np.uint8]
"""How much of each pixel is covered, from 0 to FULL."""

_ROWS, _COLUMNS = 4, 15
FULL = _ROWS * _COLUMNS
"""The cover of a whole pixel. It is small enough that four covers add up within a byte."""
_FEW_EDGES = 400
_BATCH_CROSSINGS = 400_000


def cover(chains: Points, scale: float, box: Box, *, even_odd: bool = False) -> Cover:
    """Coverage of `box`, in pixels at `scale`, by polylines (one to a row) that together close rings.

    Each crossing of a scanline, four to the pixel, adds a step to its row, and one running sum turns
    steps into cover, as in font-rs. Crossings are placed on the whole sheet's grid and then counted
    in whole numbers, so a pixel does not depend on the box in which it was asked for.
    """
    (height, width), points = box.shape, chains.ravel()
    x, y = points.real * (scale * _COLUMNS), points.imag * (scale * _ROWS) - 0.5
    below = np.ceil(y).clip(box.top * _ROWS, box.bottom * _ROWS).astype(np.int32)
    crossed = below[1:] - below[:-1]
    crossed[chains.shape[1] - 1 :: chains.shape[1]] = 0
    counts, lowest, sign = abs(crossed), np.maximum(below[1:], below[:-1]), np.sign(crossed)
    stride = width + 2
    steps = np.zeros(height * stride, np.int32)
    for edges in _batches(counts):
        some = counts[edges]
        a = np.arange(edges.start, edges.stop).repeat(some)
        line = (lowest[edges] - some.cumsum())[a - edges.start] + np.arange(a.size)
        x0, y0, b, signs = x[a], y[a], a + 1, sign[a]
        at = np.rint(x0 + (x[b] - x0) * (line - y0) / (y[b] - y0))
        at = at.clip(box.left * _COLUMNS, box.right * _COLUMNS)
        column, late = np.divmod(at.astype(np.int32), _COLUMNS)
        late *= signs
        pixel = (line >> 2) * stride + column - (box.top * stride + box.left)
        np.add.at(steps, np.concatenate((pixel, pixel + 1)), np.concatenate((signs * _COLUMNS - late, late)))

    np.add.accumulate(steps, out=steps, dtype=np.int32)
    wound = (steps + FULL) % (2 * FULL) - FULL if even_odd else steps.clip(-FULL, FULL, out=steps)
    return abs(wound.astype(np.int8)).view(np.uint8).reshape(height, stride)[:, :-2]


def _batches(counts: NDArray[np.int32]) -> list[slice]:
    """Runs of edges with few enough crossings that a tangle of any size takes little memory."""
    run = max(1, counts.size if counts.size < _FEW_EDGES else _BATCH_CROSSINGS // (int(counts.max()) + 1))
    return [slice(first, min(first + run, counts.size)) for first in range(0, counts.size, run)]
