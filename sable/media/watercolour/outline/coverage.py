"""Coverage of part of the sheet, a byte to the pixel or to the node."""

from __future__ import annotations

import math
from collections.abc import Iterable

import numpy as np
from msgspec import Struct

from sable.geometry.box import Box
from sable.geometry.raster import FULL, Cover
from sable.imaging.grid import Grid, ramp
from sable.media.field import CELL, positions

AWASH = FULL * CELL**2
"""The cover of a node whose whole cell is wet."""


class Patch(Struct, frozen=True):
    box: Box
    cover: Cover

    def within(self, box: Box) -> Cover:
        """A new array of this cover over any box."""
        out = np.zeros(box.shape, np.uint8)
        if shared := self.box & box:
            out[shared.inside(box)] = self.cover[shared.inside(self.box)]
        return out

    def raise_onto(self, out: Cover, box: Box) -> None:
        """Raise `out`, an array over `box`, to this cover wherever that is higher."""
        if shared := self.box & box:
            part = out[shared.inside(box)]
            np.maximum(part, self.cover[shared.inside(self.box)], out=part)


def union(patches: Iterable[Patch], boxes: list[Box]) -> list[Cover]:
    """The highest of the patches' covers, in each of some boxes.

    The patches are taken one at a time, so each is drawn once even if no cache can hold them all.
    """
    covers: list[Cover | None] = [None] * len(boxes)
    for patch in patches:
        for i, (box, cover) in enumerate(zip(boxes, covers, strict=True)):
            if cover is not None:
                patch.raise_onto(cover, box)
            elif patch.box.meets(box):
                covers[i] = patch.within(box)
    pairs = zip(boxes, covers, strict=True)
    return [np.zeros(box.shape, np.uint8) if cover is None else cover for box, cover in pairs]


class WaterCover(Patch, frozen=True):
    """How much of the cell around each node is wet, from 0 to AWASH."""

    def over(self, box: Box) -> Grid:
        """The cover from 0 to 1, at the nodes in any box."""
        return self.within(box).astype(np.float32) / AWASH

    def across(self, box: Box, degrees: float) -> Grid:
        """A grid that rises evenly, in a direction, from 0 on one side of the water to 1 on the other."""

        def along(nodes: Box) -> Grid:
            x, y = positions(nodes)
            return x * math.cos(math.radians(degrees)) + y * math.sin(math.radians(degrees))

        wet = along(self.box)[self.cover > 0]
        return ramp(along(box), float(wet.min()), float(wet.max()) + 1e-3)

    def joins(self, other: WaterCover) -> bool:
        """Whether the two both wet a fifth of some cell, and so run together."""
        if not (shared := self.box & other.box):
            return False
        both = np.minimum(self.cover[shared.inside(self.box)], other.cover[shared.inside(other.box)])
        return bool(np.maximum.reduce(both, axis=None) > AWASH // 5)
