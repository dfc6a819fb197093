"""What the hairs leave along a mark: streaks, a load that runs out, and skips over the paper's tooth."""

import math
from typing import NamedTuple

import numpy as np

from sable.geometry.box import Box
from sable.imaging.grid import Grid, blur
from sable.media.field import CELL, Field
from sable.media.watercolour.brushes import during
from sable.media.watercolour.edges import Track
from sable.media.watercolour.footprint import footprints
from sable.media.watercolour.form import Form
from sable.media.watercolour.stain import Front
from sable.media.watercolour.textures import texture

_SKIPS_BELOW = 0.17
"""Of water."""
_SPACING = 1.5
_MAX_SAMPLES = 400_000
_NARROW = 7
"""A stroke thinner than this shows no streaks."""


class Brushwork(NamedTuple):
    load: Grid | float
    """Pigment at each node, with 1 as usual."""
    skipping: Front | None


def brushwork(form: Form, box: Box) -> Brushwork:
    tracks, brush, gesture = footprints[form].tracks, form.brush, form.gesture
    dryness = brush.dryness + 0.5 * max(1 - form.water / _SKIPS_BELOW, 0) * (1 - brush.dryness)
    if not tracks:
        if not dryness or form.spatter:
            return Brushwork(1, None)
        hairs = texture("hairs", box, form.seed)
        return Brushwork(1, _skipping(form, box, dryness + 0.1 * texture("tide", box, form.seed), hairs))

    longest = max(float(track.spine.along[-1]) for track in tracks)
    may_skip = bool(dryness or gesture.speed or gesture.tilt or longest > _reach(form))
    if form.widest < _NARROW and not may_skip and longest < 120:
        return Brushwork(1, None)
    hairs, load, dry = _spread_over(box, form, tracks)
    load *= 1 + brush.streak * (1.3 - form.water) * hairs
    return Brushwork(load, _skipping(form, box, dry + dryness, hairs) if may_skip else None)


def _reach(form: Form) -> float:
    return form.brush.reach * (0.15 + 1.7 * form.water)


def _spread_over(box: Box, form: Form, tracks: list[Track]) -> Grid:
    """Three grids: the hairs' streaks, the load, and how dry the brush has run.

    They are worked out on a mesh that follows the stroke, and averaged into the nodes, so a stroke
    that crosses itself mingles there and does not double.
    """
    length = sum(float(track.spine.along[-1]) for track in tracks)
    half = form.widest / 2 + 2 * CELL
    spacing = max(_SPACING, math.sqrt(length * 2 * half / _MAX_SAMPLES))
    lanes = np.arange(-1, 1.001, 1 / math.ceil(half / spacing))[:, None]
    sums = np.zeros((4, box.height * box.width), np.float32)
    nodes, values = [], []
    for i, ((points, along), half_width) in enumerate(tracks):
        at = np.arange(-2 * spacing, along[-1] + 3 * spacing, spacing)
        ends = (
            [points[0] + _unit(points[0] - points[1]) * 9 * spacing],
            [points[-1] + _unit(points[-1] - points[-2]) * 9 * spacing],
        )
        line = (
            np.concatenate(([-9 * spacing], along, [along[-1] + 9 * spacing])),
            np.concatenate((ends[0], points, ends[1])),
        )
        middle = np.interp(at, *line)
        forward = np.interp(at + 4, *line) - np.interp(at - 4, *line)
        side = 1j * forward / (abs(forward) + 1e-9) * (np.interp(at, along, half_width) + 2 * CELL)
        mesh = (middle + side * lanes) / CELL - complex(box.left - 0.5, box.top - 0.5)
        column, row = (
            mesh.real.clip(0, box.width - 1).astype(np.intp),
            mesh.imag.clip(0, box.height - 1).astype(np.intp),
        )
        nodes.append((row * box.width + column).ravel())

        progress = (at / along[-1]).clip(0, 1)
        speed, tilt = (
            during(form.gesture.speed, at, along[-1], 0.3),
            during(form.gesture.tilt, at, along[-1], 0),
        )
        used = np.maximum(at, 0) / _reach(form)
        value = np.empty((3, *mesh.shape))
        value[0] = texture("hairs", Box(0, 0, at.size, lanes.size), form.seed + i)
        value[1] = (0.62 + 0.55 / (1 + 1.6 * used) + 0.2 * np.exp(-np.maximum(at, 0) / (2 * half))) * (
            1.18 - 0.6 * speed
        )
        spent = np.maximum(used - 1, 0)
        hurried = 0.9 * np.maximum(speed - 0.55, 0) + 0.5 * tilt * tilt
        value[2] = (
            0.5 * spent / (1 + spent)
            + hurried * (1.15 - form.water)
            + 0.3 * form.brush.dryness * (progress - 0.5)
        )
        values.append(value.reshape(3, -1))
    node = np.concatenate(nodes)
    for total, weights in zip(sums, [None, *np.concatenate(values, axis=1)], strict=True):
        total += np.bincount(node, weights, total.size)
    smooth = blur(sums.reshape(4, *box.shape), 0.35 * spacing / _SPACING)
    # Round ends reach past the mesh. They take the usual load.
    smooth[0] += 1e-3
    smooth[2] += 1.1e-3
    mean: Grid = smooth[1:] / smooth[0]
    return mean


def _unit(vector: complex) -> complex:
    return vector / (abs(vector) + 1e-9)


def _skipping(form: Form, box: Box, dryness: Grid, hairs: Grid) -> Front:
    """A dry brush touches only the paper above a certain height, which is higher where it is drier."""
    tooth, splay = form.ground.paper.tooth, form.brush.splay
    sharpness, bite = 2.2, 0.35 + 0.65 * tooth
    missed = (dryness - 0.5 + 0.12 * (0.7 - form.pressure)) * 5 - hairs * (
        0.85 * np.minimum(dryness * 5, 1) + 2.4 * splay
    )
    missed += 1.7 * splay - 3 * np.maximum(1 - dryness * 8, 0)
    level = missed * sharpness + 0.5
    return Front(Field(box, np.array([level, np.full_like(level, -1)])), -bite * sharpness)
