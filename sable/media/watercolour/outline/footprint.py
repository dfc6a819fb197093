"""Where a mark's water lies: at the nodes for its flow, and at every pixel for its edge."""

import math
from functools import reduce
from typing import NamedTuple

import numpy as np
from msgspec import Struct

from sable.geometry import raster, rng
from sable.geometry.box import NOWHERE, Box
from sable.geometry.path import Points, flatten
from sable.geometry.raster import FULL, Cover
from sable.imaging.grid import Grid, shrink
from sable.media.field import CELL, positions
from sable.media.memo import Memo
from sable.media.pausing import Steps, completed, listed, resumable
from sable.media.watercolour.outline import edges
from sable.media.watercolour.outline.coverage import Patch, WaterCover
from sable.media.watercolour.outline.edges import Track, WetRegion
from sable.media.watercolour.outline.footprint_key import Form

_DEEPEST = 6
_MOST_EDGES = 500_000
"""An outline that would have more edges than this is subdivided less."""
_EDGES_AT_ONCE = 1500


class Footprint(Struct, frozen=True):
    regions: list[WetRegion]
    tracks: list[Track]
    """Where the brush went. It is empty for a fill."""
    water: WaterCover
    area: float
    thickness: float
    """Twice the mark's area over its perimeter: a stroke's width, a disc's radius."""

    @property
    def is_intricate(self) -> bool:
        """Whether drawing its edge takes more than a step."""
        return self.regions[0].outline.start.size > _EDGES_AT_ONCE

    def nbytes(self) -> int:
        return 2500 + self.water.cover.size + sum(64 * region.outline.start.size for region in self.regions)


def _footprint(form: Form) -> Steps[Footprint]:
    tracks, flat = list[Track](), flatten(form.path)
    if form.fill and not flat.encloses_nothing:
        regions, perimeter = [edges.flooded(form)], flat.length
    else:
        tracks = yield from listed(edges.tracks(form))
        length = sum(track.spine.along[-1] for track in tracks) if form.brush.strands else flat.length
        ribbons = yield from listed(edges.ribbons(form, tracks))
        regions, perimeter = [edges.dragged(form, ribbons)], 2 * length + 2.5 * form.widest
    if form.running:
        regions.append(edges.runs(form, regions[0].outline))
    if form.spatter:
        centres = _scattered(form, (yield from _drawn(form, regions))[1])
        regions, tracks = [edges.specks(form, centres)], []
        perimeter = 2 * form.spatter.size * centres.size + 1
    patch, water = yield from _drawn(form, regions)
    _at_1x.keep(form, patch)
    area = int(water.cover.sum()) / FULL
    # The outline's area includes the part beyond the sheet, but counts holes as if they were filled.
    whole = area if regions[0].even_odd else max(area, abs(regions[0].outline.area))
    return Footprint(regions, tracks, water, area, 2 * whole / perimeter)


footprints = Memo[Form, Footprint](
    lambda form: resumable(form, _footprint(form)), Footprint.nbytes, megabytes=24
)


def random_shore_spot(form: Form, purpose: str, radius: float) -> tuple[Box, Grid] | None:
    """The nodes round a random point of a mark's edge, and their distances from it with `radius` as 1."""
    shore = footprints[form].regions[0].outline.start
    x, y, (width, height) = shore.real, shore.imag, form.ground.size
    shore = shore[(x > 0) & (x < width) & (y > 0) & (y < height)]
    if not shore.size:
        return None
    point = complex(shore[int(rng.draw(form.seed, purpose) * shore.size)])
    box = Box.around(point.real - radius, point.imag - radius, point.real + radius, point.imag + radius)
    box = box.scaled(1 / CELL) & form.box.grown(8)
    across, down = positions(box)
    return box, np.sqrt(np.square(across - point.real) + np.square(down - point.imag)) / radius


def _drawn(form: Form, regions: list[WetRegion]) -> Steps[tuple[Patch, WaterCover]]:
    corners = np.concatenate([region.outline.start for region in regions])
    nodes = NOWHERE
    if corners.size:
        x, y = corners.real.tolist(), corners.imag.tolist()
        bounds = min(x) / CELL - 0.2, min(y) / CELL - 0.2, max(x) / CELL + 1.2, max(y) / CELL + 1.2
        nodes = (Box.around(*bounds) & form.box) or NOWHERE
    cover = yield from _rasterised(regions, 1, box := _pixels_of(nodes))
    return Patch(box, cover), WaterCover(nodes, shrink(cover, CELL))


def _pixels_of(nodes: Box) -> Box:
    """The pixels of some nodes at scale 1. Each node stands in the middle of its pixels."""
    return Box(nodes.left * CELL - 1, nodes.top * CELL - 1, nodes.right * CELL - 1, nodes.bottom * CELL - 1)


def _rasterised(regions: list[WetRegion], scale: float, box: Box) -> Steps[Cover]:
    covers = []
    for outline, depth, even_odd in regions:
        # Closer in, the same outline goes on gaining detail.
        wanted = min(depth + max(0, math.ceil(math.log2(scale))), _DEEPEST)
        affordable = (_MOST_EDGES // (outline.start.size + 1)).bit_length() - 1
        crossings = raster.Crossings(scale, box)
        for part in outline.parts(_EDGES_AT_ONCE):
            crossings.add(part.subdivided(max(0, min(wanted, affordable))))
            yield
        covers.append(crossings.cover(even_odd=even_odd))
    return reduce(np.maximum, covers)


def _scattered(form: Form, target: WaterCover) -> Points:
    """Points over a shape at the spatter's density."""
    assert form.spatter
    if not target.cover.any():
        return np.empty(0, np.complex128)
    weights = target.cover.ravel().cumsum(dtype=np.float64)
    count = math.ceil(weights[-1] / FULL * form.spatter.density / 10_000)
    pick, dx, dy = rng.white(rng.stream(form.seed, "scatter"), 3 * count).reshape(3, count)
    # Every third speck flew with the one before it.
    follows = np.arange(count) % 3 == 2
    node = weights.searchsorted((pick[np.arange(count) - follows] + 1) / 2 * weights[-1])
    row, column = np.divmod(node, target.box.width)
    jitter = (dx + 1j * dy) * (1 + follows * (1 + 1.8 * form.spatter.size))
    return (column + target.box.left + 1j * (row + target.box.top)) * CELL + jitter


class Viewport(NamedTuple):
    """The pixels that a canvas may ask about."""

    scale: float
    window: Box

    def patch(self, form: Form) -> Patch:
        return _at_1x[form] if self.scale == 1 else _patches[form, self]


def _patch(key: tuple[Form, Viewport]) -> Patch:
    form, (scale, window) = key
    footprint = footprints[form]
    box = (_pixels_of(footprint.water.box).scaled(scale) & window) or NOWHERE
    return Patch(box, resumable(key, _rasterised(footprint.regions, scale, box)))


def _bytes(patch: Patch) -> int:
    return 500 + patch.cover.size


_patches = Memo(_patch, _bytes, megabytes=20)
# Patches at scale 1 have their own cache, because finding a mark's water draws them anyway.
_at_1x = Memo[Form, Patch](
    lambda form: completed(_drawn(form, footprints[form].regions))[0], _bytes, megabytes=10
)
