"""The look of wet paint: deeper than it will dry, with a shine. It is no part of the picture."""

import numpy as np

from sable.analysis.views import nodes_in
from sable.document.painting import Painting
from sable.geometry.box import Box
from sable.imaging.grid import Grid, blur, ramp
from sable.imaging.picture import Picture
from sable.media import medium_of
from sable.media.field import positions
from sable.media.medium import Canvas
from sable.media.wetness import DAMP_AT, wet_marks

_DEEPER, _WET_PAPER = 0.075, (70, 52, 24)
"""How much darker flooded paper is than dry. A grey would look like a change of pigment."""
_GLINT = 2.2
"""With a shine over the whole passage, and not only at its lip, wet paint looks like plastic."""
_MOST_MARKS = 200


def sheen(canvas: Canvas, painting: Painting) -> Picture | None:
    """Light or shade with an alpha, a pixel to every other node. None if the sheet is dry."""
    if not (medium_of(painting.sheet).shines and (wet := wet_marks(painting))):
        return None
    nodes = nodes_in(Box(0, 0, *painting.sheet.size))
    water: Grid = np.zeros(nodes.shape, np.float32)
    for mark, cover in canvas.covers(list(wet)[-_MOST_MARKS:], nodes):
        part = water[cover.box.inside(nodes)]
        np.maximum(part, cover.grid * (wet[mark].share * min(0.25 + mark.water, 1)), out=part)
    water = blur(water[::2, ::2] + water[1::2, 1::2], 0.6) / 2
    # Standing water has a lip, which catches a light at the top left wherever the paper has cockled.
    standing = blur(ramp(water, 0.6 * (1 - DAMP_AT), 0.75), 0.7)
    broad = ramp(blur(standing, 3), 0.25, 0.6)  # A line holds too little water to shine.
    dy, dx = np.gradient(standing)
    x, y = (2 * each for each in positions(Box(0, 0, water.shape[1], len(water))))
    cockles = ramp(np.sin(x * 0.05 + y * 0.06 + 2 * np.sin(x * 0.021 - y * 0.017)), 0, 1)
    light = _GLINT * np.maximum(0.6 * dx + dy, 0) * (0.15 + cockles) * standing * broad - _DEEPER * water
    picture = np.empty((*water.shape, 4), np.uint8)
    picture[..., :3] = np.where(light[..., None] > 0, np.uint8(255), np.array(_WET_PAPER, np.uint8))
    picture[..., 3] = np.minimum(abs(light), 0.4) * 255
    return picture
