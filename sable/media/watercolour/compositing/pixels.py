"""A stain at full resolution: the water's crisp edge, its hairline rim, and the paper's grain.

Every step reads only a pixel and its near neighbours, so a pixel is the same in any box.
"""

from collections.abc import Iterator, Sequence
from functools import reduce
from itertools import islice

import numpy as np
from numpy.typing import NDArray

from sable.geometry.box import Box
from sable.geometry.raster import FULL, Cover
from sable.imaging.grid import Grid
from sable.media.field import CELL, nodes_of
from sable.media.watercolour.compositing.density import UNIT, Density
from sable.media.watercolour.interaction.wet_context import Rework
from sable.media.watercolour.materials.papers import DEEPEST_HOLLOW, STEP, PaperSurface
from sable.media.watercolour.outline.coverage import union
from sable.media.watercolour.outline.footprint import Viewport, footprints
from sable.media.watercolour.outline.stencil import mask_sum
from sable.media.watercolour.staining.stain import Stain
from sable.media.watercolour.staining.summed_reworks import scratch_sum, unscratched

_HUE_STEPS = 1 << 7
_WORTH_SKIPPING = 90
"""Cells of bare paper along a strip that cost more than the calls to go round them."""
_STRIP_PIXELS = 48_000
"""The pixels that are worked at once: few enough to stay in the processor's cache."""


def hairline_px(scale: float) -> int:
    return max(1, round(scale))


def prepare(stain: Stain, cells: Box, view: Viewport) -> None:
    """Bring up to date what is slow in `laying`, since that can be paused and `laying` cannot."""
    box = cells.times(round(view.scale * CELL)).grown(hairline_px(view.scale))
    for shape in stain.pool:
        if footprints[shape.form].is_intricate:
            view.patch(shape.form)
    if stain.summed_scratches:
        scratch_sum(view).catch_up(stain.summed_scratches, box)
    if stain.stencil and stain.stencil.summed_masks:
        mask_sum(view).catch_up(stain.stencil.summed_masks, box)


def laying(
    stain: Stain, cells: Box, view: Viewport, surface: PaperSurface, density: Density, operation: np.ufunc
) -> Iterator[None]:
    """Add or subtract some cells of a stain, in a density over the surface's box, yielding between steps."""
    cell_px = round(view.scale * CELL)
    # Nothing carries from one pixel to the next, so where rows pair up, two are worked as one number.
    word = np.uint32 if cell_px % 2 else np.uint64
    pieces = list(_pieces(stain, cells, cell_px))
    step = hairline_px(view.scale)
    whole, boxes = cells.times(cell_px).grown(step), [piece.times(cell_px).grown(step) for piece in pieces]
    patches = (shape.patch(view, whole) for shape in stain.pool)
    covers = union(islice(patches, 1 if pieces[1:] else None), boxes)
    for patch in patches:
        for box, cover in zip(boxes, covers, strict=True):
            patch.raise_onto(cover, box)
        yield
    allowed = stain.stencil.at_pixels(view, whole) if stain.stencil and stain.pool else None
    for i, (piece, box, cover) in enumerate(zip(pieces, boxes, covers, strict=True)):
        if i:
            yield
        held = density[:, *piece.times(cell_px).inside(surface.box)].view(word)
        free = None if allowed is None else allowed[box.inside(whole)]
        wet = _wet(stain, piece, view, surface, cover, free) if stain.pool else None
        if stain.scratches:
            wet = _scratched(stain.scratches, piece.times(cell_px), view, wet)
        later = stain.scratches[stain.scratches_blended :] if stain.loose else ()
        kept = _scratched(later, piece.times(cell_px), view, None) if later else None
        if stain.summed_scratches:
            left = unscratched(stain.summed_scratches, piece.times(cell_px), view)
            wet, kept = left.copy() if wet is None else wet * left, left if kept is None else kept * left
        for hue, steps in _settled(stain, piece, cell_px, surface, wet, kept):
            operation(held, np.array(hue, word)[:, None, None] * steps.view(word), out=held)


def _pieces(stain: Stain, cells: Box, cell_px: int) -> Iterator[Box]:
    """Boxes that hold all of the stain's pigment in `cells`, and little else."""
    rows = max(4, _STRIP_PIXELS // (cells.width * cell_px**2))
    if 2 * cells.height <= rows:
        yield cells
        return
    nodes = nodes_of(cells)
    pigment = reduce(np.add, [amount.over(nodes) for amount in (*stain.amounts, *stain.loose)])
    for strip in cells.strips(rows):
        (columns,) = np.add.reduce(pigment[nodes_of(strip).inside(nodes)]).nonzero()
        if columns.size:
            (gaps,) = (columns[1:] - columns[:-1] > _WORTH_SKIPPING).nonzero()
            firsts = [columns.item(0), *columns[gaps + 1].tolist()]
            lasts = [*columns[gaps].tolist(), columns.item(-1)]
            for first, last in zip(firsts, lasts, strict=True):
                yield strip & Box(cells.left + first - 1, strip.top, cells.left + last + 1, strip.bottom)


def _settled(
    stain: Stain, cells: Box, cell_px: int, surface: PaperSurface, wet: Grid | None, kept: Grid | None
) -> Iterator[tuple[list[int], NDArray[np.int32]]]:
    """For each ink, three channels and a grid of pixels, whose product is the density that it adds.

    `wet` multiplies the stain's amounts, and `kept` what is loose of them.
    """
    box = cells.times(cell_px)
    for front in stain.fronts:
        if shared := front.field.box.grown(1) & cells:
            part = shared.times(cell_px)
            wet = np.ones(box.shape, np.float32) if wet is None else wet
            wet[part.inside(box)] *= front.factor(shared, cell_px, surface.height[part.inside(surface.box)])

    for i, (ink, amount) in enumerate(zip(stain.inks, stain.amounts, strict=True)):
        grain = min(stain.grain * (0.19 + 0.7 * ink.granulation), 1 / DEEPEST_HOLLOW)
        step = max(ink.density) / _HUE_STEPS
        # amount x (1 + grain x sediment), with every constant moved to the nodes, where they are few.
        settled = amount.pixels(cells, cell_px, times=grain * step * UNIT)
        if wet is not None:
            settled *= wet
        if stain.loose:
            loose = stain.loose[i].pixels(cells, cell_px, times=grain * step * UNIT)
            settled += loose if kept is None else loose * kept
        settled *= surface.sediment[box.inside(surface.box)] + 1 / grain
        yield [round(channel / step) for channel in ink.density], settled.astype(np.int32)


def _scratched(scratches: Sequence[Rework], box: Box, view: Viewport, wet: Grid | None) -> Grid | None:
    for scratch in scratches:
        patch = scratch.shape.patch(view, box)
        if shared := patch.box & box:
            wet = np.ones(box.shape, np.float32) if wet is None else wet
            wet[shared.inside(box)] *= 1 - patch.within(shared) / np.float32(FULL) * scratch.strength
    return wet


def _wet(
    stain: Stain, cells: Box, view: Viewport, surface: PaperSurface, cover: Cover, allowed: Cover | None
) -> Grid | None:
    """A factor for each pixel: exactly 1 in the water, 0 outside, more at its edge. None if all is inside.

    `cover` is the pool's and `allowed` the stencil's, and both reach a hairline past the cells.
    """
    cell_px, step = round(view.scale * CELL), hairline_px(view.scale)
    box = cells.times(cell_px)
    if allowed is not None:
        np.minimum(cover, allowed, out=cover)
    if cover.item(0) == FULL and cover.min() == FULL:
        return None
    inner = slice(step, -step)
    wet: Grid = cover[inner, inner].astype(np.float32)
    wet /= FULL
    if stain.rim:
        # Rim: cover x (1 - blurred cover), after Curtis et al. 1997.
        dry = 4 * FULL - cover[: -2 * step, inner]
        dry -= cover[2 * step :, inner]
        dry -= cover[inner, : -2 * step]
        dry -= cover[inner, 2 * step :]
        rim = dry.astype(np.float32)
        rim *= surface.pinning[box.inside(surface.box)]
        rim *= stain.rim * view.scale / step / (4 * FULL) * STEP
        rim *= wet
        wet += rim
    if stain.lost:
        free = 1 if allowed is None else allowed[inner, inner] / np.float32(FULL)
        wet += (free - wet) * stain.lost.pixels(cells, cell_px)
    return wet
