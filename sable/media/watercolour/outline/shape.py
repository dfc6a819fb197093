"""A mark's water, less what masking fluid, `within` and `around` keep dry."""

from collections.abc import Callable

import numpy as np

from sable.document.settings import Record
from sable.geometry.box import NOWHERE, Box
from sable.geometry.raster import FULL, Cover
from sable.media.memo import Memo
from sable.media.watercolour.outline.footprint import Viewport, footprints
from sable.media.watercolour.outline.form import Form
from sable.media.watercolour.outline.patch import AWASH, Patch, WaterCover, union


class Stencil(Record, frozen=True):
    """Where paint is allowed: in any of `within`, if there are any, and in none of `outside`."""

    within: "tuple[WetShape, ...]"
    outside: "tuple[WetShape, ...]"

    def at_nodes(self, box: Box) -> WaterCover:
        return WaterCover(box, self._allowed(box, AWASH, lambda shape: shape.water))

    def at_pixels(self, view: Viewport, box: Box) -> Cover:
        return self._allowed(box, FULL, lambda shape: shape.patch(view, box))

    def _allowed(self, box: Box, full: int, patch: "Callable[[WetShape], Patch]") -> Cover:
        free = full - union(map(patch, self.outside), [box])[0]
        return np.minimum(free, union(map(patch, self.within), [box])[0]) if self.within else free


class WetShape(Record, frozen=True):
    form: Form
    stencil: Stencil | None = None

    @property
    def water(self) -> WaterCover:
        return _stencilled[self.form, self.stencil] if self.stencil else footprints[self.form].water

    def patch(self, view: Viewport, limit: Box) -> Patch:
        """The shape's cover of the pixels in `limit`, and perhaps of more."""
        patch = view.patch(self.form)
        if not self.stencil:
            return patch
        box = (patch.box & limit) or NOWHERE
        return Patch(box, np.minimum(patch.within(box), self.stencil.at_pixels(view, box)))


def _through_stencil(key: tuple[Form, Stencil]) -> WaterCover:
    water = footprints[key[0]].water
    return WaterCover(water.box, np.minimum(water.cover, key[1].at_nodes(water.box).cover))


_stencilled = Memo(_through_stencil, lambda water: 500 + water.cover.size, megabytes=8)
