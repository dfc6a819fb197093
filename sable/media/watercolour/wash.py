"""One mark, from wet to dry: the order in which water moves its pigment."""

import cmath
import math

import numpy as np

from sable.geometry.box import Box
from sable.geometry.chance import draw
from sable.imaging.grid import Grid, blur
from sable.media.field import CELL, Field, positions
from sable.media.memo import Memo
from sable.media.watercolour.blooms import blooms
from sable.media.watercolour.brushwork import brushwork
from sable.media.watercolour.colouring import colouring, lifted
from sable.media.watercolour.company import Company, farthest_spread, reach
from sable.media.watercolour.flow import downhill, flow
from sable.media.watercolour.footprint import Footprint, footprints
from sable.media.watercolour.stain import Stain
from sable.media.watercolour.textures import texture

_ROOM_FOR_A_RIM = 5
"""A thinner mark is all rim."""
_ROOM_FOR_CURRENTS = 16
_HAIRLINE = 1.35
_LEAN = 0.42


def falloff(radius: float) -> float:
    """How much texture a mark of this radius shows. At full strength, a big wash would read as static."""
    return 1 / (1 + max(0, radius - 110) / 420)


def _dry(company: Company) -> Stain | None:
    mark, shape = company.mark, company.shape
    form, paper, footprint = shape.form, shape.form.ground.paper, footprints[shape.form]
    spread = farthest_spread(mark, shape, company.pool) if company.wet else 0
    box = shape.water.box.grown(reach(spread)) & form.ground.nodes
    if not footprint.area or not (paints := colouring(company, box)):
        return None
    load, skipping = brushed = brushwork(form, box)
    strength, lost = _tides(company, footprint, box), None
    fronts = [skipping] if skipping else []
    pool = frozenset([shape, *[meeting.shape for meeting in company.pool], *company.beyond])
    rim = _rim(company, footprint)
    scale = company.strength * (1.16 - 0.26 * form.water)

    if spread or rim or company.salt:
        water = own = shape.water.over(box)
        brought = float(np.sum(own * load))
        if spread:
            load, water, lost, fronts = flow(company, box, own, brushed, spread)
        strength *= load
        if spread and not shape.stencil and not np.count_nonzero((water < 0.999) & (strength > 0)):
            pool, rim = frozenset(), 0
        elif rim:
            strength *= _drawn_to_shore(company, footprint, box, water, rim)
        pigment = strength * water
        fronts += blooms(company, Field(box, pigment))
        # Whatever the water did, the brush brought only so much, and the hairline takes its share.
        kept = (
            (brought + 1e-6)
            / (float(pigment.sum()) + 1e-6)
            / (1 + 0.5 * _HAIRLINE * rim / footprint.thickness)
        )
        # In steps, a small change to a big wash's company leaves the rest of the wash as it was.
        scale *= 1.02 ** round(math.log(kept, 1.02)) if company.pool else kept
    else:
        strength *= load

    amounts = [lifted(company, box, ink, strength * (share * scale)) for ink, share in paints]
    grain = (0.1 + 0.2 * paper.tooth) * (0.65 + 0.55 * form.water) * (1.15 - 0.4 * mark.opacity)
    return Stain(
        inks=[ink for ink, _ in paints],
        amounts=[Field(box, amount) for amount in amounts],
        pool=pool,
        stencil=shape.stencil,
        lost=None if lost is None else Field(box, lost),
        fronts=fronts,
        rim=_HAIRLINE * rim,
        grain=grain * falloff(math.sqrt(footprint.area / math.pi)),
    )


stains = Memo(_dry, lambda stain: stain.nbytes() if stain else 500, megabytes=64)
"""What each mark leaves in its company, or None if that is no pigment."""


def _rim(company: Company, footprint: Footprint) -> float:
    form = company.shape.form
    if not company.wet or footprint.thickness < _ROOM_FOR_A_RIM:
        return 0
    room = min(footprint.thickness / 10, 1)
    return form.ground.paper.sizing * (0.15 + form.water) * room * (0.95 + 0.35 * draw(form.seed, "rim"))


def _tides(company: Company, footprint: Footprint, box: Box) -> Grid:
    """No wash lies even: pigment drifts with the water, and gathers on the low side of a slope."""
    form, thickness = company.shape.form, footprint.thickness
    unevenness = 0.4 + form.water
    if thickness < _ROOM_FOR_CURRENTS:
        drift = texture("eddy" if thickness < 9 else "puddle", box, form.seed) * (0.13 * unevenness)
    else:
        drift = texture("tide", box, form.seed) * (0.085 * unevenness)
        stirred = max(form.water - 0.2, 0) * min(form.ground.paper.sizing, 1)
        drift += texture("currents", box, form.seed) * (0.085 * stirred * unevenness)
    if not footprint.tracks:
        # A wash is laid from one side, and its last puddle is left at the other.
        own, lean = (
            footprint.water.box,
            cmath.rect(_LEAN * unevenness / (1 + thickness / 200), 7 * draw(form.seed, "lean")),
        )
        x, y = positions(box)
        drift += (x - (own.left + own.right - 1) * (CELL / 2)) * (lean.real / own.width / CELL)
        drift += (y - (own.top + own.bottom - 1) * (CELL / 2)) * (lean.imag / own.height / CELL)
    if board := form.board:
        drift += (downhill(box, board.angle, footprint.water) - 0.5) * (0.8 * board.slope * form.water)
    drift += 1
    drift *= drift
    return drift


def _drawn_to_shore(company: Company, footprint: Footprint, box: Box, water: Grid, rim: float) -> Grid:
    """A wash dries from its edge, and the water that flows out to make up the loss brings pigment."""
    form = company.shape.form
    inland = blur(water, 0.8 if footprint.thickness < 11 else min(footprint.thickness / 8, 2.6))
    shore = np.minimum(1 - inland, 0.62)
    # The rim swells where the water lingered, and elsewhere thins to a hairline.
    lingered = (texture("eddy", box, form.seed + 2) * (1.1 * rim) + rim).clip(0.4 * rim, 9)
    gain = shore * (0.6 + 2.2 * shore * shore) * lingered
    if board := form.board:
        dy, dx = np.gradient(inland)
        angle = math.radians(board.angle)
        gain += np.maximum(dx * -math.cos(angle) - dy * math.sin(angle), 0) * (14 * board.slope * rim)
    gain += 1
    gain *= inland > 1e-3
    return gain
