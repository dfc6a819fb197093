"""Which pigments lie where in a mark: grades, charges, and mixtures that separate."""

import numpy as np

from sable.document.mark import PENCIL
from sable.document.settings import Charge, Grade
from sable.geometry.box import Box
from sable.geometry.path import flatten
from sable.imaging.grid import Grid, ease
from sable.media.field import positions
from sable.media.watercolour.interaction.wet_context import WetContext
from sable.media.watercolour.materials.pigments import Ink, inks
from sable.media.watercolour.outline.footprint import footprints
from sable.media.watercolour.outline.footprint_key import Form
from sable.media.watercolour.staining.textures import feathers, texture

_GRAPHITE = "#77777e"
_MASKING_FLUID = inks("#e9e3b4", 0.8)
_DISPLACED = 0.6
"""How much of the wash a charge pushes aside. The rest mixes with it, so a dark charge deepens."""
_SEPARATION = 0.16
"""How far the heavy and the fine pigments of a flooded mixture drift apart."""

_Shares = list[tuple[str, Grid | float]]
"""Pigments, each with its share of the load at each node."""


def colouring(context: WetContext, box: Box) -> list[tuple[Ink, Grid | float]]:
    """Each ink in the mark, with its share of the load at each node."""
    mark, form = context.mark, context.shape.form
    if mark.mask:
        return [(ink, 1) for ink in _MASKING_FLUID]
    shares: _Shares = [(_GRAPHITE if mark.brush == PENCIL else mark.pigment, 1)]
    if mark.grade:
        shares = _graded(shares, mark.grade, form, box)
    for i, charge in enumerate(mark.charge):
        dropped = _dropped(charge, form, box, mark.seed + 11 + i)
        shares = [*_thinned(shares, _DISPLACED * dropped), (charge.pigment, dropped)]

    found: list[tuple[Ink, Grid | float]] = []
    for pigment, share in shares:
        match inks(pigment, mark.opacity):
            case heavy, fine:
                drift = texture("tide", box, mark.seed + 9) + 0.4 * texture("eddy", box, mark.seed + 9)
                parting = (drift * (_SEPARATION * mark.water)).clip(-0.6, 0.6)
                found += [(heavy, share * (1 + parting)), (fine, share * (1 - parting))]
            case (only,):
                found.append((only, share))
    return found


def _graded(shares: _Shares, grade: Grade, form: Form, box: Box) -> _Shares:
    down = footprints[form].water.across(box, grade.angle)
    down += down * (1 - down) * (0.1 + 0.25 * form.water) * texture("tide", box, form.seed + 5)
    down = down.clip(0, 1)
    if grade.pigment:
        turned = ease(down, 0.05, 0.95)
        shares = [*_thinned(shares, turned), (grade.pigment, turned)]
    return _thinned(shares, grade.fading * down * (1.4 - 0.4 * down))


def _dropped(charge: Charge, form: Form, box: Box, seed: int) -> Grid:
    """A charge's share: strongest where it fell, and feathering out from there."""
    left, top, right, bottom = flatten(form.path).bounds
    radius = max(charge.spread * max(right - left, bottom - top, form.widest), 2)
    x, y = positions(box)
    away = np.sqrt(np.square(x - charge.x) + np.square(y - charge.y)) / radius
    unevenly = 0.13 * texture("puddle", box, seed) + 0.06 * texture("eddy", box, seed)
    away *= 1 + unevenly + 0.05 * feathers(away, box, seed)
    return charge.strength * ease(away, 1.25, 0.1)


def _thinned(shares: _Shares, by: Grid) -> _Shares:
    return [(pigment, share * (1 - by)) for pigment, share in shares]
