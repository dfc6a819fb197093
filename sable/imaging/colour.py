"""Colour conversions (IEC 61966-2-1 for sRGB, CIE 1976 for L*a*b*)."""

import re

import numpy as np
from numpy.typing import NDArray

from sable.imaging.grid import Grid

_LEVELS = np.arange(256) / 255
_LINEAR = np.where(_LEVELS <= 0.04045, _LEVELS / 12.92, ((_LEVELS + 0.055) / 1.055) ** 2.4).astype(np.float32)
_TO_XYZ = np.array([[0.4124, 0.3576, 0.1805], [0.2126, 0.7152, 0.0722], [0.0193, 0.1192, 0.9505]], np.float32)
_TO_XYZ /= _TO_XYZ.sum(axis=1, keepdims=True)  # As shares of white's.


def levels_of(colour: str) -> NDArray[np.uint8]:
    """#rrggbb as three levels from 0 to 255."""
    return np.frombuffer(bytes.fromhex(colour[1:]), np.uint8)


def spelled(text: str) -> str | None:
    """#rrggbb, for any usual way of writing a hex colour."""
    found = re.fullmatch(r"#?([0-9a-f]{6})|#([0-9a-f]{3})", text.strip().lower())
    return found and "#" + (found[1] or "".join(digit * 2 for digit in found[2]))


def to_hex(levels: NDArray[np.uint8]) -> str:
    return "#" + levels[:3].tobytes().hex()


def linear(levels: NDArray[np.uint8]) -> Grid:
    """sRGB levels as linear light, from 0 to 1."""
    return _LINEAR.take(levels)


def encoded(light: NDArray[np.floating]) -> NDArray[np.floating]:
    """Linear light as sRGB levels from 0 to 255, not yet rounded."""
    curved = abs(light) ** (1 / 2.4) * (1.055 * 255) - 0.055 * 255
    return np.where(light < 0.0031308, light * (12.92 * 255), curved)


def lightness(pixels: NDArray[np.uint8]) -> Grid:
    """L*, 0 to 100, of an array whose last axis starts with sRGB."""
    (y,) = _perceived(pixels, _TO_XYZ[1:2])
    return 116 * y - 16


def lab(pixels: NDArray[np.uint8]) -> Grid:
    """A stack of L*, a* and b*. A distance of 2 between two colours can just be seen."""
    x, y, z = _perceived(pixels, _TO_XYZ)
    return np.array([116 * y - 16, 500 * (x - y), 200 * (y - z)])


def difference(picture: NDArray[np.uint8], colour: str) -> Grid:
    """The distance in L*a*b* from each pixel to #rrggbb."""
    return np.sqrt(np.square(lab(picture) - lab(levels_of(colour))[:, None, None]).sum(axis=0))


def _perceived(pixels: NDArray[np.uint8], rows: Grid) -> list[Grid]:
    red, green, blue = (linear(pixels[..., channel]) for channel in range(3))
    mixed = (r * red + g * green + b * blue for r, g, b in rows)
    return [np.where(t > 216 / 24389, np.cbrt(t), t * (841 / 108) + 4 / 29) for t in mixed]


def grey(value: Grid) -> NDArray[np.uint8]:
    """The opaque grey picture with this L*."""
    words = _GREYS.take((value * _STEPS + 0.5).astype(np.intp), mode="clip")
    return words[..., None].view(np.uint8)


def _greys() -> NDArray[np.uint32]:
    every = np.arange(256, dtype=np.uint8)
    wanted = np.arange(100 * _STEPS + 1) / _STEPS
    levels = np.interp(wanted, lightness(every.repeat(3).reshape(256, 3)), every).round().astype(np.uint8)
    return np.stack([levels, levels, levels, np.full_like(levels, 255)], axis=-1).view(np.uint32).ravel()


_STEPS = 4
_GREYS = _greys()
"""Grey pixels packed in 32 bits, _STEPS of them to each unit of L*."""
