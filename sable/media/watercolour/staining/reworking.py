"""What later marks do to a stain, in the order that they came."""

import numpy as np
from msgspec.structs import replace

from sable.geometry.box import Box
from sable.imaging.grid import Grid
from sable.media.field import Field
from sable.media.watercolour.interaction.wet_context import FARTHEST_LOST_EDGE, Rework, WetContext, reach
from sable.media.watercolour.outline.coverage import AWASH, union
from sable.media.watercolour.outline.stencil import WetShape
from sable.media.watercolour.staining.blending import loosened, run
from sable.media.watercolour.staining.lifting import scuffed, taken
from sable.media.watercolour.staining.stain import Stain
from sable.media.watercolour.staining.summed_reworks import CRISP, summed


def reworked(stain: Stain, context: WetContext) -> Stain:
    """The stain after its later lifts, scratches and blends."""
    reworks, box = context.reworks, stain.amounts[0].box
    blends = [each for each in reworks if each.how == "blend" and each.shape.water.box.meets(box)]
    deep, ground = context.summed_reworks, context.shape.form.ground
    deep_blend = next((each for each in deep if each.how == "blend"), None)
    if spread := FARTHEST_LOST_EDGE if deep_blend else max((blend.spread for blend in blends), default=0):
        box = (box | context.shape.water.box.grown(reach(spread))) & ground.nodes
    soft = [each for each in deep if each.how not in CRISP]
    sums = summed(soft, box, ground) if soft else None
    amounts = [Field(box, amount.over(box).copy()) for amount in stain.amounts]
    loose = [Field(box, np.zeros(box.shape, np.float32)) for _ in amounts] if spread else []
    showing = _showing(stain, box) if spread else None
    fronts, scratches, scratches_blended = list(stain.fronts), list[Rework](), 0

    for each in reworks:
        if not each.shape.water.box.grown(reach(each.spread) + 16).meets(box):
            continue
        if each.how == "scratch":
            scratches.append(each)
        elif each.how == "scuff":
            fronts += filter(None, [scuffed(each)])
        elif each.how != "blend":
            for i, ink in enumerate(stain.inks):
                if gone := taken(each, ink, box):
                    for paint in (amounts[i], *loose[i : i + 1]):
                        paint.grid[gone.box.inside(box)] *= 1 - gone.grid
        elif showing is not None and each in blends:
            for scratch in scratches[scratches_blended:]:
                for grid in (showing, *(paint.grid for paint in loose)):
                    grid[:] *= 1 - scratch.strength * scratch.shape.water.over(box)
            scratches_blended = len(scratches)
            if min((part := each.shape.water.box.grown(reach(each.spread) + 18) & box).shape) > 1:
                _blend(each, Field(part, loosened(each, part)), amounts, loose, Field(box, showing))
    if sums and deep_blend and showing is not None and min(box.shape) > 1:
        share, spread = sums.blend()
        as_one = replace(deep_blend, shape=WetShape(form=deep_blend.shape.form), spread=max(spread, 1))
        _blend(as_one, Field(box, share), amounts, loose, Field(box, showing))
    if sums and any(each.how != "blend" for each in soft):
        for i, ink in enumerate(stain.inks):
            kept = sums.kept(ink, ground)
            for paint in (amounts[i], *loose[i : i + 1]):
                paint.grid[:] *= kept
    return replace(
        stain,
        amounts=amounts,
        loose=loose,
        fronts=fronts,
        scratches=tuple(scratches),
        scratches_blended=scratches_blended,
        summed_scratches=tuple(each for each in deep if each.how in CRISP),
    )


def _blend(blend: Rework, shares: Field, amounts: list[Field], loose: list[Field], showing: Field) -> None:
    """Move paint from `amounts`, which keep the stain's edges, to `loose`, which has none."""
    box, share, part = shares.box, shares.grid, shares.box.inside(showing.box)
    for amount, free in zip(amounts, loose, strict=True):
        spread = run(blend, amount.grid[part] * showing.grid[part] + free.grid[part], box)
        amount.grid[part] *= 1 - share
        free.grid[part] += share * (spread - free.grid[part])


def _showing(stain: Stain, box: Box) -> Grid:
    """Roughly, at the nodes, what the stain's edges and fronts will make of its amounts."""
    showing: Grid = np.ones(box.shape, np.float32)
    if stain.pool:
        (cover,) = union((shape.water for shape in stain.pool), [box])
        showing = cover.astype(np.float32) / AWASH
        if stain.lost:
            showing += (1 - showing) * stain.lost.over(box)
        if stain.stencil:
            np.minimum(showing, stain.stencil.at_nodes(box).over(box), out=showing)
    for front in stain.fronts:
        level, gain = front.field.over(box)
        showing *= 1 + gain * level.clip(0, 1)
    return showing
