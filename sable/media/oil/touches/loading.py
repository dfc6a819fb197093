"""From a mark to its touches: how wide the tool runs along each line, and what it is loaded with."""

import cmath
import math

import numpy as np

from sable.document.mark import PENCIL, Mark
from sable.document.order import ORDER_GAP
from sable.document.painting import Painting
from sable.document.settings import MAX_LAYERS
from sable.geometry.box import Box
from sable.geometry.path import Points, flatten
from sable.geometry.rng import stream, wander
from sable.imaging.grid import Grid, ease
from sable.media.oil.laying.paint import packed
from sable.media.oil.materials.textures import GROUNDS
from sable.media.oil.materials.tubes import paint_of
from sable.media.oil.touches import shapes, strokes
from sable.media.oil.touches.handlings import action_of, brush_of, drying_s, film_of, style_of
from sable.media.oil.touches.shapes import Bounds
from sable.media.oil.touches.strokes import Line
from sable.media.oil.touches.touch import ROW, Touch, TouchParams, headings_of, pieces_of
from sable.media.stretch import Stretch
from sable.media.stroke_width import ON_ITS_SIDE, STEADY_HAND, during, pressed

MARK_BITS, LAYER_BITS = 16, 58
"""A touch's order packs its layer's index, its mark's order key and its own index into one number."""
_LAYER_MINUTES = 1 << 17
_GRAPHITE = "#55555c"
_CLEAN_BRUSH_TAKES = 0.235
_MOST_TUFTS = 22


def first_order(mark: Mark, layer: int) -> int:
    """A mark's first order. A stroke under the hand lies on top, or higher layers are relaid every frame."""
    return (MAX_LAYERS if isinstance(mark, Stretch) else layer) << LAYER_BITS | mark.order << MARK_BITS


def bounds_of(mark: Mark, painting: Painting) -> Bounds:
    def limits(ids: tuple[str, ...]) -> tuple[Mark, ...]:
        return tuple(each for each in painting.limits(ids) if not isinstance(each, Stretch))

    within = tuple((host, limits(host.within), limits(host.around)) for host in limits(mark.within))
    specks = 4 * mark.spatter.size if mark.spatter else 0
    beyond = 2 * shapes.overshoot(mark) + shapes.softness_of(mark) + specks
    sheet, margin = Box(0, 0, *painting.sheet.size), math.ceil(beyond) + 3
    box = shapes.box_of(mark).grown(margin) & sheet.grown(2 * margin)
    return Bounds(mark=mark, within=within, around=limits(mark.around), box=box, sheet=sheet)


def lines_of(bounds: Bounds) -> list[Line]:
    """The lines that a mark's tool follows, in order."""
    mark, style = bounds.mark, style_of(bounds.mark)
    if not bounds.box & bounds.sheet:
        return []
    if mark.spatter:
        return [strokes.rubbed(mark, bounds.box)]
    if style and shapes.floods(mark):
        rubs = style.rubbed_in and brush_of(mark).dryness < 0.3
        return [
            *[strokes.rubbed(mark, bounds.box)] * rubs,
            *strokes.filling(mark, style, shapes.covers[bounds]),
        ]
    return list(strokes.dragged(mark))


def touches(
    bounds: Bounds, layer: int, strength: float, paper: str, lines: list[Line], first: int
) -> list[Touch]:
    """The touches along some of a mark's lines, whose orders count from `first`.

    `layer` is the index of the mark's layer, and `strength` that layer's opacity.
    """
    params = _params(bounds, layer, strength, paper)
    made = (_touch(line, params, first + i, strength) for i, line in enumerate(lines))
    return [touch for touch in made if touch.pieces]


def _params(bounds: Bounds, layer: int, strength: float, paper: str) -> TouchParams:
    mark = bounds.mark
    action, brush, style = action_of(mark), brush_of(mark), style_of(mark)
    dragged = brush.drag * (0.02 + 0.2 * mark.pressure**2) * (0.3 if style and style.soft else 1)
    wiped = min(1 - (1 - mark.opacity) ** 3.2, 0.99)
    take = {
        "paint": 0 if mark.spatter or mark.handling == "glaze" else dragged,
        "blend": min(0.3 + mark.opacity, 0.995),
        "wipe": wiped if mark.lift or mark.brush in ("rag", "knife") else _CLEAN_BRUSH_TAKES,
        "scrape": mark.opacity,
    }[action]
    soft = max(brush.soft, style.soft if style else 0, 0.6 * (action == "blend"))
    if mark.loses_edges and not mark.fill:
        soft = max(soft, min(2 * shapes.softness_of(mark) / shapes.width_of(mark), 1))
    now = 1 + layer * _LAYER_MINUTES + mark.layer_time / 60 % (_LAYER_MINUTES - 99)
    return TouchParams(
        action=action,
        brush=brush,
        bounds=bounds,
        limited=shapes.is_limited(bounds),
        soft=soft,
        take=take * strength,
        seals=mark.handling == "glaze",
        marble=0.06 + 0.9 * style.variety if style else 0.11,
        sinks=0.008 + 0.07 * mark.pressure**2 * min(brush.drag, 1),
        now=now,
        # A glaze knows its own paint by `until`, so that is offset enough for float32 to tell two apart.
        until=now + drying_s(mark) / 60 - (mark.handling == "glaze") * (mark.order // ORDER_GAP % 8) / 3,
        priming=packed(GROUNDS[paper].colour),
    )


def _touch(line: Line, params: TouchParams, order: int, strength: float) -> Touch:
    mark, brush, style = params.bounds.mark, params.brush, style_of(params.bounds.mark)
    seed, gesture = stream(mark.seed + order % (1 << MARK_BITS), "touch"), mark.gesture or STEADY_HAND
    width = line.width if line.tint or line.rubbed else pressed(line.width, mark.pressure)
    # The tool reaches past its path, by less where the stroke only turns a corner.
    overhang = width * (0.5 * brush.cap + 0.06)
    ends = [overhang * (1 - 0.75 * brush.taper * (not more)) for more in (line.after, line.left)]
    ends = [0.5, 0.5] if line.rubbed else ends
    if not (line.tint or line.rubbed):  # No hand is a ruler.
        shake = min(0.5 + width / 30, 1.6) * (1 + 4 * mark.ragged)
        stray = wander(seed, "hand", (line.after + line.along) / 45) * shake
        line = line._replace(points=line.points + 1j * headings_of(line.points) * stray)
    headings = headings_of(line.points)
    first, last = line.points[0] - headings[0] * ends[0], line.points[-1] + headings[-1] * ends[1]
    points = np.concatenate(([first], line.points, [last]))
    along = np.concatenate(([0], line.along + ends[0], [line.along[-1] + sum(ends)]))
    headings = np.concatenate((headings[:1], headings, headings[-1:]))
    length = line.after + float(line.along[-1]) + line.left
    come = (along + (line.after - ends[0])).clip(0, length)

    film, twist = film_of(mark) * strength, None
    if line.rubbed:
        half, supply = np.full(along.size, width / 2), np.full(along.size, 9.0)
    else:
        pressure = during(gesture.pressure, come, length, mark.pressure)
        speed = during(gesture.speed, come, length, 0.3)
        tilt, swell = during(gesture.tilt, come, length, 0), wander(seed, "swell", come / (10 + 1.2 * width))
        even = width / 2 * (1 + ON_ITS_SIDE * tilt) * (1.06 - 0.2 * speed)
        half = (swell * (0.07 + 0.25 * mark.ragged) + 1) * even
        if gesture.pressure:
            half = half * pressed(1, pressure) / pressed(1, mark.pressure)
        if taper := brush.taper * min(1, length / (2.2 * width)):
            landing = np.maximum(1 - come / min(0.3 * length, 6 + width), 0)
            leaving = np.maximum(1 - (length - come) / min(0.6 * length, 24 + 2.4 * width), 0)
            half = half * (1 - taper * (0.6 * landing**2 + leaving**2))
        if gesture.roll:
            roll = np.asarray(during(gesture.roll, come, length, 0))
            half, twist = half * (1 - 0.8 * brush.flat * np.sin(roll * np.pi / 2) ** 2), roll * width * 0.6
        half = np.maximum(half, 0.35)
        # A small or stiff load runs out sooner, and a hurried or sidelong brush skates over the weave.
        reach = brush.reach * (0.3 + mark.opacity) * (0.35 + 1.2 * mark.water) * (0.7 + width / 80)
        spent = come / (reach * (1.5 if line.tint else 1)) * (params.action == "paint")
        stiff, loose = 2.6 * max(0.17 - mark.water, 0), 0.2 * mark.ragged * (not mark.fill)
        dry = brush.dryness + (style.dryness if style else 0) + stiff + loose
        hurried, sidelong = 0.55 * np.maximum(speed - 0.45, 0), 0.4 * tilt * tilt
        dryness = dry + spent / (1.1 + spent) * 0.9 + hurried + sidelong + 0.3 * (0.6 - pressure)
        dryness += 0.3 * np.maximum(1 - (length - come) / (0.25 * length + 1), 0) ** 2 * min(length / 70, 1)
        dryness = dryness * (params.action == "paint")
        supply = (0.5 - np.minimum(dryness, 0.85)) * 6.5 + 0.35 * swell
        film *= 1 + 1.6 * style.variety * line.tint[4] if style and line.tint else 1

    rows = math.ceil(along[-1] / ROW) + 1
    at_rows = np.interp(np.arange(rows) * ROW, along, points) if mark.grade or mark.charge else None
    return Touch(
        order=order,
        params=params,
        seed=seed,
        points=points,
        headings=headings,
        along=along,
        half=half,
        supply=supply,
        ends=(ends[0], ends[1]),
        rubbed=line.rubbed,
        goes_on=bool(line.left),
        after=line.after,
        paint=_paint(mark, line, at_rows),
        film=film,
        soft=0 if line.rubbed else params.soft * width / 2,
        streaky=0.1 if line.rubbed else 0.35 + (seed >> 20 & 255) / 250,
        overshoot=line.overshoot,
        breadth=width / 2,
        twist=twist,
        tufts=min(max(round(width / 2.4), 1), _MOST_TUFTS) * (2 if params.action == "blend" else 1),
        rows=rows,
        pieces=pieces_of(points, headings, along, half, params.bounds.box & params.bounds.sheet),
    )


def _paint(mark: Mark, line: Line, at: Points | None) -> Grid:
    """A touch's paint in each row. Strokes of a fill all differ, and keep much of their first colour."""
    paint, style = paint_of(_GRAPHITE if mark.brush == PENCIL else mark.pigment)[:, None], style_of(mark)
    if at is not None:
        at = (at + at[at.size // 2]) / 2 if line.tint else at
        left, top, right, bottom = flatten(mark.path).bounds
        slip = 0.05 * line.tint[0] if line.tint else 0
        if grade := mark.grade:
            heading = cmath.rect(1, -math.radians(grade.angle))
            span = abs(heading.real) * (right - left) + abs(heading.imag) * (bottom - top) + 1e-3
            middle = complex(left + right, top + bottom) / 2
            down = (((at - middle) * heading).real / span + 0.5 + slip).clip(0, 1)
            paint = _between(paint, paint_of(grade.pigment)[:, None], down) if grade.pigment else paint
            paint = paint * (1 - grade.fading * down) ** 4
        for drop in mark.charge:
            away = abs(at - complex(drop.x, drop.y)) / (drop.spread * max(right - left, bottom - top, 8))
            share = drop.strength * ease(away + 3 * slip, 1.25, 0.1)
            paint = _between(paint, paint_of(drop.pigment)[:, None], share)
    if style and line.tint:
        value, *hue = (style.variety * (1 + mark.ragged) * each for each in line.tint[:4])
        paint = paint * np.exp([[3.0 * value + 0.7 * each] for each in hue] + [[0]])
    if (
        style and style.clear
    ):  # Pigment that is sunk in oil scatters little, so a glaze does not veil the darks.
        paint = paint * (1 - style.clear) * [[1], [1], [1], [0.15]]
    return paint.astype(np.float32)[..., None]


def _between(one: Grid, other: Grid, share: Grid) -> Grid:
    """Mix two paints in steps that look even. In even parts, the darker would take over at once."""
    return np.square(np.sqrt(one) * (1 - share) + np.sqrt(other) * share)
