"""One mark, from wet to dry: the order in which water moves its pigment."""

import math

import numpy as np
from cachetools import LRUCache, cached

from sable.geometry.box import Box
from sable.geometry.chance import draw
from sable.imaging.grid import Grid, blur
from sable.media.field import CELL, Field
from sable.media.watercolour.blooms import blooms
from sable.media.watercolour.brushwork import brushwork
from sable.media.watercolour.colouring import colouring, lifted
from sable.media.watercolour.company import Company
from sable.media.watercolour.flow import downhill, flow
from sable.media.watercolour.footprint import MEGABYTE, footprint
from sable.media.watercolour.meeting import reach
from sable.media.watercolour.stain import Stain
from sable.media.watercolour.textures import texture


def falloff(radius: float) -> float:
    """How much texture a mark of this radius shows. At full strength, a big wash would read as static."""
    return 1 / (1 + max(0, radius - 110) / 420)


@cached(LRUCache(64 * MEGABYTE, lambda stain: stain.nbytes if stain else 500), key=lambda company: company)
def dry(company: Company) -> Stain | None:
    """None if the mark leaves no pigment."""
    mark, shape = company.mark, company.shape
    form, paper, print_ = shape.form, shape.form.ground.paper, footprint(shape.form)
    box = shape.water.box.grown(reach(mark, company.pool, paper)) & form.ground.nodes
    if not print_.area or not (paints := colouring(company, box)) or not (own := shape.water.over(box)).any():
        return None
    load, skipping = brushwork(form, box)
    strength, water, lost = flow(company, box, own, load)
    standing = (1 + 0.38 * texture("puddle", box, mark.seed)).clip(0.2, 2)
    rim = _rim(company)
    if company.wet:
        strength *= _tides(company, box)
        strength = _drawn_to_shore(company, box, strength, water, rim * standing)
    # Whatever the water did, the brush brought only so much. Steps keep a small change local.
    brought = float((own * load).sum()) / (float((strength * water).sum()) + 1e-6)
    strength *= 1.03 ** round(math.log(brought + 1e-6, 1.03)) * company.strength * (1.11 - 0.2 * form.water)

    inks, amounts = [], []
    for ink, share in paints:
        inks.append(ink)
        amounts.append(lifted(company, box, ink, strength * share))
    return Stain(
        inks=tuple(inks),
        amounts=Field(box, np.array([*amounts, standing])),
        pool=frozenset((shape, *(meeting.shape for meeting in company.pool), *company.beyond)),
        stencil=shape.stencil,
        lost=None if lost is None else Field(box, lost),
        fronts=(*([skipping] if skipping else []), *blooms(company, Field(box, strength * water))),
        rim=1.5 * rim,
        grain=(0.1 + 0.2 * paper.tooth)
        * (0.55 + 0.7 * form.water)
        * (1.15 - 0.5 * mark.opacity)
        * falloff(math.sqrt(print_.area / math.pi)),
    )


def _rim(company: Company) -> float:
    form = company.shape.form
    wide = min(footprint(form).thickness / 7, 1)
    return (
        company.wet
        * form.ground.paper.sizing
        * (0.15 + form.water)
        * wide
        * (0.75 + 0.5 * draw(form.seed, "rim"))
    )


def _tides(company: Company, box: Box) -> Grid:
    """No wash lies even: pigment drifts with the water, and gathers on the low side of a slope."""
    mark, print_ = company.mark, footprint(company.shape.form)
    unevenness = (0.4 + mark.water) * (1.15 - 0.55 * mark.opacity)
    small = 1 / (1 + print_.thickness / 30)
    drift = texture("tide", box, mark.seed) * (0.22 * unevenness) + texture("eddy", box, mark.seed + 1) * (
        (0.015 + 0.13 * small) * unevenness
    )
    if board := mark.board:
        drift += (downhill(box, board.angle, print_.water) - 0.5) * (1.9 * board.slope * mark.water)
    return np.square(1 + 0.5 * drift.clip(-1.4, 2))


def _drawn_to_shore(company: Company, box: Box, strength: Grid, water: Grid, rim: Grid) -> Grid:
    """A wash dries from its edge, and the water that flows out to make up the loss brings pigment."""
    close = blur(water, 1.0)
    gain = 1.3 * (1 - close) ** 2
    if footprint(company.shape.form).thickness > 10:
        gain += 0.55 * (1 - blur(close, 4.5))
    if board := company.mark.board:
        dy, dx = np.gradient(blur(close, 2.6))
        angle = math.radians(board.angle)
        gain += np.maximum(dx * -math.cos(angle) - dy * math.sin(angle), 0) * (16 * board.slope)
    return strength * (1 + rim * gain) * (close > 1e-4)
