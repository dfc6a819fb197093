"""The canvas as it is seen: its colour, a gentle light on its relief, and any age."""

import numpy as np

from sable.geometry.box import Box
from sable.imaging.picture import Picture
from sable.media.oil.compositing.surface import PaintSurface
from sable.media.oil.laying import paint
from sable.media.oil.materials.textures import cracks, weave
from sable.media.oil.materials.tubes import over

_RELIEF, _WEAVE = 0.42, 0.027
"""The heights of paint and of weave. With much more, the paint looks like embossed plastic."""
_GLINT = 0.36
_VARNISH = np.array([0.05, 0.1, 0.3], np.float32)[:, None, None]
"""What a century's varnish takes from each channel."""
_DIRT = np.array([0.2, 0.15, 0.1], np.float32)[:, None, None]


def lit(surface: PaintSurface, box: Box, aged: float) -> Picture:
    """The pixels of a box, lit from the top left, so that each depends on its neighbours there."""
    scale, wider = surface.scale, Box(box.left - 1, box.top - 1, box.right, box.bottom)
    state, cloth = surface.over(wider), weave(surface.ground, scale, wider)
    relief = state[paint.RELIEF]
    # Paint fills the weave, and thin paint is thinnest on top of the threads.
    showing = surface.ground.tooth / (1 + 3.2 * relief)
    height = relief * _RELIEF + cloth * showing * _WEAVE
    if not box.left:  # The canvas's own edge is no ridge.
        height[:, 0] = height[:, 1]
    if not box.top:
        height[0] = height[1]
    slope = (1.6 * height[1:, 1:] - height[:-1, 1:] - 0.6 * height[1:, :-1]) * (0.62 * scale)
    slope /= 1 + 7 * abs(slope)
    own = state[:, 1:, 1:]
    thinned = own[paint.AMOUNT] * np.maximum(1 - 0.1 * (cloth * showing)[1:, 1:], 0.2)
    colour = over(own[paint.PAINT], thinned, paint.under(own))
    colour *= 1 + slope
    colour += np.maximum(slope, 0) * _GLINT
    if aged:
        colour *= 1 - aged * _VARNISH
        colour += aged * 0.35 * _DIRT * (1 - colour)
        crack = ((0.2 * aged - cracks(scale, box)) * min(scale, 2) + 0.42).clip(0, 1) * (0.5 * aged)
        colour += (_DIRT - colour) * crack
    picture = np.full((*box.shape, 4), 255, np.uint8)
    for channel, plane in enumerate((colour * 255 + 0.5).clip(0, 255)):
        picture[..., channel] = plane
    return picture
