"""A stain at full resolution: the water's crisp edge, its hairline rim, and the paper's grain.

Every step reads only a pixel and its near neighbours, so a pixel is the same in any box.
"""

from collections.abc import Iterator

import numpy as np
from numpy.typing import NDArray

from sable.geometry.box import NOWHERE, Box
from sable.geometry.chance import stream
from sable.geometry.raster import FULL
from sable.imaging.grid import Grid
from sable.media.field import CELL, extent, nodes_of
from sable.media.noise import patch
from sable.media.watercolour.footprint import View
from sable.media.watercolour.papers import Surface
from sable.media.watercolour.stain import Stain

Density = NDArray[np.int32]
"""3 x height x width, in whole steps of 1 / UNIT, so that adding and taking away are exact."""

_AMOUNT_STEPS = 1 << 8
_HUE_STEPS = 1 << 7
UNIT = _AMOUNT_STEPS * _HUE_STEPS
"""32 bits hold 18,000 layers of full black on one pixel."""
_THICKEST = 7
_STRIP_PIXELS = 48_000
"""Few enough to stay in the processor's cache."""


def hairline_px(scale: float) -> int:
    return max(1, round(scale))


def pieces(stain: Stain, cells: Box, cell_px: int) -> Iterator[Box]:
    """Boxes that hold all of the stain's pigment in `cells`, and little else."""
    rows = max(4, _STRIP_PIXELS // (cells.width * cell_px**2))
    if 2 * cells.height <= rows:
        yield cells
        return
    for strip in cells.strips(rows):
        nodes, found = nodes_of(strip), NOWHERE
        for amount in stain.amounts:
            found |= extent(amount.over(nodes) > 0, nodes)
        if found and (found := found.grown(1) & strip):
            yield found


def densities(stain: Stain, cells: Box, view: View, surface: Surface) -> Iterator[Density]:
    """The optical density that each of the stain's inks adds to the pixels of some cells."""
    cell_px = round(view.scale * CELL)
    box = cells.times(cell_px)
    standing = patch(surface.standing, box, stream(stain.seed, "standing"))
    wet = _wet(stain, cells, view, standing)
    for front in stain.fronts:
        if shared := front.field.box.grown(1) & cells:
            level, gain = front.field.pixels(shared, cell_px)
            part = shared.times(cell_px)
            level += front.bite * patch(surface.height, part)
            gain *= level.clip(0, 1, out=level)
            gain += 1
            wet = np.full(box.shape, FULL, np.float32) if wet is None else wet
            wet[part.inside(box)] *= gain

    sediment = standing * patch(surface.sediment, box)
    for ink, amount in zip(stain.inks, stain.amounts, strict=True):
        grain, deepest = stain.grain * (0.24 + 0.76 * ink.granulation), max(ink.density)
        # amount x (1 + grain x sediment), with every constant moved to the nodes, where they are few.
        settled = amount.pixels(cells, cell_px, times=grain * deepest * _AMOUNT_STEPS / FULL)
        settled *= sediment + 1 / grain
        settled *= FULL if wet is None else wet
        settled += 0.5
        steps = settled.clip(0, _THICKEST * _AMOUNT_STEPS, out=settled).astype(np.int32)
        hue = np.array([[[round(channel / deepest * _HUE_STEPS)]] for channel in ink.density], np.int32)
        yield hue * steps


def _wet(stain: Stain, cells: Box, view: View, standing: Grid) -> Grid | None:
    """FULL inside the water, 0 outside, and more along its very edge. None if all is inside."""
    if not stain.pool:
        return None
    cell_px, step = round(view.scale * CELL), hairline_px(view.scale)
    around = cells.times(cell_px).grown(step)
    cover = np.zeros(around.shape, np.uint8)
    for shape in stain.pool:
        shape.add_cover(view, around, cover)
    if stain.stencil:
        allowed = stain.stencil.at_pixels(view, around)
        np.minimum(cover, allowed, out=cover)
    if cover.item(0) == FULL and cover.min() == FULL:
        return None
    inner = slice(step, -step)
    wet: Grid = cover[inner, inner].astype(np.float32)
    if stain.rim:
        # Rim: cover x (1 - blurred cover), after Curtis et al. 1997.
        dry = 4 * FULL - cover[: -2 * step, inner]
        dry -= cover[2 * step :, inner]
        dry -= cover[inner, : -2 * step]
        dry -= cover[inner, 2 * step :]
        rim = dry.astype(np.float32)
        rim *= np.square(standing)
        rim *= stain.rim * view.scale / step / (4 * FULL)
        rim *= wet
        wet += rim
    if stain.lost:
        wet += ((allowed[inner, inner] if stain.stencil else FULL) - wet) * stain.lost.pixels(cells, cell_px)
    return wet
