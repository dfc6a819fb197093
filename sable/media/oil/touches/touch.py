"""One pass of a tool over the canvas, cut into pieces that are each nearly straight."""

import math
from itertools import pairwise

import numpy as np
from msgspec import Struct

from sable.geometry.box import Box
from sable.geometry.path import Points
from sable.geometry.rng import Numbers
from sable.imaging.grid import Grid
from sable.media.oil.materials.brushes import Brush
from sable.media.oil.touches.handlings import Action
from sable.media.oil.touches.shapes import Bounds

ROW = 3
"""Units between the places along a stroke at which each tuft's paint is known."""
_LONGEST_PIECE, _MOST_TURN = 84, 0.45


class TouchParams(Struct, frozen=True):
    """What all the touches of one mark have in common."""

    action: Action
    brush: Brush
    bounds: Bounds
    limited: bool
    """Whether the mark has any `shapes.Limits`."""
    soft: float
    take: float
    """The share of open paint that a touch takes up."""
    seals: bool
    """Whether all other paint counts as dry. It does for a glaze, which would dirty what it was to tint."""
    marble: float
    """How unevenly the colour was mixed."""
    sinks: float
    """How much the wet paint beneath a touch counts against the touch's own."""
    now: float
    until: float
    """When the mark lands and when it will be dry, in minutes on a clock with a span for each layer."""
    priming: int


class TouchPiece(Struct, frozen=True, gc=False):
    """The part of a touch between the normals at two of its points, whose indices are `first` and `last`."""

    box: Box
    first: int
    last: int


class Touch(Struct, frozen=True, eq=False):
    order: int
    params: TouchParams
    seed: int
    points: Points
    headings: Points
    along: Numbers
    half: Numbers
    supply: Numbers
    """The load at each point. Above 0 the hairs touch even the hollows of the weave; below, only the tops."""
    ends: tuple[float, float]
    """How far the touch's two ends reach past the path, where they are rounded or frayed."""
    rubbed: bool
    """Whether the touch is the one even coat that lies under the strokes of a fill."""
    goes_on: bool
    after: float
    """How far the tool had come by the touch's first point."""
    paint: Grid
    """The paint in each row, as 4 x rows x 1, or 4 x 1 x 1 if it is all one colour."""
    film: float
    soft: float
    """How far in from its edge the touch reaches its full strength."""
    streaky: float
    """How plainly the hairs show, with 1 as usual."""
    overshoot: float
    breadth: float
    """The touch's usual half-width."""
    twist: Numbers | None
    tufts: int
    rows: int
    pieces: list[TouchPiece]


def headings_of(points: Points) -> Points:
    steps = np.concatenate((points[1:], points[-1:])) - np.concatenate((points[:1], points[:-1]))
    return steps / (abs(steps) + 1e-12)


def pieces_of(
    points: Points, headings: Points, along: Numbers, half: Numbers, within: Box
) -> list[TouchPiece]:
    turned = np.add.accumulate(abs(headings[1:] - headings[:-1]))
    measure = (along[1:] / _LONGEST_PIECE + turned / _MOST_TURN).tolist()
    step, cuts = measure[-1] / math.ceil(measure[-1]) + 1e-9, [0]
    cuts += [i for i, (a, b) in enumerate(pairwise(measure), 1) if a // step != b // step]
    across = 1j * headings * (half * 1.08 + 1.5)
    sides = np.array([points - across, points + across])
    xs, ys, found = sides.real.tolist(), sides.imag.tolist(), []
    for first, last in pairwise([*cuts, len(measure)]):
        x, y = (each[0][first : last + 1] + each[1][first : last + 1] for each in (xs, ys))
        if box := Box.around(min(x), min(y), max(x), max(y)).grown(1) & within:
            found.append(TouchPiece(box, first, last))
    return found
