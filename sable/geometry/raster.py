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
    """Coverage of `box`, in pixels at `scale`, by polylines (one to a row) that together close rings."""
    (crossings := Crossings(scale, box)).add(chains)
    return crossings.cover(even_odd=even_odd)


class Crossings:
    """Each crossing of a scanline, four to the pixel, adds a step to its row, as in font-rs.

    Crossings are placed on the whole sheet's grid and then counted in whole numbers, so a pixel depends
    neither on the box in which it was asked for, nor on how the polylines were shared among calls to `add`.
    """

    def __init__(self, scale: float, box: Box) -> None:
        self._scale, self._box, self._stride = scale, box, box.width + 2
        self._steps = np.zeros(box.height * self._stride, np.int32)

    def add(self, chains: Points) -> None:
        box, stride, points = self._box, self._stride, chains.ravel()
        x, y = points.real * (self._scale * _COLUMNS), points.imag * (self._scale * _ROWS) - 0.5
        below = np.ceil(y).clip(box.top * _ROWS, box.bottom * _ROWS).astype(np.int32)
        crossed = below[1:] - below[:-1]
        crossed[chains.shape[1] - 1 :: chains.shape[1]] = 0
        counts, lowest, sign = abs(crossed), np.maximum(below[1:], below[:-1]), np.sign(crossed)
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
            both = np.concatenate((pixel, pixel + 1))
            np.add.at(self._steps, both, np.concatenate((signs * _COLUMNS - late, late)))

    def cover(self, *, even_odd: bool) -> Cover:
        """One running sum turns the steps into cover, and uses them up."""
        steps = np.add.accumulate(self._steps, out=self._steps, dtype=np.int32)
        wound = (steps + FULL) % (2 * FULL) - FULL if even_odd else steps.clip(-FULL, FULL, out=steps)
        return abs(wound.astype(np.int8)).view(np.uint8).reshape(self._box.height, self._stride)[:, :-2]


def _batches(counts: NDArray[np.int32]) -> list[slice]:
    """Runs of edges with few enough crossings that a tangle of any size takes little memory."""
    run = max(1, counts.size if counts.size < _FEW_EDGES else _BATCH_CROSSINGS // (int(counts.max()) + 1))
    return [slice(first, min(first + run, counts.size)) for first in range(0, counts.size, run)]
