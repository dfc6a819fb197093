"""Lifting: a thirsty brush, or a blade, takes back some of the paint that is already there."""

import numpy as np

from sable.geometry.box import Box
from sable.imaging.grid import blur, ease
from sable.media.field import CELL, Field
from sable.media.watercolour.interaction.wet_context import Rework
from sable.media.watercolour.materials.pigments import Ink
from sable.media.watercolour.outline.footprint import footprints
from sable.media.watercolour.outline.footprint_key import Ground
from sable.media.watercolour.staining.brushwork import brushwork
from sable.media.watercolour.staining.flow import facing
from sable.media.watercolour.staining.stain import Front
from sable.media.watercolour.staining.textures import texture

_MOST_TAKEN = 0.97
"""The most that a lift takes, so that a ghost of the colour always stays."""


def taken(lift: Rework, ink: Ink, box: Box) -> Field | None:
    """The share of an ink that goes. Each lift takes a share, so no number of them goes past bare paper."""
    if not (found := scrubbed(lift, box)):
        return None
    if lift.how == "clear":
        return Field(found.box, (found.grid * lift.strength).clip(0, 1))
    loose = looseness(ink, lift.shape.form.ground, lift.open)
    return Field(found.box, (found.grid * (lift.strength * loose)).clip(0, _MOST_TAKEN))


def looseness(ink: Ink, ground: Ground, open_: float) -> float:
    """A stain grips the fibres as it dries, and unsized paper lets any pigment in among them."""
    return (1 - ink.staining * (0.85 - 0.6 * open_)) * (0.45 + 0.7 * min(ground.paper.sizing, 1))


def scrubbed(lift: Rework, box: Box) -> Field | None:
    """How hard a lift works at each node, whatever the ink."""
    form, water = lift.shape.form, lift.shape.water
    softness = min(0.3 + 0.06 * footprints[form].thickness, 2.5) * (0.3 + form.water)
    softness *= 1 + 1.5 * lift.open  # Wet paint creeps back in.
    softness = lift.spread / CELL or softness
    around = water.box.grown(int(3 * softness) + 2)
    if not (shared := around & box):
        return None
    worked = blur(own := water.over(around), softness)
    if lift.soft_toward is not None:
        worked = own + (worked - own) * ease(facing(form, around, lift.soft_toward), -0.2, 0.9)
    worked = worked[shared.inside(around)]
    if stencil := lift.shape.stencil:
        worked *= stencil.at_nodes(shared).over(shared)
    if lift.how != "clear":
        worked *= 1 + (0.36 - 0.3 * worked) * texture("eddy", shared, form.seed)
    return Field(shared, worked)


def scuffed(blade: Rework) -> Front | None:
    """The front of a scuff, which takes paint just where a dry brush would have left some."""
    water = blade.shape.water
    if not (skips := brushwork(blade.shape.form, water.box).skipping):
        return None
    touched = np.array([1 - skips.field.over(water.box)[0], water.over(water.box) * -blade.strength])
    return Front(Field(water.box, touched), -skips.bite)
