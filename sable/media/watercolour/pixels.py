"""A stain at full resolution: the water's crisp edge, its hairline rim, and the paper's grain.

Every step reads only a pixel and its near neighbours, so a pixel is the same in any box.
"""

from collections.abc import Iterator

import numpy as np
from numpy.typing import NDArray

from sable.geometry.box import Box
from sable.geometry.raster import FULL
from sable.imaging.grid import Grid
from sable.media.field import CELL, extent, nodes_of
from sable.media.noise import patch
from sable.media.watercolour.footprint import View
from sable.media.watercolour.papers import Surface
from sable.media.watercolour.stain import Stain

Density = NDArray[np.int32]
"""3 x height x width, in whole steps of 1 / UNIT, so that adding and taking away are exact."""

UNIT = 1 << 13
_THICKEST = 6
"""Of the load. 40,000 marks of this much black on one pixel still fit in 32 bits."""
_STRIP_PIXELS = 60_000
"""Few enough to stay in the processor's cache."""


def hairline_px(scale: float) -> int:
    return max(1, round(scale))


def pieces(stain: Stain, cells: Box, cell_px: int) -> Iterator[Box]:
    """Boxes that hold all of the stain's pigment in `cells`, and little else."""
    rows = max(4, _STRIP_PIXELS // (cells.width * cell_px**2))
    if cells.height <= rows // 3:
        yield cells
        return
    for strip in cells.strips(min(rows, 48)):
        nodes = nodes_of(strip)
        if found := extent((stain.amounts.over(nodes)[:-1] > 0).any(axis=0), nodes):
            yield found.grown(1) & strip


def density(stain: Stain, cells: Box, view: View, surface: Surface) -> Density:
    """The optical density that the stain adds to each pixel of some cells."""
    cell_px = round(view.scale * CELL)
    box = cells.scaled(cell_px)
    *amounts, standing = stain.amounts.pixels(cells, cell_px)
    wet = _wet(stain, cells, view, standing)
    for front in stain.fronts:
        if shared := front.field.box.grown(1) & cells:
            level, gain = front.field.pixels(shared, cell_px)
            part = shared.scaled(cell_px)
            level += front.bite * patch(surface.height, part)
            gain *= level.clip(0, 1, out=level)
            gain += 1
            wet = np.ones_like(standing) if wet is None else wet
            wet[part.inside(box)] *= gain

    standing *= patch(surface.sediment, box)
    total = None
    for ink, amount in zip(stain.inks, amounts, strict=True):
        settled = standing * (stain.grain * (0.17 + 0.83 * ink.granulation))
        settled += 1
        settled *= amount
        if wet is not None:
            settled *= wet
        settled.clip(0, _THICKEST, out=settled)
        layer = np.multiply.outer(np.array(ink.density, np.float32) * UNIT, settled)
        total = layer if total is None else total + layer
    assert total is not None
    return total.astype(np.int32)


def _wet(stain: Stain, cells: Box, view: View, standing: Grid) -> Grid | None:
    """1 inside the water, 0 outside, and more along its very edge. None if all is inside."""
    cell_px, step = round(view.scale * CELL), hairline_px(view.scale)
    box = cells.scaled(cell_px)
    around = box.grown(step)
    cover = np.zeros(around.shape, np.uint8)
    for shape in stain.pool:
        shape.add_cover(view, around, cover)
    if stain.stencil:
        allowed = stain.stencil.at_pixels(view, around)
        np.minimum(cover, allowed, out=cover)
    if cover.min() == FULL:
        return None
    inner = slice(step, -step)
    beside = cover[: -2 * step, inner] + cover[2 * step :, inner]
    beside += cover[inner, : -2 * step]
    beside += cover[inner, 2 * step :]
    # Rim: cover x (1 - blurred cover), after Curtis et al. 1997, section 4.3.3.
    wet: Grid = (4 * FULL - beside).astype(np.float32)
    wet *= standing
    wet *= stain.rim * view.scale / step / (4 * FULL)
    wet += 1
    wet *= cover[inner, inner].astype(np.float32) / FULL
    if stain.lost:
        free = allowed[inner, inner] / np.float32(FULL) if stain.stencil else 1
        wet += (free - wet) * stain.lost.pixels(cells, cell_px)
    return wet
