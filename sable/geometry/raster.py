"""How much of each pixel an outline covers."""

import numpy as np
from numpy.typing import NDArray

from sable.geometry.box import Box
from sable.geometry.outline import Outline

Cover = NDArray[np.uint8]
"""0 to FULL for each pixel."""

_ROWS, _COLUMNS = 4, 15
FULL = _ROWS * _COLUMNS
"""Small enough that four covers add up within a byte."""


def cover(outline: Outline, scale: float, box: Box, *, even_odd: bool = False) -> Cover:
    """Coverage of `box`, in pixels at `scale`, from four scanlines a pixel.

    Each crossing of a scanline adds a step to its row, and one running sum turns steps into cover,
    as in font-rs. Crossings are placed on the whole sheet's grid and then counted in whole
    numbers, so a pixel does not depend on the box in which it was asked for.
    """
    start, end = outline.start, outline.end
    y0, y1 = start.imag * (scale * _ROWS) - 0.5, end.imag * (scale * _ROWS) - 0.5
    lines = np.ceil((y0, y1)).clip(box.top * _ROWS, box.bottom * _ROWS).astype(np.int32)
    crossed = lines[1] - lines[0]
    counts = abs(crossed)
    edge = np.arange(counts.size).repeat(counts)
    line = (np.minimum(*lines) + counts - counts.cumsum())[edge] + np.arange(edge.size)

    x0, y0 = start.real[edge], y0[edge]
    x = x0 + (end.real[edge] - x0) * (line - y0) / (y1[edge] - y0)
    x = (np.rint(x * (scale * _COLUMNS)) - box.left * _COLUMNS).clip(0, box.width * _COLUMNS).astype(np.int32)
    column = x // _COLUMNS
    sign = np.sign(crossed)[edge]
    late = (x - column * _COLUMNS) * sign
    stride = box.width + 2
    at = ((line >> 2) - box.top) * stride + column

    steps = np.zeros(box.height * stride, np.int32)
    np.add.at(steps, np.concatenate((at, at + 1)), np.concatenate((sign * _COLUMNS - late, late)))
    wound = steps.cumsum(out=steps, dtype=np.int32).reshape(box.height, stride)[:, :-2]
    if even_odd:
        wound = abs((wound + FULL) % (2 * FULL) - FULL)
    covered: Cover = np.minimum(abs(wound), FULL).astype(np.uint8)
    return covered
