"""Wet-in-wet: pigment spreads through all the water that it can reach, and no further."""

import cmath
import math
from typing import NamedTuple

import numpy as np

from sable.geometry.box import Box
from sable.imaging.grid import BlurPyramid, Grid, blur, ease, ramp
from sable.media.field import CELL, Field
from sable.media.watercolour.interaction.wet_context import WetContext, soaked
from sable.media.watercolour.outline.coverage import AWASH, union
from sable.media.watercolour.outline.footprint import footprints
from sable.media.watercolour.outline.footprint_key import Form
from sable.media.watercolour.staining.brushwork import Brushwork
from sable.media.watercolour.staining.stain import Front
from sable.media.watercolour.staining.textures import feathers, texture

_TRACE = 0.022
"""Less pigment than this share of the load cannot be seen, and is not followed."""
_FEATHERS_ABOVE = 4.5
"""A spread shorter than this has no room for fingers."""
_WETS_ABOVE = 0.22
_DISPLACED = 0.36
"""The share of pigment that other water thins away. With none, wet washes overlap as darkly as a glaze."""


class Flow(NamedTuple):
    strength: Grid
    """Pigment in the water at each node, with 1 as the load."""
    water: Grid
    lost: Grid | None
    """Where the water has no edge, from 0 to 1."""
    fronts: list[Front]


def flow(context: WetContext, box: Box, own: Grid, brushed: Brushwork, spread: float) -> Flow:
    """Diffusion in closed form: blurred pigment over blurred water, which keeps an even wash even
    right up to its shore.
    """
    mark = context.mark
    others = np.zeros((3, *box.shape), np.uint8)
    for overlap in context.pool:
        overlap.shape.water.raise_onto(others[2 if overlap.spread > 0.55 * spread else 1], box)
    for shape in context.beyond:
        shape.water.raise_onto(others[2], box)
    pigment, water, loose = stack = others.astype(np.float32) / AWASH
    np.multiply(own, brushed.load, out=pigment)
    # Where two waters run together, each thins the other's pigment.
    pigment *= 1 - loose * (_DISPLACED * min(spread / 10, 1))

    lost, fronts = None, []
    if mark.soft_toward is not None:
        side = facing(context.shape.form, box, mark.soft_toward)
        lost, dampened = ease(side, 0.1, 0.75), ease(side, -0.45, 0.25)
    elif mark.softness:
        lost = dampened = np.ones_like(own)
    if skipping := brushed.skipping:
        # No brush skips on wet paper, or right beside it. Only a dry one skips at a lost edge.
        standing, (level, loss) = _standing(context, box), skipping.field.grid
        if lost is not None and mark.water > _WETS_ABOVE and not context.shape.form.brush.dryness:
            np.maximum(standing, dampened, out=standing)
        wet = Field(box, ramp(blur(standing, 2.5), 0, 0.3)).over(skipping.field.box)
        fronts.append(Front(Field(skipping.field.box, np.array([level, loss * (1 - wet)])), skipping.bite))
    if lost is not None:
        np.maximum(loose, dampened, out=loose)
    if soak := soaked(context.shape):
        fronts.append(_fibres(soak, box, np.maximum(np.maximum(water, own), loose), mark.seed))
        lost = np.ones_like(own)
        loose[:] = 1
    np.maximum(np.maximum(water, own), loose, out=water)
    if stencil := context.shape.stencil:
        np.minimum(water, stencil.at_nodes(box).over(box), out=water)
    # An edge that is softened on purpose runs out in fingers only as far as its own water carries it.
    wild = min(max(2 * mark.water - 0.45, 0.1), 1) if mark.softness else 1
    return Flow(_diffused(stack, box, spread, mark.seed, wild), water, lost, fronts)


def _standing(context: WetContext, box: Box) -> Grid:
    """The water of other marks, less that of brushes too dry to have wetted the paper."""
    shapes = [overlap.shape for overlap in context.pool] + list(context.beyond)
    (cover,) = union((shape.water for shape in shapes if shape.form.water > _WETS_ABOVE), [box])
    return cover.astype(np.float32) / AWASH


def _fibres(soak: float, box: Box, water: Grid, seed: int) -> Front:
    """On unsized paper the creeping edge ends among the fibres, sharply but raggedly."""
    crept = blur(water, 0.4 + 0.5 * soak / CELL) * (1 + 0.2 * texture("crinkle", box, seed))
    return Front(Field(box, np.array([(0.2 - crept) * 7, np.full_like(crept, -1)])), bite=0.45)


def _diffused(stack: Grid, box: Box, spread: float, seed: int, wild: float) -> Grid:
    """Pigment once spread. `stack` is pigment, all water, and water wet enough to carry it all the way."""
    sigma = spread / CELL
    if spread < _FEATHERS_ABOVE:
        pigment, water = blur(stack[:2], 0.8 * sigma)
        return np.maximum(pigment / (water + 1e-4) - _TRACE, 0)
    pyramid = BlurPyramid(stack, 0.62 * sigma)
    pigment, water, _ = pyramid.at(0.56 * sigma)
    near = pigment / (water + 1e-4)
    pigment, water, loose = pyramid.at(1.15 * sigma)
    water = np.maximum(water, 0.5)  # Where water is scarce the ratio would carry pigment over dry paper.
    strength, further = pyramid.restored(
        np.array([near, (pigment / water - near) * (loose / water).clip(0, 1)])
    )
    # Water is never even, so pigment runs far in one place and hangs back in the next.
    running = ramp(texture("puddle", box, seed + 1), -1.1 / wild, 1.1 / wild)
    strength += further * running

    share = ramp(strength, 0, min(1 - _DISPLACED, float(strength.max()) + 1e-3))
    front = share * (wild - wild * share)
    # Where pigment hangs back it heaps up in a ridge, and breaks through that in fingers.
    held = 1.2 - running
    fingers = feathers(strength, box, seed) * (1.15 - share) * held
    front *= 0.9 * fingers + 0.4 * texture("cauliflower", box, seed) + 1.1 * held * (share - 0.45)
    strength += front * np.minimum(strength + 0.25, 0.8)
    strength -= _TRACE
    return strength.clip(0, 4, out=strength)


def facing(form: Form, box: Box, degrees: float) -> Grid:
    """Around each edge, the cosine of the angle between the way it faces and a direction."""
    footprint = footprints[form]
    toward = cmath.rect(1, math.radians(degrees))
    dy, dx = np.gradient(blur(footprint.water.over(box), (5 + min(0.5 * footprint.thickness, 40)) / CELL))
    cosine = -(dx * toward.real + dy * toward.imag) / (np.sqrt(dx * dx + dy * dy) + 1e-6)
    return blur(cosine, 2) + 0.1 * texture("puddle", box, form.seed)
