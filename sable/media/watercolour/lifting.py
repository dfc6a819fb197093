"""Lifting: a thirsty brush takes back some of the paint that is already there."""

import numpy as np

from sable.geometry.box import Box
from sable.imaging.grid import Grid, blur
from sable.media.field import Field
from sable.media.watercolour.brushwork import brushwork
from sable.media.watercolour.company import Company
from sable.media.watercolour.footprint import footprints
from sable.media.watercolour.pigments import Ink
from sable.media.watercolour.stain import Front
from sable.media.watercolour.textures import texture

_MOST_TAKEN = 0.97
"""A ghost of the colour always stays."""


def lifted(company: Company, box: Box, ink: Ink, amount: Grid) -> Grid:
    """What is left of `amount`, which is changed in place.

    Each lift takes a share of what it finds, so no number of them goes past bare paper.
    """
    for lift in (lift for lift in company.lifts if not lift.scratches):
        form, water = lift.shape.form, lift.shape.water
        softness = min(0.3 + 0.06 * footprints[form].thickness, 2.5) * (0.3 + form.water)
        softness *= 1 + 1.5 * lift.open  # Wet paint creeps back in.
        around = water.box.grown(int(3 * softness) + 2)
        if shared := around & box:
            scrubbed = blur(water.over(around), softness)[shared.inside(around)]
            scrubbed *= 1 + (0.36 - 0.3 * scrubbed) * texture("eddy", shared, form.seed)
            # A stain grips the fibres as it dries, and unsized paper lets any pigment in among them.
            loose = (1 - ink.staining * (0.85 - 0.6 * lift.open)) * (
                0.45 + 0.7 * min(form.ground.paper.sizing, 1)
            )
            amount[shared.inside(box)] *= 1 - (scrubbed * (lift.strength * loose)).clip(0, _MOST_TAKEN)
    return amount


def scuffed(company: Company, box: Box) -> list[Front]:
    """Paint is lost just where a dry brush would have left some."""
    fronts = []
    for lift in company.lifts:
        water = lift.shape.water
        if lift.scuffs and water.box.meets(box) and (skips := brushwork(lift.shape.form, water.box).skipping):
            touched = np.array([1 - skips.field.grid[0], water.over(water.box) * -lift.strength])
            fronts.append(Front(Field(water.box, touched), -skips.bite))
    return fronts
