"""The brushes, and how wide each one runs along a stroke."""

from typing import NamedTuple

import numpy as np

from sable.document.mark import PENCIL
from sable.document.settings import Gesture
from sable.geometry.rng import Numbers
from sable.media.stroke_width import ON_ITS_SIDE, during, pressed


class Brush(NamedTuple):
    width: float
    taper: float
    """How nearly a stroke's ends come to a point."""
    cap: float
    """The shape of a stroke's ends: 1 is round, 0 square."""
    reach: float
    """How far the brush travels, at middling water, before it starts to run dry."""
    streak: float
    """How much the hairs show in wet paint."""
    dryness: float = 0
    """How much the brush skips even when loaded."""
    splay: float = 0
    """How far the hairs part into separate lines."""
    strands: bool = False
    """Whether the brush leaves only fine, pointed hairs, each a stroke of its own."""


BRUSHES = {
    "round": Brush(26, taper=0.93, cap=1, reach=1400, streak=0.12),
    "flat": Brush(46, taper=0.08, cap=0.12, reach=900, streak=0.16),
    "liner": Brush(7, taper=0.9, cap=1, reach=2200, streak=0.04),
    "mop": Brush(92, taper=0.45, cap=0.9, reach=3200, streak=0.06),
    "dry": Brush(34, taper=0.45, cap=0.4, reach=300, streak=0.2, dryness=0.42),
    "fan": Brush(60, taper=0.25, cap=0.35, reach=450, streak=0.2, dryness=0.12, splay=1),
    "rake": Brush(40, taper=0.4, cap=1, reach=1e9, streak=0, strands=True),
    PENCIL: Brush(1.6, taper=0.3, cap=1, reach=1e9, streak=0, dryness=0.3),
}

_TAPER = (0, 0.2, 0.45, 0.72, 1)
_HAIR = 0.3
"""The least half-width, below which a line would break up between scanlines."""


def half_widths(
    brush: Brush, width: float, pressure: float, gesture: Gesture, along: Numbers, ends: tuple[bool, bool]
) -> Numbers:
    """Half the stroke's width at each distance `along` it. It lands quickly and leaves slowly.

    `ends` is whether the brush lands at the start of `along`, and whether it leaves at the end.
    """
    length = float(along[-1])
    full = (
        pressed(width, during(gesture.pressure, along, length, pressure))
        * (1 + ON_ITS_SIDE * during(gesture.tilt, along, length, 0))
        * (1 - 0.3 * during(gesture.speed, along, length, 0))
    )
    # A touch that hardly moves has no time to taper: it is a dab.
    taper = brush.taper * min(1, length / (2.2 * pressed(width, pressure)))
    landing, leaving = min(0.36 * length, 10 + 1.3 * width), min(0.62 * length, 30 + 2.6 * width)
    # A hand that gives its own pressure can land and leave with the belly of the brush.
    first, last = (gesture.pressure[0], gesture.pressure[-1]) if gesture.pressure else (0, 0)
    first, last = first if ends[0] else 1, last if ends[1] else 1
    places = [landing * t for t in _TAPER] + [length - leaving * t for t in reversed(_TAPER)]
    halves = [(1 - 0.88 * taper * (1 - first) * (1 - t) ** 2) / 2 for t in _TAPER]
    halves += [(1 - taper * (1 - last) * (1 - t) ** 2) / 2 for t in reversed(_TAPER)]
    return np.maximum(np.interp(along, places, halves) * full, _HAIR)
