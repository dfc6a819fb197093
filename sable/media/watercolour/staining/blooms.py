"""Blooms: water that floods into a damp wash pushes its pigment ahead of it, and strands it in a frill."""

import math
from collections.abc import Sequence
from functools import reduce
from operator import or_

import numpy as np

from sable.geometry.box import Box
from sable.geometry.rng import draw
from sable.imaging.grid import Grid, blur, ease, ramp
from sable.media.field import CELL, Field, extent
from sable.media.watercolour.interaction.wet_context import WetContext, WetOverlap, bloom_reach
from sable.media.watercolour.outline.coverage import AWASH
from sable.media.watercolour.outline.footprint import footprints, random_shore_spot
from sable.media.watercolour.staining.stain import Front
from sable.media.watercolour.staining.textures import feathers, texture

_BACKRUNS_ABOVE = 0.72
"""A wash with more water than this dries so unevenly that its own last puddle runs back into it."""
_ROOM_FOR_LOBES = 1.8


def blooms(context: WetContext, pigment: Field) -> list[Front]:
    """A mark's backrun, blooms and salt stars. `pigment` is what lies at each node before any is moved."""
    backrun = _backrun(context, pigment)
    fronts, seed = [backrun and backrun._replace(cause="backrun")], context.mark.seed
    if floods := [overlap for overlap in context.pool if overlap.bloom]:
        reach = max(bloom_reach(flood.shape, flood.open) for flood in floods)
        if depth := _depth(floods, reach, pigment.box):
            # Thick paint gives way less. Cleared as fully as a tint is, it would look burnt through.
            strength = min(0.75, 1 - 0.65 * context.mark.opacity) * max(flood.bloom for flood in floods)
            opened = _bloom(depth, reach, strength, pigment, seed)
            fronts.append(opened and opened._replace(cause="flood"))
    if context.salt:
        fronts.append(_stars(context, pigment.box))
    return [front for front in fronts if front]


def _depth(floods: Sequence[WetOverlap], reach: float, limit: Box) -> Field | None:
    """Roughly how far each node lies inside a front that has come `reach` from the floods."""
    flooded = reduce(or_, [flood.shape.water.box for flood in floods])
    box = flooded.grown(math.ceil(2 * reach / CELL) + 3) & limit
    if min(box.shape) < 3:
        return None
    # A thin source is counted as more, or its blur would be too faint to reach the front.
    sources, stoutest = np.zeros(box.shape, np.uint8), 0.15
    for flood in floods:
        flood.shape.water.raise_onto(sources, box)
        stoutest = max(stoutest, min(1, footprints[flood.shape.form].thickness / reach))
    source = sources.astype(np.float32) / (AWASH * stoutest**1.3)
    sigma = 0.62 * reach
    # Far from its source a blur falls off as a Gaussian, so its logarithm gives the distance.
    blurred = blur(source, sigma / CELL).clip(1e-6, 1)
    return Field(box, 1.4 * reach - sigma * np.sqrt(-2 * np.log(blurred)))


def _backrun(context: WetContext, pigment: Field) -> Front | None:
    form = context.shape.form
    footprint, seed = footprints[form], form.seed
    wetness = (form.water - _BACKRUNS_ABOVE) / (1 - _BACKRUNS_ABOVE) * min(form.ground.paper.sizing, 1)
    can_puddle = context.wet and footprint.thickness >= 18 and not context.mark.loses_edges
    if not can_puddle or draw(seed, "backrun") > 1.25 * wetness:
        return None
    radius = min(footprint.thickness, 110) * (0.6 + 0.5 * draw(seed, "size"))
    if not (found := random_shore_spot(form, "puddle", _ROOM_FOR_LOBES * radius)):
        return None
    box, away = found
    depth = Field(box, radius * (1 - _ROOM_FOR_LOBES * away))
    return _bloom(depth, min(0.6 * radius, 34), 0.3 + 0.35 * wetness, pigment, seed + 7)


def _bloom(depth: Field, size: float, strength: float, pigment: Field, seed: int) -> Front | None:
    box = depth.box
    fingers, unevenness = feathers(depth.grid, box, seed), texture("puddle", box, seed + 4)
    inside = depth.grid + size * (0.19 * texture("cauliflower", box, seed) + 0.13 * unevenness)
    # A bloom is lopsided: crisp and dark where the wash had set, melting away where it was still moving.
    set_ = ramp(unevenness, -0.9, 0.8)
    level = (inside + 0.9 * fingers) * (0.04 + 0.6 * set_ * set_) + 0.5
    within = np.maximum(inside, 0)
    # The lobes shape the frill. The pale middle is smoother, and runs out into them in fingers.
    middle = 0.7 * within + 0.3 * depth.grid + 0.08 * size * fingers * ramp(within, 0.8 * size, 0)
    cleared = strength * ease(middle, 0, 0.7 * size) * (0.8 + 0.2 * ramp(within, 0, 2 * size))
    tail = 1 / (1 + np.square(within / (0.3 * size)))
    frill = 0.6 / (1 + np.square(within / 2.2)) + (1 + 0.4 * fingers * (1.2 - tail)).clip(0, 2) * tail * tail
    return _moved(level, cleared, frill * (0.3 + set_), Field(box, pigment.over(box)), bite=0.3)


def _stars(context: WetContext, limit: Box) -> Front | None:
    """Salt's front: each grain drinks the paint round it, and leaves a pale, spiky star when brushed off."""
    seed, wetness = context.mark.seed, max(grain.open for grain in context.salt) * (0.4 + context.mark.water)
    reach = 2 + 2.2 * min(wetness, 1)
    if not (depth := _depth(context.salt, reach, limit)):
        return None
    box = depth.box
    spikes = 0.25 + 0.2 * feathers(depth.grid, box, seed) + 0.12 * texture("eddy", box, seed)
    inside = depth.grid + reach * spikes
    cleared = min(0.35 + wetness, 0.85) * (0.4 + 0.6 * ramp(inside, 0, 1.3 * reach))
    return Front(Field(box, np.array([inside * 0.7, -cleared])), bite=0.8)


def _moved(level: Grid, cleared: Grid, frill: Grid, pigment: Field, bite: float) -> Front | None:
    """A bloom's front, at which all the pigment that is cleared from the middle ends up in the frill."""
    box = pigment.box
    if not (used := extent(level > -4 * bite, box)):
        return None
    reached = pigment.grid * level.clip(0, 1)
    taken, room = float((reached * cleared).sum()), float((reached * frill).sum()) + 1e-6
    piled = min(taken / room, 1.4)
    gain = piled * frill - cleared * (piled * room / (taken + 1e-6))
    used = used.grown(1) & box
    return Front(Field(used, Field(box, np.array([level, gain])).over(used).copy()), bite)
