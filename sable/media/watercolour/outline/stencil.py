"""A mark's water, less what masking fluid, `within` and `around` keep dry."""

from collections.abc import Callable
from functools import lru_cache

import numpy as np
from msgspec.structs import astuple

from sable.document.settings import Record
from sable.geometry.box import NOWHERE, Box
from sable.geometry.raster import FULL, Cover
from sable.media.memo import Memo
from sable.media.running_sum import RunningSum
from sable.media.watercolour.outline.coverage import AWASH, Patch, WaterCover, union
from sable.media.watercolour.outline.footprint import Viewport, footprints
from sable.media.watercolour.outline.footprint_key import Form, Ground


class Stencil(Record, frozen=True):
    """Where paint is allowed: in any of `within`, if there are any, and in none of the rest."""

    within: "tuple[WetShape, ...]"
    outside: "tuple[WetShape, ...]"
    summed_masks: "tuple[WetShape, ...]" = ()
    """Masks past the first few. They are summed, or n masks over n washes would cost n squared."""

    def at_nodes(self, box: Box) -> WaterCover:
        sums = _masks_at_nodes(self.summed_masks[0].form.ground) if self.summed_masks else None
        return WaterCover(box, self._allowed(box, AWASH, lambda shape: shape.water, sums))

    def at_pixels(self, view: Viewport, box: Box) -> Cover:
        sums = mask_sum(view) if self.summed_masks else None
        return self._allowed(box, FULL, lambda shape: shape.patch(view, box), sums)

    def _allowed(
        self, box: Box, full: int, patch: "Callable[[WetShape], Patch]", sums: "RunningSum[WetShape] | None"
    ) -> Cover:
        (covered,) = union(map(patch, self.outside), [box])
        if sums:
            np.maximum(
                covered, np.minimum(sums.over(self.summed_masks, box)[0], full).astype(np.uint8), out=covered
            )
        free = full - covered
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


@lru_cache(maxsize=2)
def _masks_at_nodes(ground: Ground) -> RunningSum[WetShape]:
    return RunningSum(ground.nodes, 1, lambda mask: astuple(mask.water))


@lru_cache(maxsize=3)
def mask_sum(view: Viewport) -> RunningSum[WetShape]:
    return RunningSum(view.window, 1, lambda mask: astuple(view.patch(mask.form)))


def _through_stencil(key: tuple[Form, Stencil]) -> WaterCover:
    water = footprints[key[0]].water
    return WaterCover(water.box, np.minimum(water.cover, key[1].at_nodes(water.box).cover))


_stencilled = Memo(_through_stencil, lambda water: 500 + water.cover.size, megabytes=8)
