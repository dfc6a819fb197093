"""How much of each pixel an outline covers."""

import numpy as np
from numpy.typing import NDArray

from sable.geometry.box import Box
from sable.geometry.path import Points

Cover = NDArray[np.uint8]
"""0 to FULL for each pixel."""

_ROWS, _COLUMNS = 4, 15
FULL = _ROWS * _COLUMNS
"""Small enough that four covers add up within a byte."""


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
    counts = abs(crossed)
    a = np.arange(counts.size).repeat(counts)
    b = a + 1
    line = (np.maximum(below[1:], below[:-1]) - counts.cumsum())[a] + np.arange(a.size)

    x0, y0 = x[a], y[a]
    at = np.rint(x0 + (x[b] - x0) * (line - y0) / (y[b] - y0)).clip(box.left * _COLUMNS, box.right * _COLUMNS)
    column, late = np.divmod(at.astype(np.int32), _COLUMNS)
    sign = np.sign(crossed)[a]
    late *= sign
    stride = width + 2
    pixel = (line >> 2) * stride + column - (box.top * stride + box.left)

    steps = np.zeros(height * stride, np.int32)
    np.add.at(steps, np.concatenate((pixel, pixel + 1)), np.concatenate((sign * _COLUMNS - late, late)))
    np.add.accumulate(steps, out=steps, dtype=np.int32)
    wound = (steps + FULL) % (2 * FULL) - FULL if even_odd else steps.clip(-FULL, FULL, out=steps)
    covered: Cover = abs(wound.astype(np.int8)).view(np.uint8).reshape(height, stride)[:, :-2]
    return covered
