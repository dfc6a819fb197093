"""Numbers written on a picture, in strokes. The browser's Python has no fonts."""

from functools import cache

import numpy as np

from sable.imaging.grid import Grid, ramp
from sable.imaging.picture import Picture

# Each digit is a line through points xy, on a grid 4 wide and 8 tall.
_DIGITS = (
    "10 30 42 46 38 18 06 02 10",
    "02 20 28",
    "01 10 30 41 43 07 08 48",
    "01 10 30 41 43 34 24 34 45 47 38 18 07",
    "38 30 06 46",
    "40 00 04 13 33 44 47 38 18 07",
    "30 20 02 07 18 38 47 44 33 13 04",
    "00 40 18",
    "14 03 01 10 30 41 43 34 14 05 07 18 38 47 45 34",
    "18 28 46 41 30 10 01 04 15 35 44",
)
_ADVANCE, _LINE = 6.6, 11.5


def write(picture: Picture, number: int, at: complex, height_px: int, colour: tuple[int, int, int]) -> None:
    """Put a white label on the picture, in place, centred on a pixel but kept inside the edges."""
    ink = np.hstack([_glyph(int(digit), height_px) for digit in str(number)])[..., None]
    (rows, columns, _), (height, width, _) = ink.shape, picture.shape
    if rows <= height and columns <= width:
        left = min(max(round(at.real - columns / 2), 0), width - columns)
        top = min(max(round(at.imag - rows / 2), 0), height - rows)
        picture[top : top + rows, left : left + columns, :3] = 255 - ink * (255 - np.array(colour))


@cache
def _glyph(digit: int, height_px: int) -> Grid:
    step = _LINE / height_px
    x = (np.arange(round(_ADVANCE / step)) + 0.5) * step - (_ADVANCE - 4) / 2
    y = (np.arange(height_px) + 0.5) * step - (_LINE - 8) / 2
    corners = np.array([complex(*divmod(int(xy), 10)) for xy in _DIGITS[digit].split()])
    line = np.interp(np.arange(0, corners.size - 0.99, 1 / 24), np.arange(corners.size), corners)
    away = abs((x + 1j * y[:, None])[..., None] - line).min(axis=-1)
    return ramp(away, 0.65 + step / 2, 0.65 - step / 2)
