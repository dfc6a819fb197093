"""Optical density, which adds as layers of paint multiply, and the levels on a screen."""

import numpy as np
from numpy.typing import NDArray

from sable.imaging.colour import from_hex
from sable.imaging.grid import Grid

Density = NDArray[np.uint32]
"""3 x height x width, in whole steps of 1 / UNIT, so that adding and taking away are exact."""

UNIT = 1 << 16
"""32 bits then hold 10,000 layers of full black on one pixel."""

_DARKEST = 0.05
"""Even a black reflects this much, off its surface."""
_LINEAR, _SQUARE = 0.96, 0.75
CLEAR = round(_LINEAR / (2 * _SQUARE) * UNIT)
"""The count that stands for no density at all. Starting here completes the square below."""
_FLOOR = UNIT**2 / _SQUARE - CLEAR**2
_WHITE = 255.5 * UNIT**2 / _SQUARE


def write_levels(density: Density, out: NDArray[np.uint8]) -> None:
    """Fill `out` (height x width x 3 or more) with 255 / (1 + 0.96 d + 0.75 d^2).

    Up to a density of 1 that is within 2 levels of 255 exp(-d), so glazes multiply. Past it the curve
    falls more slowly, as paint does when it begins to scatter light back, so darks keep their hue and
    grain. In wasm it also costs half as much as exp or a table.
    """
    for channel, plane in enumerate(density):
        level = plane.astype(np.float32)
        level *= level
        level += _FLOOR
        out[..., channel] = np.divide(_WHITE, level, out=level)


def density_of(colour: str) -> Grid:
    """The three densities that show as #rrggbb."""
    dimming = 1 / from_hex(colour).clip(_DARKEST, 0.999) - 1
    return (np.sqrt(_LINEAR**2 + 4 * _SQUARE * dimming) - _LINEAR) / (2 * _SQUARE)


def colour_of(density: Grid) -> str:
    """Three densities as #rrggbb."""
    levels = np.empty((1, 1, 3), np.uint8)
    write_levels((density * UNIT + CLEAR).astype(np.uint32).reshape(3, 1, 1), levels)
    return "#" + levels.tobytes().hex()
