"""Which pigments lie where in a mark: grades, charges, mixtures that separate, and what a lift leaves."""

import numpy as np

from sable.geometry.box import Box
from sable.geometry.path import flatten
from sable.imaging.grid import Grid, blur, ease
from sable.media.field import Field, positions
from sable.media.watercolour.brushes import PENCIL
from sable.media.watercolour.company import Company
from sable.media.watercolour.flow import downhill
from sable.media.watercolour.footprint import footprints
from sable.media.watercolour.pigments import Ink, inks
from sable.media.watercolour.textures import feathers, texture

_GRAPHITE = "#77777e"
_MASKING_FLUID = inks("#e9e3b4", 0.8)
_SEPARATION = 0.16


def colouring(company: Company, box: Box) -> list[tuple[Ink, Grid | float]]:
    """Each ink in the mark, with its share of the load at each node."""
    mark = company.mark
    if mark.mask:
        return [(ink, 1) for ink in _MASKING_FLUID]
    shares: list[tuple[str, Grid | float]] = [(_GRAPHITE if mark.brush == PENCIL else mark.pigment, 1)]
    if grade := mark.grade:
        down = downhill(box, grade.angle, footprints[company.shape.form].water)
        down += down * (1 - down) * (0.1 + 0.25 * mark.water) * texture("tide", box, mark.seed + 5)
        down = down.clip(0, 1)
        if grade.pigment:
            shares = _displaced(shares, grade.pigment, ease(down, 0.05, 0.95))
        fade = (0 if grade.pigment else 0.7) if grade.fade is None else grade.fade
        shares = [(pigment, share * (1 - fade * down * (1.4 - 0.4 * down))) for pigment, share in shares]
    for i, charge in enumerate(mark.charge):
        left, top, right, bottom = flatten(mark.path).bounds
        radius = max(charge.spread * max(right - left, bottom - top, company.shape.form.widest), 2)
        x, y = positions(box)
        away = np.sqrt(np.square(x - charge.x) + np.square(y - charge.y)) / radius
        seed = mark.seed + 11 + i
        away *= (
            1
            + 0.13 * texture("puddle", box, seed)
            + 0.06 * texture("eddy", box, seed)
            + 0.05 * feathers(away, box, seed)
        )
        shares = _displaced(shares, charge.pigment, charge.strength * ease(away, 1.25, 0.1))

    found = []
    for pigment, share in shares:
        pair = inks(pigment, mark.opacity)
        if len(pair) == 2:
            parting = (
                _SEPARATION
                * mark.water
                * (texture("tide", box, mark.seed + 9) + 0.4 * texture("eddy", box, mark.seed + 9))
            ).clip(-0.6, 0.6)
            found += [(pair[0], share * (1 + parting)), (pair[1], share * (1 - parting))]
        else:
            found += [(ink, share) for ink in pair]
    return found


def _displaced(
    shares: list[tuple[str, Grid | float]], pigment: str, by: Grid
) -> list[tuple[str, Grid | float]]:
    return [*((name, share * (1 - by)) for name, share in shares), (pigment, by)]


def lifted(company: Company, box: Box, ink: Ink, amount: Grid) -> Grid:
    """What is left of an ink. Each lift takes a share of what it finds, so none goes past bare paper."""
    for lift in company.lifts:
        sizing = min(company.shape.form.ground.paper.sizing, 1)
        form, water = lift.shape.form, lift.shape.water
        softness = (
            min(0.3 + 0.06 * footprints[form].thickness, 2.5) * (0.3 + form.water) * (1 + 1.5 * lift.open)
        )
        around = water.box.grown(int(3 * softness) + 2)
        if shared := around & box:
            scrubbed = blur(water.over(around), softness)
            scrubbed *= 1 + (0.06 + 0.3 * (1 - scrubbed)) * texture("eddy", around, form.seed)
            loose = 1 - ink.staining * (0.85 - 0.6 * lift.open)
            taken = Field(around, scrubbed).over(shared) * (
                lift.strength * loose * (0.4 + 0.6 * sizing) * (1.1 + 0.1 * lift.open)
            )
            amount[shared.inside(box)] *= 1 - taken.clip(0, 0.97)
    return amount
