"""One mark, from wet to dry: the order in which water moves its pigment."""

import math

import numpy as np
from msgspec.structs import replace

from sable.media.field import Field
from sable.media.memo import Memo
from sable.media.watercolour.interaction.wet_context import WetContext, farthest_spread, reach
from sable.media.watercolour.outline.footprint import footprints
from sable.media.watercolour.staining.blooms import blooms
from sable.media.watercolour.staining.brushwork import brushwork
from sable.media.watercolour.staining.colouring import colouring
from sable.media.watercolour.staining.flow import flow
from sable.media.watercolour.staining.reworking import reworked
from sable.media.watercolour.staining.rims_and_tides import drawn_to_shore, grain, rim_strength, tides
from sable.media.watercolour.staining.stain import Stain

_HAIRLINE = 1.35
"""The darkness of a rim's outermost line. With more, every shape looks drawn round in ink."""


def _dry(context: WetContext) -> Stain | None:
    if context.reworks:  # The stain without them is cached, so changing a lift does not dry the wash again.
        plain = stains[replace(context, reworks=(), summed_reworks=())]
        return plain and reworked(plain, context)
    mark, shape, form = context.mark, context.shape, context.shape.form
    footprint = footprints[form]
    spread = farthest_spread(mark, shape, context.pool) if context.wet else 0
    rim = rim_strength(form) if context.wet else 0
    box = shape.water.box.grown(reach(spread)) & form.ground.nodes
    if not footprint.area or not (inks := colouring(context, box)):
        return None
    load, skipping = brushed = brushwork(form, box)
    strength, lost, fronts = tides(form, box), None, [skipping] if skipping else []
    pool = frozenset([shape, *[overlap.shape for overlap in context.pool], *context.beyond])
    dilution = context.strength * (1.16 - 0.26 * form.water)

    if not (spread or rim or context.salt):
        strength *= load
    else:
        water = shape.water.over(box)
        brought = float(np.sum(water * load)) + 1e-6
        if spread:
            load, water, lost, fronts = flow(context, box, water, brushed, spread)
        strength *= load
        if spread and not shape.stencil and not np.count_nonzero((water < 0.999) & (strength > 0)):
            pool, rim = frozenset(), 0  # Its pigment reached no shore.
        elif rim:
            strength *= drawn_to_shore(form, box, water, rim)
        pigment = strength * water
        fronts += blooms(context, Field(box, pigment))
        # Whatever the water did, the brush brought only so much, and the hairline takes its share.
        used = (float(pigment.sum()) + 1e-6) * (1 + 0.5 * _HAIRLINE * rim / footprint.thickness)
        # In steps, a small change to a big wash's context leaves the rest of the wash as it was.
        dilution *= 1.02 ** round(math.log(brought / used, 1.02)) if context.pool else brought / used

    return Stain(
        inks=[ink for ink, _ in inks],
        amounts=[Field(box, strength * (share * dilution)) for _, share in inks],
        pool=pool,
        stencil=shape.stencil,
        lost=None if lost is None else Field(box, lost),
        fronts=fronts,
        rim=_HAIRLINE * rim,
        grain=grain(form, mark.opacity),
    )


stains = Memo(_dry, lambda stain: stain.nbytes() if stain else 500, megabytes=24)
"""The stain that a mark leaves, by its context, or None if it leaves no pigment."""
