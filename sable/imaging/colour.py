"""Colour conversions (IEC 61966-2-1 for sRGB, CIE 1976 for lightness)."""

import numpy as np
from numpy.typing import NDArray

from sable.imaging.grid import Grid

_LEVELS = np.arange(256) / 255
_LINEAR = np.where(_LEVELS <= 0.04045, _LEVELS / 12.92, ((_LEVELS + 0.055) / 1.055) ** 2.4).astype(np.float32)


def from_hex(colour: str) -> Grid:
    """#rrggbb as three levels from 0 to 1."""
    return np.array(list(bytes.fromhex(colour[1:])), np.float32) / np.float32(255)


def lightness(pixels: NDArray[np.uint8]) -> Grid:
    """L*, 0 to 100, of an array whose last axis starts with sRGB."""
    y = 0.2126 * _LINEAR[pixels[..., 0]] + 0.7152 * _LINEAR[pixels[..., 1]] + 0.0722 * _LINEAR[pixels[..., 2]]
    return np.where(y > 216 / 24389, 116 * np.cbrt(y) - 16, y * 24389 / 27).astype(np.float32)


def grey(value: Grid) -> NDArray[np.uint8]:
    """The opaque grey picture with this L*."""
    levels = np.interp(value, _GREY_LIGHTNESS, np.arange(256)).round().astype(np.uint8)
    return np.stack([levels, levels, levels, np.full_like(levels, 255)], axis=-1)


_GREY_LIGHTNESS = lightness(np.arange(256, dtype=np.uint8).repeat(3).reshape(256, 3))
