"""Blooms: water that floods into a damp wash pushes its pigment ahead of it, and strands it in a frill."""

import math

import numpy as np

from sable.geometry.box import NOWHERE, Box
from sable.geometry.chance import draw
from sable.imaging.grid import Grid, blur, ease, ramp
from sable.media.field import CELL, Field, extent, positions
from sable.media.watercolour.company import Company
from sable.media.watercolour.footprint import footprints
from sable.media.watercolour.company import Meeting, bloom_reach
from sable.media.watercolour.stain import Front
from sable.media.watercolour.textures import feathers, texture

_BACKRUNS_ABOVE = 0.72
"""Of water. A wetter wash dries so unevenly that its own last puddle runs back into it."""


def blooms(company: Company, pigment: Field) -> list[Front]:
    """`pigment` is what lies at each node before any is moved."""
    fronts = [_backrun(company, pigment)]
    if floods := [meeting for meeting in company.pool if meeting.bloom]:
        reach = max(bloom_reach(flood.shape, flood.open) for flood in floods)
        box, depth = _depth(floods, reach, pigment.box)
        strength = 0.78 * max(flood.bloom for flood in floods)
        fronts.append(_bloom(depth, reach, strength, Field(box, pigment.over(box)), company.mark.seed))
    if company.salt:
        fronts.append(_stars(company, pigment))
    return [front for front in fronts if front]


def _depth(floods: list[Meeting] | tuple[Meeting, ...], reach: float, limit: Box) -> tuple[Box, Grid]:
    """Roughly how far inside the flood's last shore each node lies, with that shore `reach` from its source."""
    box = NOWHERE
    for flood in floods:
        box |= flood.shape.water.box
    box = box.grown(math.ceil(1.9 * reach / CELL) + 3) & limit
    source = np.zeros(box.shape, np.float32)
    for flood in floods:
        thin = min(1, footprints[flood.shape.form].thickness / reach)
        water = flood.shape.water
        Field(water.box, water.grid / max(thin, 0.15) ** 1.3).raise_onto(source, box)
    sigma = 0.62 * reach
    # Far from its source a blur falls off as a Gaussian, so its logarithm gives the distance.
    spread = blur(source, sigma / CELL).clip(1e-6, 1)
    return box, 1.45 * reach - sigma * np.sqrt(-2 * np.log(spread))


def _backrun(company: Company, pigment: Field) -> Front | None:
    form = company.shape.form
    footprint, seed = footprints[form], form.seed
    wetness = (form.water - _BACKRUNS_ABOVE) / (1 - _BACKRUNS_ABOVE) * min(form.ground.paper.sizing, 1)
    if footprint.thickness < 18 or not company.wet or draw(seed, "backrun") > 1.25 * wetness:
        return None
    shore = footprint.regions[0].outline.start
    shore = shore[
        (abs(shore.real * 2 - form.ground.size[0]) < form.ground.size[0])
        & (abs(shore.imag * 2 - form.ground.size[1]) < form.ground.size[1])
    ]
    if not shore.size:
        return None
    puddle = complex(shore[int(draw(seed, "puddle") * (shore.size - 1))])
    radius = min(footprint.thickness, 110) * (0.55 + 0.45 * draw(seed, "size"))
    at = puddle / CELL
    box = (
        Box.around(at.real, at.imag, at.real, at.imag).grown(math.ceil(2.1 * radius / CELL) + 6) & pigment.box
    )
    x, y = positions(box)
    depth = radius - np.sqrt(np.square((x - puddle.real) / 1.3) + np.square(y - puddle.imag))
    return _bloom(depth, min(0.6 * radius, 34), 0.3 + 0.35 * wetness, Field(box, pigment.over(box)), seed + 7)


def _bloom(depth: Grid, size: float, strength: float, pigment: Field, seed: int) -> Front | None:
    box = pigment.box
    if min(box.shape) < 3:
        return None
    fingers, mood = feathers(depth, box, seed), texture("puddle", box, seed + 4)
    inside = depth + size * (
        0.17 * texture("cauliflower", box, seed) + 0.1 * texture("puddle", box, seed + 3)
    )
    # The frill is crisp where the wash had set, and melts where it was still moving.
    level = (inside + 0.9 * fingers) * (0.08 + 0.6 * ramp(mood, -0.9, 0.7)) + 0.5
    within = np.maximum(inside, 0)
    cleared = strength * ease(within + 0.07 * size * fingers * ramp(within, 0.9 * size, 0), 0, 1.15 * size)
    tail = 1 / (1 + np.square(within / (0.3 * size)))
    frill = (
        0.6 / (1 + np.square(within / 2.2))
        + (1 + 0.25 * mood + 0.4 * fingers * (1.2 - tail)).clip(0, 2) * tail * tail
    )
    return _moved(level, cleared, frill, pigment, bite=0.3)


def _stars(company: Company, pigment: Field) -> Front | None:
    """Each grain of salt drinks the water round it, and leaves a pale, spiky star."""
    seed, wetness = company.mark.seed, max(grain.open for grain in company.salt) * (0.4 + company.mark.water)
    reach = 2 + 2.2 * min(wetness, 1)
    box, depth = _depth(company.salt, reach, pigment.box)
    if min(box.shape) < 3:
        return None
    inside = depth + reach * (0.2 + 0.2 * feathers(depth, box, seed) + 0.12 * texture("eddy", box, seed))
    cleared = min(0.35 + wetness, 0.85) * (0.4 + 0.6 * ramp(inside, 0, 1.3 * reach))
    return Front(Field(box, np.array([inside * 0.7, -cleared])), bite=0.8)


def _moved(level: Grid, cleared: Grid, frill: Grid, pigment: Field, bite: float) -> Front | None:
    """Pigment is moved, not erased: all that is cleared from the middle ends up in the frill."""
    box = pigment.box
    if not (used := extent(level > -4 * bite, box)):
        return None
    reached = pigment.grid * level.clip(0, 1)
    taken, room = float((reached * cleared).sum()), float((reached * frill).sum()) + 1e-6
    piled = min(taken / room, 1.15)
    gain = piled * frill - cleared * (piled * room / (taken + 1e-6))
    used = used.grown(1) & box
    return Front(Field(used, Field(box, np.array([level, gain])).over(used).copy()), bite)
