"""Where a mark's water lies: at the nodes for its flow, and at every pixel for its edge."""

import math
from typing import NamedTuple

import numpy as np
from msgspec import Struct

from sable.geometry import chance, raster
from sable.geometry.box import NOWHERE, Box
from sable.geometry.path import Points, flatten
from sable.geometry.raster import FULL, Cover
from sable.imaging.grid import Grid, shrink
from sable.media.field import CELL, Field, paste, positions
from sable.media.memo import Memo
from sable.media.watercolour import edges
from sable.media.watercolour.edges import Region, Track
from sable.media.watercolour.form import Form

_DEEPEST = 6


class Patch(Struct, frozen=True):
    box: Box
    """In pixels."""
    cover: Cover


class Footprint(Struct, frozen=True):
    regions: list[Region]
    tracks: list[Track]
    """Empty for a fill."""
    at_1x: Patch
    water: Field
    """The share of the cell around each node that is wet."""
    area: float
    thickness: float
    """Twice its area over its perimeter: a stroke's width, a disc's radius."""

    def nbytes(self) -> int:
        return (
            2500 + 2 * self.at_1x.cover.size + sum(64 * region.outline.start.size for region in self.regions)
        )


def _footprint(form: Form) -> Footprint:
    tracks, flat = [], flatten(form.path)
    if form.fill and not edges.encloses_nothing(flat):
        regions, perimeter = [edges.flooded(form)], flat.length
    else:
        tracks = edges.tracks(form)
        regions, perimeter = [edges.dragged(form, tracks)], 2 * flat.length + 2.5 * form.widest
    if form.running:
        regions.append(edges.runs(form, regions[0].outline))
    if form.spatter:
        centres = _scattered(form, _drawn(form, regions)[1])
        regions, tracks, perimeter = (
            [edges.specks(form, centres)],
            [],
            2 * form.spatter.size * centres.size + 1,
        )
    patch, water = _drawn(form, regions)
    area = float(water.grid.sum()) * CELL**2
    # Its outline knows of the part beyond the sheet, but counts holes as if they were filled.
    whole = area if regions[0].even_odd else max(area, abs(regions[0].outline.area))
    return Footprint(regions, tracks, patch, water, area, 2 * whole / perimeter)


footprints = Memo(_footprint, Footprint.nbytes, megabytes=64)


def somewhere_on_the_shore(form: Form, purpose: str, radius: float) -> tuple[Box, Grid] | None:
    """The nodes round a chance point of a mark's edge, and their distances from it with `radius` as 1."""
    shore = footprints[form].regions[0].outline.start
    x, y, (width, height) = shore.real, shore.imag, form.ground.size
    shore = shore[(x > 0) & (x < width) & (y > 0) & (y < height)]
    if not shore.size:
        return None
    point = complex(shore[int(chance.draw(form.seed, purpose) * shore.size)])
    box = Box.around(point.real - radius, point.imag - radius, point.real + radius, point.imag + radius)
    box = box.scaled(1 / CELL) & form.box.grown(8)
    across, down = positions(box)
    return box, np.sqrt(np.square(across - point.real) + np.square(down - point.imag)) / radius


def _drawn(form: Form, regions: list[Region]) -> tuple[Patch, Field]:
    corners = np.concatenate([region.outline.start for region in regions])
    nodes = NOWHERE
    if corners.size:
        x, y = corners.real.tolist(), corners.imag.tolist()
        around = Box.around(
            min(x) / CELL - 0.2, min(y) / CELL - 0.2, max(x) / CELL + 1.2, max(y) / CELL + 1.2
        )
        nodes = (around & form.box) or NOWHERE
    # A node stands in the middle of the pixels that it speaks for.
    box = Box(nodes.left * CELL - 1, nodes.top * CELL - 1, nodes.right * CELL - 1, nodes.bottom * CELL - 1)
    cover = _rasterised(regions, 1, box)
    return Patch(box, cover), Field(nodes, shrink(cover, CELL).astype(np.float32) / (FULL * CELL**2))


def _rasterised(regions: list[Region], scale: float, box: Box) -> Cover:
    # Closer in, the same outline goes on gaining detail.
    closer = max(0, math.ceil(math.log2(scale)))
    first, *others = [
        raster.cover(outline.subdivided(min(depth + closer, _DEEPEST)), scale, box, even_odd=even_odd)
        for outline, depth, even_odd in regions
    ]
    for other in others:
        np.maximum(first, other, out=first)
    return first


def _scattered(form: Form, target: Field) -> Points:
    """Points over a shape at the spatter's density."""
    assert form.spatter
    if not target.grid.any():
        return np.empty(0, np.complex128)
    weights = target.grid.ravel().cumsum(dtype=np.float64)
    count = math.ceil(weights[-1] * CELL**2 * form.spatter.density / 10_000)
    pick, dx, dy = chance.white(chance.stream(form.seed, "scatter"), 3 * count).reshape(3, count)
    # Every third speck flew with the one before it.
    follows = np.arange(count) % 3 == 2
    node = weights.searchsorted((pick[np.arange(count) - follows] + 1) / 2 * weights[-1])
    row, column = np.divmod(node, target.box.width)
    jitter = (dx + 1j * dy) * (1 + follows * (1 + 1.8 * form.spatter.size))
    points: Points = (column + target.box.left + 1j * (row + target.box.top)) * CELL + jitter
    return points


class View(NamedTuple):
    """The pixels that a canvas may ask about."""

    scale: float
    window: Box

    def add_cover(self, form: Form, box: Box, out: Cover) -> None:
        patch = footprints[form].at_1x if self.scale == 1 else _patches[form, self]
        paste(patch.cover, patch.box, out, box)

    def cover(self, forms: tuple[Form, ...], box: Box) -> Cover:
        out = np.zeros(box.shape, np.uint8)
        for form in forms:
            self.add_cover(form, box, out)
        return out


def _patch(key: tuple[Form, View]) -> Patch:
    form, (scale, window) = key
    footprint = footprints[form]
    box = (footprint.at_1x.box.scaled(scale) & window) or NOWHERE
    return Patch(box, _rasterised(footprint.regions, scale, box))


_patches = Memo(_patch, lambda patch: 500 + patch.cover.size, megabytes=48)
