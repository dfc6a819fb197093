"""Optical density, which adds as layers of paint multiply, and the levels on a screen."""

from typing import Any

import numpy as np
from numpy.typing import NDArray

from sable.imaging.colour import levels_of, to_hex
from sable.imaging.grid import Grid
from sable.imaging.picture import Picture

Density = NDArray[np.uint32]
"""Densities as 3 x height x width, in whole steps of 1 / UNIT, so that adding and subtracting are exact."""

UNIT = 1 << 16
"""The count for a density of 1. With it, 32 bits hold 10,000 layers of full black on one pixel."""

_GLARE = 6
"""The level that the surface reflects, however much paint lies under it."""
_DARKEST = 0.06
_LINEAR, _SQUARE = 0.96, 0.85
CLEAR = round(_LINEAR / (2 * _SQUARE) * UNIT)
"""The count that stands for no density at all. Starting here completes the square below."""
_REMAINDER = UNIT**2 / _SQUARE - CLEAR**2
_WHITE = (255.5 - _GLARE) * UNIT**2 / _SQUARE
_OPAQUE_GLARE = np.array([_GLARE, _GLARE, _GLARE, 255], np.uint8).view(np.uint32)[0]


def levels(density: NDArray[Any]) -> Picture:
    """The picture of densities d, counted as in a Density: 6 + 249 / (1 + 0.96 d + 0.85 d^2).

    Up to a density of 1 that is within 2 levels of 255 exp(-d), so glazes multiply. Past it the curve
    falls more slowly, as paint does when it begins to scatter light back, so darks keep their hue and
    grain. In wasm it also costs half as much as exp or a table.
    """
    out = np.zeros((*density.shape[1:], 4), np.uint8)
    for channel, plane in enumerate(density):
        level = plane.astype(np.float32)
        level *= level
        level += _REMAINDER
        out[..., channel] = np.divide(_WHITE, level, out=level)
    whole_pixels = out.view(np.uint32)
    whole_pixels += _OPAQUE_GLARE
    return out


def density_of(colour: str) -> Grid:
    """The three densities that show as #rrggbb."""
    shown = levels_of(colour) / np.float32(255)
    dimming = (255 - _GLARE) / (255 * shown.clip(_DARKEST, 0.999) - _GLARE) - 1
    return (np.sqrt(_LINEAR**2 + 4 * _SQUARE * dimming) - _LINEAR) / (2 * _SQUARE)


def colour_of(density: Grid) -> str:
    """Three densities as #rrggbb."""
    return to_hex(levels((density * UNIT + CLEAR).astype(np.uint32)[:, None])[0])
