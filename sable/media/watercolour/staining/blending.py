"""Blending: a damp brush loosens the paint that is already there, and lets it run across its edges."""

import numpy as np

from sable.geometry.box import Box
from sable.imaging.grid import Grid, blur, ramp
from sable.media.field import CELL
from sable.media.watercolour.interaction.wet_context import Rework
from sable.media.watercolour.outline.footprint import footprints
from sable.media.watercolour.staining.textures import feathers, texture

_FULL_STRENGTH = 0.7
"""The opacity at which nothing is left of the old edge."""


def loosened(blend: Rework, box: Box) -> Grid:
    """The share of the paint at each node that comes loose. It fades towards the brush's own edge."""
    thickness = footprints[blend.shape.form].thickness
    brushed = blur(blend.shape.water.over(box), min(0.5 + 0.11 * thickness, 9))
    share = ramp(brushed, 0.04, 0.8) * min(blend.strength / _FULL_STRENGTH, 1)
    if stencil := blend.shape.stencil:  # A blend stops just short of its limits, which stay crisp.
        share *= ramp(blur(stencil.at_nodes(box).over(box), 1.5), 0.8, 1)
    return share


def run(blend: Rework, paint: Grid, box: Box) -> Grid:
    """Paint spread by the blend's water. An even wash stays as it is.

    Every mark under one blend is carried by the same currents, so two colours that met at an edge
    reach into each other like fingers, with no gap and no dark seam.
    """
    form, sigma = blend.shape.form, blend.spread / CELL
    if stencil := blend.shape.stencil:
        allowed = stencil.at_nodes(box).over(box)
        spread = blur(paint * allowed, 0.8 * sigma) / (blur(allowed, 0.8 * sigma) + 1e-3)
    else:
        spread = blur(paint, 0.8 * sigma)
    carried = np.zeros_like(spread)
    for i, slope in enumerate(np.gradient(spread)):
        seed = form.seed + 3 * i
        wild = 0.42 * feathers(spread, box, seed) + 0.3 * texture("cauliflower", box, seed)
        carried += slope * (0.45 * texture("puddle", box, seed) + wild * (0.1 + 1.5 * form.water**2))
    return np.maximum(spread + carried * sigma, 0)
