"""The look of wet paint: deeper than it will dry, with a shine. It is no part of the picture."""

import numpy as np

from sable.document.painting import Painting
from sable.geometry.box import Box
from sable.imaging.grid import Grid, blur, ramp
from sable.imaging.picture import Picture
from sable.looking.views import nodes_in
from sable.media import medium_of
from sable.media.field import positions
from sable.media.medium import DAMP_AT, Canvas
from sable.studio.easel import wet_marks

_DEEPER = 0.085
"""How much darker flooded paper is than dry."""
_LIP, _SHINE = 0.9, 0.17
_MOST_MARKS = 200


def sheen(canvas: Canvas, painting: Painting) -> Picture | None:
    """White or black with an alpha, a pixel to every other node. None if the sheet is dry."""
    if not (wet := wet_marks(painting)):
        return None
    nodes, drying_s = nodes_in(Box(0, 0, *painting.sheet.size)), medium_of(painting.sheet).drying_s
    water: Grid = np.zeros(nodes.shape, np.float32)
    for mark, cover in canvas.covers(list(wet)[-_MOST_MARKS:], nodes):
        part = water[cover.box.inside(nodes)]
        np.maximum(part, cover.grid * (wet[mark] / drying_s(mark) * min(0.25 + mark.water, 1)), out=part)
    water = blur(water[::2, ::2] + water[1::2, 1::2], 0.6) / 2
    # Standing water has a lip, which catches a light at the top left, and lies in the cockles of the paper.
    standing = blur(ramp(water, 0.6 * (1 - DAMP_AT), 0.75), 1.1)
    dy, dx = np.gradient(standing)
    x, y = (2 * each for each in positions(Box(0, 0, water.shape[1], len(water))))
    cockles = ramp(np.sin(x * 0.017 + y * 0.026 + 1.3 * np.sin(x * 0.011 - y * 0.007)), 0.45, 1)
    light = (_LIP * np.maximum(0.6 * dx + dy, 0) * 3 + _SHINE * cockles) * standing - _DEEPER * water
    picture = np.empty((*water.shape, 4), np.uint8)
    picture[..., :3] = np.where(light[..., None] > 0, np.uint8(255), np.array([20, 28, 44], np.uint8))
    picture[..., 3] = np.minimum(abs(light), 0.6) * 255
    return picture
