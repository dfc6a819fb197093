"""A mark's water, less what masking fluid, `within` and `around` keep dry."""

import numpy as np

from sable.document.settings import Record
from sable.geometry.box import Box
from sable.geometry.raster import FULL, Cover
from sable.imaging.grid import Grid
from sable.media.field import Field
from sable.media.memo import Memo
from sable.media.watercolour.footprint import View, footprints
from sable.media.watercolour.form import Form


class Stencil(Record, frozen=True):
    """Where paint is allowed: in any of `within`, if there are any, and in none of `outside`."""

    within: tuple[Form, ...]
    outside: tuple[Form, ...]

    def at_nodes(self, box: Box) -> Grid:
        free = 1 - _water_of(self.outside, box)
        return np.minimum(free, _water_of(self.within, box)) if self.within else free

    def at_pixels(self, view: View, box: Box) -> Cover:
        free = FULL - view.cover(self.outside, box)
        return np.minimum(free, view.cover(self.within, box)) if self.within else free


def _water_of(forms: tuple[Form, ...], box: Box) -> Grid:
    out = np.zeros(box.shape, np.float32)
    for form in forms:
        footprints[form].water.raise_onto(out, box)
    return out


class Shape(Record, frozen=True):
    form: Form
    stencil: Stencil | None

    @property
    def water(self) -> Field:
        return _stencilled[self.form, self.stencil] if self.stencil else footprints[self.form].water

    def add_cover(self, view: View, box: Box, out: Cover) -> None:
        if self.stencil:
            allowed = np.minimum(view.cover((self.form,), box), self.stencil.at_pixels(view, box))
            np.maximum(out, allowed, out=out)
        else:
            view.add_cover(self.form, box, out)


def _through_stencil(key: tuple[Form, Stencil]) -> Field:
    water = footprints[key[0]].water
    return Field(water.box, np.minimum(water.grid, key[1].at_nodes(water.box)))


_stencilled = Memo(_through_stencil, lambda field: 500 + field.grid.nbytes, megabytes=16)
