"""What became of a mark, read from the same stain that its pixels were made from."""

from collections.abc import Iterable

import numpy as np

from sable.geometry.box import Box
from sable.geometry.distance import distances
from sable.geometry.path import Points, flatten
from sable.geometry.raster import FULL
from sable.imaging.grid import Grid, blur
from sable.media.field import CELL
from sable.media.reports import SIDES, Bloom, Edges
from sable.media.watercolour.compositing.density import CLEAR, UNIT, Density, levels
from sable.media.watercolour.compositing.pixels import laying
from sable.media.watercolour.interaction.wet_context import WetContext
from sable.media.watercolour.materials.papers import Paper, surface
from sable.media.watercolour.outline.coverage import AWASH, WaterCover
from sable.media.watercolour.outline.footprint import Viewport
from sable.media.watercolour.staining.stain import Stain
from sable.media.watercolour.staining.wash import stains

_SEEN_LEVELS = 3
_SEEN_DENSITY = 0.02
_SAMPLES = 48
_SHORE_POINTS = 160
_CROSSES = 0.12
"""An edge is soft where this share of the pigment inside it is also found a little way outside."""


def blooms(context: WetContext, fused: Iterable[WetContext]) -> list[Bloom]:
    """A backrun in the mark itself, and the blooms that its water opened in others."""
    water, found = context.shape.water, []
    for each in (context, *fused):
        if each is not context and not any(met.bloom and met.shape == context.shape for met in each.pool):
            continue
        stain = stains[each]
        fronts = {front.cause: front.field for front in stain.fronts} if stain else {}
        if each is context and (front := fronts.get("backrun")):
            found.append(Bloom(_middle(water, front.box, front.grid[0] > 1), each.mark.id))
        elif each is not context and "flood" in fronts:
            found.append(Bloom(_middle(water, water.box, each.shape.water.within(water.box)), each.mark.id))
    return found


def _middle(water: WaterCover, box: Box, where: np.ndarray) -> complex:
    wet = water.within(box) > 0
    both = wet & (where > 0)
    return complex(_points(both if both.any() else wet | (where > 0), box).mean())


def _points(flags: np.ndarray, nodes: Box) -> Points:
    rows, columns = flags.nonzero()
    return (columns + nodes.left + 1j * (rows + nodes.top)) * CELL


def shows(stain: Stain, water: WaterCover, density: Density, cell_px: int) -> bool:
    """Whether taking the stain out of a whole sheet's density would change any of a sample of its pixels."""
    box = water.box & Box(0, 0, density.shape[2] // cell_px, density.shape[1] // cell_px)
    rows, columns = (water.within(box) > AWASH // 20).nonzero()
    rows, columns = (each[:: 1 + rows.size // _SAMPLES] for each in (rows, columns))
    own = sum(
        np.multiply.outer(ink.density, amount.over(box)[rows, columns]) * UNIT
        for amounts in (stain.amounts, stain.loose)
        for ink, amount in zip(stain.inks, amounts, strict=False)
    )
    under = np.maximum(density[:, (rows + box.top) * cell_px, (columns + box.left) * cell_px] - own, CLEAR)
    without, with_it = levels(np.stack([under, under + own], axis=1))
    return bool((without >= with_it + np.int16(_SEEN_LEVELS)).any())


def edges(context: WetContext, stain: Stain) -> Edges | None:
    """How far a stain ran past its path, and where its edge is soft. None if it is too faint to tell."""
    form = context.shape.form
    cells = stain.box.grown(4) & Box(0, 0, *form.ground.size).scaled(1 / CELL)
    if min(cells.shape) < 2:
        return None
    view = Viewport(1 / CELL, form.ground.nodes)
    paint = _alone(stain, cells, view, form.ground.paper)
    seen = paint > _SEEN_DENSITY
    if not seen.any():
        return None
    shore = _points(seen & (blur(seen.astype(np.float32), 0.7) < 0.9), cells) + (1 + 1j) * CELL / 2
    extremes = [pick(part) for part in (shore.real, shore.imag) for pick in (np.argmin, np.argmax)]
    shore = np.append(shore[:: 1 + shore.size // _SHORE_POINTS], shore[extremes])
    past = distances(flatten(form.path), shore, filled=form.fill) - (0 if form.fill else form.widest / 2)

    own = context.shape.patch(view, cells).within(cells) / np.float32(FULL)
    near, held = blur(np.array([own, own * paint]), 1.5)
    outside = (own == 0) & (near > 0.03) & (near < 0.17)
    soft = (paint * near > _CROSSES * held + 1e-4)[outside]
    dy, dx = np.gradient(near)
    side = np.rint(np.arctan2(-dy[outside], -dx[outside]) / (np.pi / 2)) % 4
    return Edges(
        past_path=max(float(past.max()), 0),
        farthest=complex(shore[past.argmax()]),
        soft_share=float(soft.sum() / max(soft.size, 1)),
        soft_sides=[name for i, name in enumerate(SIDES) if 2 * soft[side == i].sum() > (side == i).sum()],
    )


def _alone(stain: Stain, cells: Box, view: Viewport, paper: Paper) -> Grid:
    """The stain's greatest density in any channel, a pixel to the cell."""
    density = np.zeros((3, *cells.shape), np.uint32)
    list(laying(stain, cells & stain.box, view, surface(paper, view.scale, cells), density, np.add))
    return density.max(axis=0).astype(np.float32) / UNIT
