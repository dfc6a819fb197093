"""Wet-in-wet: pigment spreads through all the water that it can reach, and no further."""

import cmath
import math
from typing import NamedTuple

import numpy as np

from sable.geometry.box import Box
from sable.imaging.grid import Grid, blur, ease, ramp
from sable.media.field import CELL, Field, positions
from sable.media.watercolour.company import Company
from sable.media.watercolour.footprint import footprint
from sable.media.watercolour.meeting import lost_edge_spread
from sable.media.watercolour.textures import feathers, texture

_TRACE = 0.012
"""Less pigment than this share of the load cannot be seen, and is not followed."""


class Flow(NamedTuple):
    strength: Grid
    """Pigment in the water at each node."""
    water: Grid
    lost: Grid | None


def flow(company: Company, box: Box, own: Grid, load: Grid | float) -> Flow:
    """Diffusion in closed form: blurred pigment over blurred water, which keeps an even wash even
    right up to its shore.
    """
    mark, paper = company.mark, company.shape.form.ground.paper
    spreads = np.zeros(box.shape, np.float32)
    water = own.copy()
    for meeting in company.pool:
        theirs = meeting.shape.water
        theirs.raise_onto(water, box)
        theirs.raise_onto(spreads, box, meeting.spread)
    for shape in company.beyond:
        shape.water.raise_onto(water, box)
    spread = max((meeting.spread for meeting in company.pool), default=0)

    lost = None
    if mark.soft_toward is not None:
        lost = _facing(company, box, mark.soft_toward)
        spread = max(spread, far := lost_edge_spread(mark, company.shape))
        np.maximum(spreads, lost * far, out=spreads)
    if paper.soak and company.wet:
        lost = np.ones_like(own)
        spread = max(spread, far := 0.8 + paper.soak * mark.water**1.5)
        np.maximum(spreads, far, out=spreads)
    if lost is not None:
        np.maximum(water, lost, out=water)
    if company.shape.stencil:
        np.minimum(water, company.shape.stencil.at_nodes(box), out=water)
    if not spread:
        return Flow(np.ones_like(own) * load, water, None)
    return Flow(_diffused(company, box, own, load, water, spreads, spread), water, lost)


def _diffused(
    company: Company, box: Box, own: Grid, load: Grid | float, water: Grid, spreads: Grid, spread: float
) -> Grid:
    seed, sigma = company.mark.seed, spread / CELL
    near = blur(np.array([own * load, water, own * spreads, own * (spreads > 0)]), 0.42 * sigma + 0.3)
    strength = near[0] / (near[1] + 1e-4)
    if spread < 3:
        return strength * (near[0] > 1e-3)
    far = blur(near, 0.95 * sigma)
    # How freely pigment moves here: fully in the wettest water that it met, and unevenly even there.
    freedom = far[2] / (far[3] + 1e-4) * (0.8 / spread) * ramp(far[3], 0, 0.02)
    freedom *= 1 + 0.4 * texture("puddle", box, seed + 1)
    strength += (far[0] / (far[1] + 1e-4) - strength) * freedom.clip(0, 1)

    share = (strength / max(float(np.max(load)), 1)).clip(0, 1)
    front = share * (1 - share)
    fingers = feathers(far[0] / (far[1] + 1e-4), box, seed) * ramp(
        texture("puddle", box, seed + 2), -1.2, 1.4
    )
    strength += front * (0.5 * fingers * (1.1 - share) + 0.42 * texture("eddy", box, seed))
    return np.maximum(strength - _TRACE, 0)


def downhill(box: Box, degrees: float, across: Field) -> Grid:
    """0 on the side of a shape that faces away from a direction, rising evenly to 1 on the side that faces it."""
    toward = cmath.rect(1, math.radians(degrees))

    def along(nodes: Box) -> Grid:
        x, y = positions(nodes)
        return x * toward.real + y * toward.imag

    inside = along(across.box)[across.grid > 0]
    return ramp(along(box), float(inside.min()), float(inside.max()) + 1e-3)


def _facing(company: Company, box: Box, degrees: float) -> Grid:
    """1 around the edges that face a direction, as though a damp brush had been run along them."""
    print_ = footprint(company.shape.form)
    toward = cmath.rect(1, math.radians(degrees))
    dy, dx = np.gradient(blur(print_.water.over(box), (4 + min(0.5 * print_.thickness, 40)) / CELL))
    slope = np.sqrt(dx * dx + dy * dy)
    facing = -(dx * toward.real + dy * toward.imag) / (slope + 1e-6)
    return ease(facing + 0.12 * texture("puddle", box, company.mark.seed), 0.05, 0.75)
