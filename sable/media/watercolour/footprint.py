"""Where a mark's water lies: at the nodes for its flow, and at every pixel for its edge."""

from __future__ import annotations

import math
from typing import NamedTuple

import numpy as np
from cachetools import LRUCache, cached

from sable.document.settings import Record
from sable.geometry import chance, raster
from sable.geometry.box import NOWHERE, Box
from sable.geometry.path import Points, flatten
from sable.geometry.raster import FULL, Cover
from sable.imaging.grid import Grid, shrink
from sable.media.field import CELL, Field
from sable.media.watercolour import edges
from sable.media.watercolour.edges import Region, Track
from sable.media.watercolour.form import Form

MEGABYTE = 1 << 20


class Patch(NamedTuple):
    box: Box
    """In pixels."""
    cover: Cover


class Footprint(NamedTuple):
    regions: list[Region]
    tracks: list[Track]
    """Empty for a fill."""
    at_1x: Patch
    water: Field
    """The share of the cell around each node that is wet."""
    area: float
    thickness: float
    """Twice its area over its perimeter: a stroke's width, a disc's radius."""


def _footprint_bytes(footprint: Footprint) -> int:
    return 2000 + 2 * footprint.at_1x.cover.size + sum(44 * r.outline.start.size for r in footprint.regions)


@cached(LRUCache(64 * MEGABYTE, _footprint_bytes), key=lambda form: form)
def footprint(form: Form) -> Footprint:
    tracks = []
    if form.fill and not edges.encloses_nothing(flatten(form.path)):
        regions = [edges.flooded(form)]
    else:
        tracks = edges.tracks(form)
        regions = [edges.dragged(form, tracks)]
    if form.running:
        regions.append(edges.runs(form, regions[0].outline))
    if form.spatter:
        regions, tracks = [edges.specks(form, _scattered(form, _drawn(form, regions)[1]))], []
    patch, water = _drawn(form, regions)
    area = float(water.grid.sum()) * CELL**2
    outline = regions[0].outline
    perimeter = float(abs(outline.end - outline.start).sum())
    whole_area = area if regions[0].even_odd else max(area, abs(outline.area))
    return Footprint(regions, tracks, patch, water, area, 2 * whole_area / max(perimeter, 1))


def _drawn(form: Form, regions: list[Region]) -> tuple[Patch, Field]:
    points = np.concatenate([region.outline.start for region in regions])
    nodes = NOWHERE
    if points.size:
        x, y = points.real, points.imag
        nodes = Box.around(x.min() / CELL, y.min() / CELL, x.max() / CELL + 1, y.max() / CELL + 1) & form.box
    nodes = nodes or NOWHERE
    # A node stands in the middle of the pixels that it speaks for.
    box = Box(*(side * CELL - CELL // 2 for side in nodes))
    cover = _rasterised(regions, 1, box)
    return Patch(box, cover), Field(nodes, shrink(cover * np.float32(1 / FULL), CELL))


def _rasterised(regions: list[Region], scale: float, box: Box) -> Cover:
    # Closer in, the same outline goes on gaining detail.
    depth = max(0, math.ceil(math.log2(scale)) - 1)
    first, *others = (
        raster.cover(r.outline.subdivided(depth), scale, box, even_odd=r.even_odd) for r in regions
    )
    for other in others:
        np.maximum(first, other, out=first)
    return first


def _scattered(form: Form, target: Field) -> Points:
    """Points over a shape at the spatter's density, thicker in some places than in others."""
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
    jitter = (dx + 1j * dy) * (1 + follows * (1 + 1.2 * form.spatter.size))
    points: Points = (column + target.box.left + 1j * (row + target.box.top)) * CELL + jitter
    return points


@cached(LRUCache(48 * MEGABYTE, lambda patch: 500 + patch.cover.size), key=lambda *key: key)
def _patch(form: Form, scale: float, window: Box) -> Patch:
    print_ = footprint(form)
    box = (print_.at_1x.box.scaled(scale) & window) or NOWHERE
    return Patch(box, _rasterised(print_.regions, scale, box))


class View(NamedTuple):
    """The pixels that a canvas may ask about."""

    scale: float
    window: Box

    def add_cover(self, form: Form, box: Box, out: Cover) -> None:
        patch = footprint(form).at_1x if self.scale == 1 else _patch(form, *self)
        if shared := patch.box & box:
            part = out[shared.inside(box)]
            np.maximum(part, patch.cover[shared.inside(patch.box)], out=part)

    def cover(self, forms: tuple[Form, ...], box: Box) -> Cover:
        out = np.zeros(box.shape, np.uint8)
        for form in forms:
            self.add_cover(form, box, out)
        return out


def water_of(forms: tuple[Form, ...], box: Box) -> Grid:
    out = np.zeros(box.shape, np.float32)
    for form in forms:
        footprint(form).water.raise_onto(out, box)
    return out


class Stencil(Record):
    """Where a mark's paint is allowed: in any of `within`, if there are any, and in none of `outside`."""

    within: tuple[Form, ...] = ()
    outside: tuple[Form, ...] = ()

    def __bool__(self) -> bool:
        return bool(self.within or self.outside)

    def at_nodes(self, box: Box) -> Grid:
        free = 1 - water_of(self.outside, box)
        return np.minimum(free, water_of(self.within, box)) if self.within else free

    def at_pixels(self, view: View, box: Box) -> Cover:
        free = FULL - view.cover(self.outside, box)
        return np.minimum(free, view.cover(self.within, box)) if self.within else free


class Shape(Record):
    """A form, less what its stencil keeps dry."""

    form: Form
    stencil: Stencil

    @property
    def water(self) -> Field:
        water = footprint(self.form).water
        return _stencilled(self) if self.stencil else water

    def add_cover(self, view: View, box: Box, out: Cover) -> None:
        if self.stencil:
            allowed = np.minimum(view.cover((self.form,), box), self.stencil.at_pixels(view, box))
            np.maximum(out, allowed, out=out)
        else:
            view.add_cover(self.form, box, out)


@cached(LRUCache(16 * MEGABYTE, lambda field: 500 + field.grid.nbytes), key=lambda shape: shape)
def _stencilled(shape: Shape) -> Field:
    box, grid = footprint(shape.form).water
    return Field(box, np.minimum(grid, shape.stencil.at_nodes(box)))
