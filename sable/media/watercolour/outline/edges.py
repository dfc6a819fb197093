"""The outline of a mark's water: its path as a brush would lay it, with the accidents of a wet edge."""

import cmath
import math
from collections.abc import Iterable, Iterator
from typing import NamedTuple

import numpy as np

from sable.geometry import rng
from sable.geometry.outline import Outline, split
from sable.geometry.path import Flat, Points, flatten
from sable.geometry.ribbon import Spine, ribbon, spine
from sable.geometry.rng import Numbers, wander
from sable.media.watercolour.materials.brushes import half_widths
from sable.media.watercolour.outline.footprint_key import FLECKS_BELOW, LONGEST_RUN, Form

_FILL_EDGE = 6
_BROAD = 40
_BOTH_SIDES = np.array([[0.0], [4999.5]])
_SPECK = np.exp(2j * np.pi * np.arange(8) / 8)
_SKIP = np.array([-1, -0.45 - 0.2j, 0.3 - 0.24j, 1, 0.35 + 0.16j, -0.4 + 0.2j])
_MOST_STRANDS = 300
_AREA_PER_SKIP = 26_000


class WetRegion(NamedTuple):
    outline: Outline
    depth: int
    """The number of splits after which the outline's edges are one or two units long."""
    even_odd: bool = False


class Track(NamedTuple):
    """Where the brush went, for one subpath of a stroke."""

    spine: Spine
    half_width: Numbers


def _roughness(form: Form) -> float:
    """How rough a mark's edge is. A drier one catches on the tooth, and no two marks share a fringe."""
    rough = (0.13 + 0.36 * form.ground.paper.tooth) * (1.2 - 0.7 * form.water + 0.5 * form.ragged)
    return rough * (0.6 + 0.7 * rng.draw(form.seed, "mood"))


def flooded(form: Form) -> WetRegion:
    """The shape that the path encloses. It keeps the path's corners and holes."""
    flat = flatten(form.path)
    left, top, right, bottom = flat.bounds
    extent = min(right - left, bottom - top)
    waver = (0.35 + 2.1 * form.water) * min(1, extent / 40)
    rings = []
    for i, line in enumerate(flat.lines):
        if line.points.size > 2:
            points = split(np.concatenate((line.points, line.points[:1])), _FILL_EDGE)
            steps, seed = points[1:] - points[:-1], form.seed + i
            along = (lengths := abs(steps)).cumsum()
            # The hand strays slowly. Within that, the brush's belly leaves lobes, in some stretches only.
            slow = wander(seed, "hand", along / 34)
            busy = (wander(seed, "busy", along / 55) + 0.45).clip(0.1, 1.2)
            lobes = wander(seed, "lobes", along / 8) * busy
            stray = waver * (slow + lobes)
            if form.ragged:  # Each pass of the brush overshoots or falls short, and ends abruptly.
                arm = 0.5 * wander(seed, "arm", along / 70)
                passes = np.tanh(2.5 * wander(seed, "passes", along / 26)) + arm
                stray += form.ragged * min(1, extent / 130) * (6 * passes + 5 * lobes)
            strayed = points[1:] + steps * (1j * stray / lengths)
            rings.append(Outline.ring(strayed, _roughness(form), rng.stream(seed, "edge")))
    outline = Outline.joined(rings)
    depth = round(math.log2(max(flat.length / outline.start.size / 1.3, 2)))
    if rings[1:]:
        return WetRegion(outline, depth, even_odd=True)
    return WetRegion(_with_skips(outline, form, flat), depth)


def _with_skips(outline: Outline, form: Form, flat: Flat) -> Outline:
    """Flecks of bare paper, where passes of the brush failed to meet."""
    area, (left, top, right, bottom) = outline.area, flat.bounds
    dryness = max(FLECKS_BELOW - form.water, 0)
    count = min(int(abs(area) / _AREA_PER_SKIP * form.ground.paper.tooth * 9 * dryness), 40)
    if not (count and form.flecked) or outline.start.size > 3000:
        return outline
    x, y, size, turn = rng.white(rng.stream(form.seed, "skips"), 4 * count).reshape(4, count)
    # They come in twos and threes, along one pass.
    x, y = x[np.arange(count) // 3] + 0.1 * x, y[np.arange(count) // 3] + 0.025 * y
    centres = (left + right + x * (right - left)) / 2 + 0.5j * (top + bottom + y * (bottom - top))
    spokes = (1.3 + 1.2 * (size + 1) ** 2) * np.exp(0.25j * turn - 0.2j)
    clearance = abs(outline.start - centres[:, None]).min(axis=1)
    inside = (outline.winding(centres) != 0) & (clearance > 16)
    flecks = centres[inside, None] + spokes[inside, None] * (_SKIP[::-1] if area > 0 else _SKIP)
    return Outline.joined([outline, Outline.ring(flecks, 0.3, form.seed)])


def tracks(form: Form) -> Iterator[Track]:
    lines = flatten(form.path).lines
    for i, line in enumerate(lines):
        middle = spine(line, 4 if form.width < _BROAD else 8)
        closed = line.closed and middle.along[-1] > form.width
        ends = not (closed or form.after), not (closed or form.goes_on)
        track = Track(
            middle, half_widths(form.brush, form.width, form.pressure, form.gesture, middle.along, ends)
        )
        if form.brush.strands and not form.fill:
            yield from _strands(form, track, form.seed + i, _MOST_STRANDS // len(lines) + 1)
        else:
            yield track


def _strands(form: Form, track: Track, seed: int, most: int) -> Iterator[Track]:
    """Hairs that lie along a stroke in loose locks, each starting and ending where it will."""
    (points, along), half_width = track
    length, weight = float(along[-1]), 0.35 + 1.1 * form.water
    usual = min(0.7 * length, 30 + 2.5 * form.widest)
    count = min(math.ceil(form.widest / 4.5 * length / (usual + 1e-9)), most)
    for lane, veer, place, size, thick in rng.white(rng.stream(seed, "strands"), 5 * count).reshape(-1, 5):
        own = usual * (0.9 + 0.45 * size)
        t = np.linspace(0, 1, 4 + int(own / 9))
        at = (length - own) * (place + 1) / 2 + own * t
        forward = np.interp(at + 3, along, points) - np.interp(at - 3, along, points)
        across = 1j * forward / (abs(forward) + 1e-9) * np.interp(at, along, half_width)
        line = np.interp(at, along, points) + across * (0.75 * lane + 0.3 * veer * t * t)
        swell = weight * math.exp(0.55 * thick) * np.sin(np.pi * t**0.7)
        yield Track(Spine(line, own * t), swell + 0.12)


def dragged(form: Form, its_ribbons: list[Outline]) -> WetRegion:
    """The band that the brush wets. Where it crosses itself it is still one shape."""
    return WetRegion(Outline.joined(its_ribbons), 1 + (form.widest > 8) + (form.width >= _BROAD))


def ribbons(form: Form, along_tracks: Iterable[Track]) -> Iterator[Outline]:
    swell = min(0.2, (1.6 + 4.4 * form.water**2) / form.widest) + 0.35 * form.ragged
    roughness = _roughness(form) * (0.15 if form.brush.strands else min(0.25 + form.widest / 12, 0.95))
    for i, ((points, along), half_width) in enumerate(along_tracks):
        strays = wander(form.seed + i, "swell", along / (7 + 0.5 * form.widest) + _BOTH_SIDES)
        sides = half_width * (1 + swell * strays)
        yield ribbon(points, sides, roughness, form.brush.cap, rng.stream(form.seed + i, "edge"))


def specks(form: Form, centres: Points) -> WetRegion:
    """Drops flicked from the brush: many small, a few large, each a little drawn out by its flight."""
    assert form.spatter
    size, stretch, turn = rng.white(rng.stream(form.seed, "specks"), 3 * centres.size).reshape(3, -1, 1)
    radius = np.maximum(form.spatter.size / 2 * np.exp(0.6 * size + 0.45 * size**3), 0.35)
    flight = np.exp(1j * (6.3 * rng.draw(form.seed, "flick") + 0.5 * turn))
    rings = centres[:, None] + radius * flight * (_SPECK.real * (1 + 0.6 * stretch**4) + 1j * _SPECK.imag)
    depth = max(1, round(math.log2(form.spatter.size)) - 1)
    return WetRegion(Outline.ring(rings, 0.3, form.seed), depth)


def runs(form: Form, body: Outline) -> WetRegion:
    """Dribbles from the lowest points of a wash on a steep board, each ending in a drop."""
    assert form.board
    down = cmath.rect(1, math.radians(form.board.angle))
    edge = body.start / down
    first, span = edge.imag.min(), np.ptp(edge.imag)
    count = min(math.ceil(form.running * span / 60), 24)
    rings = []
    for i in range(count):
        seed = rng.stream(form.seed, f"run {i}")
        across = first + span * (i + 0.15 + 0.7 * rng.draw(seed, "place")) / count
        gap = abs(edge.imag - across)
        source = edge[np.where(gap <= gap.min() + 4, edge.real, -np.inf).argmax()]
        length = 16 + (LONGEST_RUN - 16) * form.running * rng.draw(seed, "length") ** 1.5
        along = np.arange(0, length, 3.0)
        veer = 2j * wander(seed, "veer", along / 28) * np.minimum(along / 20, 1)
        points = (source - 6 + along + veer) * down
        neck = 1.5 + 0.45 * wander(seed, "neck", along / 13) + 6 * np.exp(-along / 6)
        half_width = neck + 1.5 * np.exp((along - along[-1]) / 7)
        rings.append(ribbon(points, np.array([half_width] * 2), 0.2, 1, seed))
    return WetRegion(Outline.joined(rings), 2)
