"""A mark's water, less what masking fluid, `within` and `around` keep dry."""

from collections.abc import Callable

import numpy as np

from sable.document.settings import Record
from sable.geometry.box import Box
from sable.geometry.raster import FULL, Cover
from sable.media.memo import Memo
from sable.media.watercolour.footprint import View, footprints
from sable.media.watercolour.form import Form
from sable.media.watercolour.patch import AWASH, Water


class Stencil(Record, frozen=True):
    """Where paint is allowed: in any of `within`, if there are any, and in none of `outside`."""

    within: tuple[Form, ...]
    outside: tuple[Form, ...]

    def at_nodes(self, box: Box) -> Water:
        return Water(box, self._allowed(AWASH, lambda forms: _water_of(forms, box)))

    def at_pixels(self, view: View, box: Box) -> Cover:
        return self._allowed(FULL, lambda forms: view.cover(forms, box))

    def _allowed(self, full: int, cover: Callable[[tuple[Form, ...]], Cover]) -> Cover:
        free = full - cover(self.outside)
        return np.minimum(free, cover(self.within)) if self.within else free


def _water_of(forms: tuple[Form, ...], box: Box) -> Cover:
    out = np.zeros(box.shape, np.uint8)
    for form in forms:
        footprints[form].water.raise_onto(out, box)
    return out


class Shape(Record, frozen=True):
    form: Form
    stencil: Stencil | None

    @property
    def water(self) -> Water:
        return _stencilled[self.form, self.stencil] if self.stencil else footprints[self.form].water

    def add_cover(self, view: View, box: Box, out: Cover) -> None:
        if self.stencil:
            allowed = np.minimum(view.cover((self.form,), box), self.stencil.at_pixels(view, box))
            np.maximum(out, allowed, out=out)
        else:
            view.add_cover(self.form, box, out)


def _through_stencil(key: tuple[Form, Stencil]) -> Water:
    water = footprints[key[0]].water
    return Water(water.box, np.minimum(water.cover, key[1].at_nodes(water.box).cover))


_stencilled = Memo(_through_stencil, lambda water: 500 + water.cover.size, megabytes=16)
