"""Where a mark may leave paint: its own region, and what `within`, `around` and a soft edge allow."""

import cmath
import math
from typing import NamedTuple

import numpy as np

from sable.document.mark import Mark
from sable.document.settings import Record
from sable.geometry import raster, rng
from sable.geometry.box import Box
from sable.geometry.outline import Outline
from sable.geometry.path import Points, flatten
from sable.geometry.ribbon import ribbon, spine
from sable.imaging.grid import Grid, blur, ease
from sable.media.field import CELL, Field
from sable.media.memo import Memo
from sable.media.oil.touches.handlings import brush_of
from sable.media.pausing import Steps, completed
from sable.media.stroke_width import widest

_SPECK = np.exp(2j * np.pi * np.arange(11) / 10)


def floods(mark: Mark) -> bool:
    return mark.fill and not flatten(mark.path).encloses_nothing


def width_of(mark: Mark) -> float:
    """The width of the stroke that drags along the mark's path."""
    return 4 if mark.fill else mark.width or brush_of(mark).width


def rings(mark: Mark) -> list[Points]:
    lines = flatten(mark.path).lines
    if floods(mark):
        return [line.points for line in lines]
    half = widest(width_of(mark), mark.pressure, mark.gesture) / 2
    spines = [spine(line, 6).points for line in lines]
    return [ribbon(each, np.full((2, each.size), half), 0, brush_of(mark).cap, 0).start for each in spines]


def box_of(mark: Mark) -> Box:
    half = 0 if floods(mark) else widest(width_of(mark), mark.pressure, mark.gesture) * 0.75
    return flatten(mark.path).box.grown(math.ceil(half) + 1)


def _cover(mark: Mark, scale: float, box: Box) -> Grid:
    edges = Outline.through(rings(mark))
    holes = floods(mark) and len(flatten(mark.path).lines) > 1
    return raster.cover(edges.subdivided(0), scale, box, even_odd=holes) / np.float32(raster.FULL)


_Host = tuple[Mark, tuple[Mark, ...], tuple[Mark, ...]]


class Bounds(Record, frozen=True):
    mark: Mark
    within: tuple[_Host, ...]
    """Each with the marks that it is itself within and around. Limits are followed only this one step."""
    around: tuple[Mark, ...]
    box: Box
    """All that the mark's paint might reach, up to a margin past the sheet."""
    sheet: Box


def is_limited(bounds: Bounds) -> bool:
    """Whether a mark has any Limits."""
    return bool(bounds.within or bounds.around or bounds.mark.spatter or floods(bounds.mark))


def preparing(bounds: Bounds) -> Steps[None]:
    """Bring a mark's cover and limits into their caches."""
    if is_limited(bounds) and bounds.box & bounds.sheet:
        if bounds not in covers:
            covers.keep(bounds, (yield from _at_nodes(bounds)))
        if bounds not in limits:
            limits.keep(bounds, (yield from _limits(bounds)))


def _at_nodes(bounds: Bounds) -> Steps[Field]:
    box = bounds.box.scaled(1 / CELL)
    stencils = yield from _stencils(bounds, 1 / CELL, box)
    return Field(box, np.minimum.reduce([_cover(bounds.mark, 1 / CELL, box), *stencils]))


covers = Memo[Bounds, Field](
    lambda bounds: completed(_at_nodes(bounds)), lambda field: 400 + field.grid.nbytes, megabytes=12
)
"""How much of each node's cell a mark covers, by its Bounds."""


def _stencils(bounds: Bounds, scale: float, box: Box) -> Steps[list[Grid]]:
    """Where `within` and `around` allow paint, or nothing if they allow it everywhere."""

    def allowed(within: tuple[_Host, ...], around: tuple[Mark, ...]) -> Steps[Grid]:
        free = np.full(box.shape, not within, np.float32)
        for host, inside, outside in within:
            if box_of(host).meets(bounds.box.grown(CELL)):
                cover = _cover(host, scale, box)
                yield
                if inside or outside:
                    own = yield from allowed(tuple((each, (), ()) for each in inside), outside)
                    cover = np.minimum(cover, own)
                np.maximum(free, cover, out=free)
        for each in around:
            if box_of(each).meets(bounds.box):
                np.minimum(free, 1 - _cover(each, scale, box), out=free)
                yield
        return free

    return [(yield from allowed(bounds.within, bounds.around))] if bounds.within or bounds.around else []


class Limits(NamedTuple):
    """Where a mark's paint may go, at one sample to the sheet unit."""

    depth: Field | None
    """Near the edge, about how far each point is inside the mark's region. It is below 0 outside."""
    allowed: Field | None
    """How much paint stencils and a soft edge allow, from 0 to 1."""


def overshoot(mark: Mark) -> float:
    """How far the strokes of a fill may end from its edge."""
    left, top, right, bottom = flatten(mark.path).bounds
    return min(0.5 + min(right - left, bottom - top) / 70, 2.2) * (1 + 6 * mark.ragged)


def softness_of(mark: Mark) -> float:
    melts = mark.fill and (mark.blend or mark.handling in ("blend", "scumble"))
    return mark.softness or 24 * (melts or mark.soft_toward is not None)


def _limits(bounds: Bounds) -> Steps[Limits]:
    mark, box = bounds.mark, bounds.box
    depth, allowed = None, list[Grid]()
    if mark.spatter:
        depth = (_specks(mark, box) - 0.5) * 1.4
    elif floods(mark):
        cover, sigma = _cover(mark, 1, box), 1.2 * overshoot(mark)
        yield
        # Blurring would lose a thin limb, so it keeps its own cover.
        unblurred = np.where(cover > 0, cover * 1.5 - 0.6, -99)
        depth = np.maximum((blur(cover, sigma) - 0.5) * (3.2 * sigma), unblurred)
        depth += 99 * np.sign(depth) * (abs(depth) > 1.55 * sigma)
        if softness := softness_of(mark):
            yield
            melted = blur(cover, softness / 2.6)
            yield
            lost = _facing(melted, mark.soft_toward) if mark.soft_toward is not None else np.float32(1)
            depth = np.maximum(depth, lost * 40 - 20)
            allowed.append(1 - lost * (1 - ease(melted, 0.03, 0.97)))
    allowed += yield from _stencils(bounds, 1, box)
    return Limits(
        None if depth is None else Field(box, depth.astype(np.float32)),
        Field(box, np.minimum.reduce(allowed).astype(np.float32)) if allowed else None,
    )


limits = Memo[Bounds, Limits](
    lambda bounds: completed(_limits(bounds)),
    lambda found: 400 + sum(each.grid.nbytes for each in found if each),
    megabytes=24,
)


def _facing(melted: Grid, degrees: float) -> Grid:
    dy, dx = np.gradient(np.pad(melted, 1, "edge"))
    toward = cmath.rect(1, math.radians(degrees))
    return ease(-(dx * toward.real + dy * toward.imag) / (np.hypot(dx, dy) + 1e-7), 0.1, 0.8)[1:-1, 1:-1]


def _specks(mark: Mark, box: Box) -> Grid:
    assert mark.spatter
    rows, columns = (_cover(mark, 1, box) > 0.4).nonzero()
    if not (count := math.ceil(rows.size * mark.spatter.density / 10_000)):
        return np.zeros(box.shape, np.float32)
    pick, size, turn = rng.white(rng.stream(mark.seed, "specks"), 3 * count).reshape(3, count, 1)
    at = ((pick + 1) / 2 * rows.size).astype(int)
    radius = np.maximum(mark.spatter.size / 2 * np.exp(0.6 * size + 0.45 * size**3), 0.55)
    drops = (_SPECK.real * (1 + size**4) + 1j * _SPECK.imag) * radius * np.exp(1j * (mark.seed + turn / 2))
    centres = columns[at] + box.left + 1j * (rows[at] + box.top)
    return raster.cover(centres + drops, 1, box) / np.float32(raster.FULL)


def sampled(field: Field, scale: float, box: Box) -> Grid:
    """A field of Limits, interpolated at a box of pixels that lies within it."""
    if scale == 1:
        return field.grid[box.inside(field.box)]

    def between(first: int, last: int, start: int, count: int) -> tuple[np.ndarray, np.ndarray, Grid]:
        whole, part = np.divmod(((np.arange(first, last) + 0.5) / scale - 0.5 - start).clip(0, count - 1), 1)
        before = whole.astype(np.intp)
        return before, np.minimum(before + 1, count - 1), part.astype(np.float32)

    left, right, across = between(box.left, box.right, field.box.left, field.box.width)
    upper, lower, down = between(box.top, box.bottom, field.box.top, field.box.height)
    part = field.grid[upper[0] : lower[-1] + 1]
    wide = part[:, left] * (1 - across) + part[:, right] * across
    return wide[upper - upper[0]] * (1 - down[:, None]) + wide[lower - upper[0]] * down[:, None]
