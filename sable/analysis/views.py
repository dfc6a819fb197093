"""Views of a picture that each bring out one thing about it, such as its values."""

from collections.abc import Iterable, Sequence

import numpy as np
from numpy.typing import NDArray

from sable.analysis.framed_picture import FramedPicture
from sable.geometry.box import Box
from sable.imaging.colour import grey, lightness
from sable.imaging.grid import Grid, smooth
from sable.imaging.lettering import write
from sable.imaging.picture import Picture
from sable.media.field import CELL, Field

Colour = tuple[int, int, int]
BLUE, GREEN, ORANGE, RED = (115, 175, 255), (130, 225, 140), (255, 170, 80), (215, 20, 60)

BANDS = {"dark": 14, "mid": 55, "light": 96}
"""The three bands of a notan, with the L* at which each is shown."""
BAND_LIMITS = 40, 72
_GRID_STEPS = 5, 10, 20, 50, 100
_MOST_LINES = 11
_GAP_PX = 8


def value(picture: Picture) -> Picture:
    return grey(lightness(picture))


def bands(value: Grid) -> NDArray[np.intp]:
    """The index into BANDS of each L*."""
    return np.add(value > BAND_LIMITS[0], value > BAND_LIMITS[1], dtype=np.intp)


def notan(framed: FramedPicture) -> tuple[Picture, dict[str, float]]:
    """Three flat bands of value, and the share of the picture in each."""
    band = bands(smooth(lightness(framed.picture), 1.5))
    shares = np.bincount(band.ravel(), minlength=len(BANDS)) / band.size
    return grey(np.array(list(BANDS.values())).take(band)), dict(zip(BANDS, shares.tolist(), strict=True))


def nodes_in(frame: Box) -> Box:
    return frame.scaled(1 / CELL)


def by_cover(
    framed: FramedPicture, covers: Iterable[tuple[Field, int]], colours: Sequence[Colour]
) -> Picture:
    """The picture in grey, dyed under each cover with the colour at its index. Later ones go on top."""
    nodes = nodes_in(framed.frame)
    dye = np.zeros(nodes.shape, np.uint8)
    for cover, index in covers:
        dye[cover.box.inside(nodes)][cover.grid > 0.25] = index + 1
    sides = zip(framed.picture.shape, nodes.shape, strict=False)
    rows, columns = (np.arange(side) * count // side for side, count in sides)
    return dyed(lightness(framed.picture), dye[rows][:, columns], colours)


def dyed(value: Grid, dye: NDArray[np.uint8], colours: Sequence[Colour]) -> Picture:
    """A pale grey picture, multiplied by colour number `dye`. They count from 1, and 0 is none."""
    greys = grey(np.arange(101) * 0.6 + 40)
    tints = np.array([(255, 255, 255, 255), *((*colour, 255) for colour in colours)])[:, None] / 255
    words = (greys * tints).astype(np.uint8).view(np.uint32).ravel()
    return words.take(dye * np.intp(101) + value.clip(0, 100).astype(np.intp))[..., None].view(np.uint8)


def grid_step(frame: Box) -> int:
    return next((step for step in _GRID_STEPS if frame.width <= step * _MOST_LINES), _GRID_STEPS[-1])


def ruled(picture: Picture, frame: Box) -> Picture:
    """The picture with lines at round coordinates, numbered along the top and the left."""
    out, step, scale = picture.copy(), grid_step(frame), picture.shape[1] / frame.width
    size_px, thick = _label_px(picture), 1 + picture.shape[1] // 1000
    labels = []
    axes = (out.swapaxes(0, 1), frame.left, frame.right), (out, frame.top, frame.bottom)
    for across, first, last in axes:
        for unit in range(first + step - first % step, last, step):
            at = int((unit - first) * scale)
            line = across[at : at + thick, :, :3]
            line[:] = np.where(line[..., 1:2] > 110, line // 2, line // 2 + 120)
            labels.append((unit, complex(0, at) if across is out else complex(at, 0)))
    for unit, place in labels:
        write(out, unit, place, size_px, (0, 0, 0))
    return out


def numbered(framed: FramedPicture, points: Sequence[complex]) -> Picture:
    """The picture with 1, 2, 3 and so on written at points of the sheet."""
    out = framed.picture.copy()
    for number, point in enumerate(points, 1):
        write(out, number, framed.pixel_of(point), _label_px(out), RED)
    return out


def _label_px(picture: Picture) -> int:
    """A size of label that can still be read once the picture has been shrunk to fit a reply."""
    return max(12, round(max(picture.shape[:2]) / 33))


def side_by_side(pictures: Sequence[Picture]) -> Picture:
    gap = np.full((len(pictures[0]), _GAP_PX, 4), (90, 90, 90, 255), np.uint8)
    return np.hstack([part for picture in pictures for part in (gap, picture)][1:])
