"""What the hairs leave along a mark: streaks, a load that runs out, and skips over the paper's tooth."""

import math
from typing import NamedTuple

import numpy as np

from sable.document.mark import PENCIL
from sable.geometry.box import Box
from sable.geometry.path import Points, flatten
from sable.geometry.rng import Numbers, draw, wander
from sable.imaging.grid import Grid, blur, ramp
from sable.media.field import CELL, Field
from sable.media.pausing import Steps, resumable
from sable.media.stroke_width import during
from sable.media.watercolour.materials.brushes import BRUSHES
from sable.media.watercolour.outline.edges import Track
from sable.media.watercolour.outline.footprint import footprints, random_shore_spot
from sable.media.watercolour.outline.footprint_key import Form
from sable.media.watercolour.staining.stain import Front
from sable.media.watercolour.staining.textures import texture

_SKIPS_BELOW = 0.17
"""A brush with less water than this skips."""
_DRIEST = 0.66
"""The limit of dryness, so that even the driest brush leaves a sparkle of paint."""
_STARVES_BELOW = 0.6
"""With less water than this, an edge breaks on the tooth here and there."""
_BREAKS_ABOVE = 2000
"""The area of the smallest wash that takes more than one touch of the brush."""
_EXACT_UP_TO = 0.3
"""With no more water than this a wash's edge stays whole: a painter lays such a shape with care."""
_PARTS_ABOVE = 10
"""A stroke narrower than this has too few hairs to fray."""
_SPACING = 1.5
_MAX_SAMPLES = 400_000
_SHOWS_HAIRS = 700
"""The area of the smallest stroke in which streaks can be seen."""


class Brushwork(NamedTuple):
    load: Grid | float
    """Pigment at each node, with 1 as usual."""
    skipping: Front | None


def brushwork(form: Form, box: Box) -> Brushwork:
    footprint, brush, gesture = footprints[form], form.brush, form.gesture
    dryness = brush.dryness + 0.45 * max(1 - (form.water / _SKIPS_BELOW) ** 3, 0) * (1 - brush.dryness) ** 3
    starved = form.ground.paper.tooth * max(_STARVES_BELOW - form.water, 0) * (footprint.thickness > 9)
    starved += 0.3 * form.ragged * (footprint.thickness > 9)
    if not footprint.tracks:
        if form.spatter:
            return Brushwork(1, None)
        if dryness:
            # The paint thins out towards the edge, or a passage of sparkle would have ruled sides.
            inland = blur(footprint.water.over(box), 0.4 + min(footprint.thickness / 12, 5))
            patchy = dryness * (2.4 - 1.4 * ramp(inland, 0.5, 1)) + 0.1 * texture("tide", box, form.seed)
            return Brushwork(1, _skipping(form, box, patchy, texture("hairs", box, form.seed)))
        if form.ragged and footprint.area > _BREAKS_ABOVE:
            return Brushwork(1, _broken_edge(form, box))
        breaks = starved and footprint.area > _BREAKS_ABOVE and form.water > _EXACT_UP_TO
        return Brushwork(1, _broken_stretch(form, starved) if breaks else None)

    runs_out = form.after + flatten(form.path).length > _reach(form)
    may_skip = bool(dryness or starved or gesture.speed or gesture.tilt or runs_out)
    if brush.strands or (footprint.area < _SHOWS_HAIRS and not dryness):
        return Brushwork(1, None)
    hairs, load, dry = resumable((form, box), _spread_over(box, form, footprint.tracks, starved, dryness))
    load *= 1 + brush.streak * (1.3 - form.water) * hairs
    skipping = _skipping(form, box, np.minimum(dry + dryness, _DRIEST), hairs) if may_skip else None
    return Brushwork(load, skipping)


def _broken_stretch(form: Form, starved: float) -> Front | None:
    """A stretch of a wash's edge that the brush reached with its last paint."""
    footprint = footprints[form]
    if not (found := random_shore_spot(form, "starved", min(0.9 * footprint.thickness + 25, 90))):
        return None
    box, away = found
    inland = blur(footprint.water.over(box.grown(6)), min(footprint.thickness / 12, 2.2))[6:-6, 6:-6]
    # Half a node's surroundings are wet along a side, and fewer at a corner, which is to be kept.
    along_a_side = np.minimum(1 - inland, 4 * inland - 1.5).clip(0, 1)
    dryness = along_a_side * ramp(away, 1, 0.3) * min(1 + 3 * starved, 1.4)
    return _skipping(form, box, dryness, texture("hairs", box, form.seed))


def _broken_edge(form: Form, box: Box) -> Front:
    """A ragged wash's front: the brush skips along about half of its edge, leaving slivers of paper."""
    footprint = footprints[form]
    inland = blur(footprint.water.over(box), 0.5 + min(footprint.thickness / 10, 5))
    hurried = ramp(texture("puddle", box, form.seed + 6), -0.3, 0.9)
    dryness = hurried * (ramp(inland, 1, 0.55) * 0.85 + 0.05) * math.sqrt(form.ragged)
    return _skipping(form, box, dryness, texture("hairs", box, form.seed))


def _reach(form: Form) -> float:
    return form.brush.reach * (0.2 + 1.6 * form.water)


def _spread_over(box: Box, form: Form, tracks: list[Track], starved: float, dryness: float) -> Steps[Grid]:
    """Three grids: the hairs' streaks, the load, and how dry the brush has run.

    They are worked out on a mesh that follows the stroke, and averaged into the nodes, so a stroke
    that crosses itself mingles there and does not double.
    """
    half = form.widest / 2 + 2 * CELL
    mesh_area = 2 * half * sum(float(track.spine.along[-1]) + 2 * half for track in tracks)
    spacing = max(_SPACING, math.sqrt(mesh_area / _MAX_SAMPLES))
    lanes = np.arange(-1, 1.001, 1 / math.ceil(half / spacing))[:, None]
    nodes, values = [], []
    for i, track in enumerate(tracks):
        length = float(track.spine.along[-1])
        at = np.arange(-track.half_width[0] - spacing, length + track.half_width[-1] + 2 * spacing, spacing)
        mesh = _mesh(track, at, lanes) / CELL - complex(box.left - 0.5, box.top - 0.5)
        column = mesh.real.clip(0, box.width - 1).astype(np.intp)
        nodes.append((mesh.imag.clip(0, box.height - 1).astype(np.intp) * box.width + column).ravel())
        value = np.empty((3, *mesh.shape))
        value[0] = texture("hairs", Box(0, 0, at.size, lanes.size), form.seed + i)
        value[0] -= value[0].mean(axis=0)  # Otherwise a narrow brush might draw only starved hairs.
        value[1], value[2] = _load_and_dryness(form, at.clip(0, length), length)
        # The outer hairs starve first, now on one side and now on the other.
        side = wander(form.seed + i, "starved", np.maximum(at, 0) / (30 + form.widest))
        value[2] += np.maximum(lanes * side, 0) ** 2 * (9 * starved * (0.35 + at / length)).clip(0, 1.6)
        value[2] += lanes**2 * (1.3 * dryness * (form.widest > _PARTS_ABOVE))  # A dry brush has no outline.
        values.append(value.reshape(3, -1))
        if i:
            yield

    node, size = np.concatenate(nodes), box.height * box.width
    sums = np.array([np.bincount(node, w, size) for w in (None, *np.concatenate(values, axis=1))], np.float32)
    smooth = blur(sums.reshape(4, *box.shape), 0.35 * spacing / _SPACING)
    smooth[::2] += 1e-3  # Nodes that the mesh missed take the usual load,
    smooth[3] += 1e-3 * sums[3].sum() / sums[0].sum()  # and are as dry as the rest.
    return smooth[1:] / smooth[0]


def _mesh(track: Track, at: Numbers, lanes: Numbers) -> Points:
    """A point for each lane across the stroke and each distance along it, carried on past its ends."""
    (points, along), half_width = track
    on = at.clip(0, along[-1])
    forward = np.interp(on + 4, along, points) - np.interp(on - 4, along, points)
    forward /= abs(forward) + 1e-9
    across = 1j * forward * (np.interp(on, along, half_width) + 2 * CELL)
    return np.interp(on, along, points) + forward * (at - on) + across * lanes


def _load_and_dryness(form: Form, at: Numbers, length: float) -> tuple[Numbers, Numbers]:
    speed, tilt = during(form.gesture.speed, at, length, 0.3), during(form.gesture.tilt, at, length, 0)
    used, spot = (form.after + at) / _reach(form), form.widest + 6
    # A full brush lands heavily. Where a wet one lifts it leaves a drop, of pigment or mostly of water.
    landing = 0.25 * np.exp(-(form.after + at) / spot)
    drop = form.water * (1.3 * draw(form.seed, "drop") - 0.4) * np.exp((at - length) / (1.2 * spot))
    load = (0.5 + 0.55 / (1 + 2 * used) + landing + drop * (not form.goes_on)) * (1.18 - 0.6 * speed)
    spent = np.maximum(used - 1, 0)
    hurried = (0.9 * np.maximum(speed - 0.55, 0) + 0.5 * tilt * tilt) * (1.15 - form.water)
    return load, 0.55 * spent / (1 + spent) + hurried + 0.35 * form.brush.dryness * (at / length - 0.6)


def _skipping(form: Form, box: Box, dryness: Grid, hairs: Grid) -> Front:
    """A dry brush's front: it touches only the paper above a height, which rises with dryness."""
    splay, bite = form.brush.splay, 0.35 + 0.55 * form.ground.paper.tooth
    # The height to be cleared, in deviations of the paper's own.
    missed = 5 * (dryness - 0.5 + 0.12 * (0.7 - form.pressure)) - 3 * np.maximum(1 - 8 * dryness, 0)
    missed += 1.7 * splay - hairs * (4.2 * form.brush.streak * np.minimum(5 * dryness, 1) + 2.4 * splay + 0.3)
    # Paint touches or does not. Graphite shades off, and leaves some dust even in the valleys.
    sharpness, lost = (0.45, 0.8) if form.brush == BRUSHES[PENCIL] else (1.7, 1)
    level = missed * sharpness + 0.5
    return Front(Field(box, np.array([level, np.full_like(level, -lost)])), -bite * sharpness)
