"""How pigment moves as a wash dries: into tides and ridges inside it, and out to a rim."""

import cmath
import math

import numpy as np

from sable.geometry.box import Box
from sable.geometry.rng import draw
from sable.imaging.grid import Grid, blur
from sable.media.field import CELL, positions
from sable.media.watercolour.outline.footprint import footprints
from sable.media.watercolour.outline.footprint_key import Form
from sable.media.watercolour.staining.textures import texture

_ROOM_FOR_A_RIM = 5
"""A mark thinner than this is all rim."""
_ROOM_FOR_CURRENTS = 16
_LEAN = 0.42
"""How much darker one side of a wash is than the other. With none, shapes look cut out."""


def tides(form: Form, box: Box) -> Grid:
    """Pigment at each node, with 1 as the load. No wash lies even."""
    footprint = footprints[form]
    thickness, unevenness = footprint.thickness, 0.4 + form.water
    if thickness < _ROOM_FOR_CURRENTS:
        drift = texture("puddle", box, form.seed) * (0.14 * unevenness)
    else:
        drift = texture("tide", box, form.seed) * (0.085 * unevenness)
        stirred = 1.15 * max(form.water - 0.33, 0) * min(form.ground.paper.sizing, 1)
        drift += texture("currents", box, form.seed) * (0.085 * stirred * unevenness)
    if board := form.board:
        drift += (footprint.water.across(box, board.angle) - 0.5) * ((0.3 + board.slope) * form.water)
    elif not footprint.tracks:
        # A wash is laid from one side, and its last puddle is left at the other.
        lean = cmath.rect(_LEAN * unevenness / (1 + thickness / 200), 7 * draw(form.seed, "lean"))
        own, (x, y) = footprint.water.box, positions(box)
        drift += (x - (own.left + own.right - 1) * (CELL / 2)) * (lean.real / own.width / CELL)
        drift += (y - (own.top + own.bottom - 1) * (CELL / 2)) * (lean.imag / own.height / CELL)
    drift += 1
    drift *= drift
    return drift


def rim_strength(form: Form) -> float:
    thickness = footprints[form].thickness
    if thickness < _ROOM_FOR_A_RIM:
        return 0
    standing = form.ground.paper.sizing * (0.15 + form.water) * min(thickness / 10, 1)
    return standing * (1 + 0.33 * draw(form.seed, "rim"))


def drawn_to_shore(form: Form, box: Box, water: Grid, rim: float) -> Grid:
    """What pigment is multiplied by: 1 inland, more towards the shore, and 0 well beyond it.

    A wash dries from its edge, and the water that flows out to make up the loss brings pigment.
    """
    thickness = footprints[form].thickness
    inland = blur(water, 0.8 if thickness < 11 else min(thickness / 8, 2.6))
    shore = np.minimum(1 - inland, 0.62)  # Any more, and every tip and corner goes black.
    # The rim swells where the water lingered, and elsewhere thins to a hairline.
    lingered = (texture("eddy", box, form.seed + 2) * (1.1 * rim) + rim).clip(0.4 * rim, 2.1 * rim)
    gain = shore * (0.4 + 2.6 * shore * shore) * lingered
    if board := form.board:
        dy, dx = np.gradient(inland)
        angle = math.radians(board.angle)
        bead = np.maximum(dx * -math.cos(angle) - dy * math.sin(angle), 0)
        gain += bead * (14 * board.slope * rim)
    gain += 1
    gain *= inland > 1e-3
    return gain


def grain(form: Form, load: float) -> float:
    """How strongly the heaviest pigment would show the paper's sediment. It fades in dense paint."""
    radius = math.sqrt(footprints[form].area / math.pi)
    # At full strength a big wash would read as static.
    falloff = 1 / (1 + max(0, radius - 110) / 420)
    return (0.1 + 0.2 * form.ground.paper.tooth) * (0.65 + 0.55 * form.water) * (1.15 - 0.4 * load) * falloff
