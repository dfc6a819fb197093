"""Everything that a mark's paint depends on: itself, and what its water met.

It depends on other marks' shapes, water and times, never on their finished pixels. So marks can be
drawn in any order, and a change reaches no further than the marks whose context holds the changed one.
"""

import math
from typing import Literal

from sable.document.mark import Mark
from sable.document.settings import MOST_SOFTNESS, Record
from sable.media.field import CELL
from sable.media.watercolour.outline.footprint import footprints
from sable.media.watercolour.outline.stencil import WetShape

_FARTHEST_SPREAD = 26
"""How far a flooded brush's pigment travels in a fresh flood, as the sigma of a blur."""
_SETTLED = 0.85
"""Pigment that is already on the paper travels this share as far as new pigment does."""
_LEAST_SPREAD = 1.3
_ROOM_TO_BLOOM = 12
"""The least thickness for a bloom. A thinner mark dries all at once."""
FARTHEST_LOST_EDGE = 24


class WetOverlap(Record, frozen=True):
    """Another mark that was wet at the same time as this one."""

    shape: WetShape
    spread: float
    """How far this mark's pigment travels in the other's water."""
    bloom: float
    """How hard the other's water pushes this mark's pigment aside, from 0 to 1."""
    open: float
    """How open the earlier of the two marks still was when the later landed."""


def overlap_of(mine: WetShape, theirs: WetShape, *, came_later: bool, open_: float) -> WetOverlap:
    first, second = (mine.form, theirs.form) if came_later else (theirs.form, mine.form)
    room = footprints[first].thickness
    standing = first.water * open_
    # A thin line holds little water, however wet the brush.
    spread = _FARTHEST_SPREAD * standing * (0.2 + 0.8 * second.water) * (room + 2) / (room + 9)
    bloom = 0.0
    # Fresh water floods back into a wash that has begun to sink in, but not into one that still shines.
    if open_ < 0.8 and room > _ROOM_TO_BLOOM and (surplus := second.water - standing - 0.2) > 0:
        bloom = min(surplus / 0.25, 1) * min((0.8 - open_) / 0.2, open_ / 0.15, first.ground.paper.sizing, 1)
    if came_later:
        return WetOverlap(shape=theirs, spread=spread * _SETTLED + _LEAST_SPREAD, bloom=bloom, open=open_)
    carried = 0.45 * bloom * bloom_reach(mine, open_) if bloom else 0
    return WetOverlap(shape=theirs, spread=max(spread, carried) + _LEAST_SPREAD, bloom=0, open=open_)


def bloom_reach(source: WetShape, open_: float) -> float:
    """How far past the brush that opened it a bloom's front comes to rest."""
    form = source.form
    return (8 + 26 * form.water) * (0.45 + open_) * min(1, 0.2 + footprints[form].thickness / 18)


ReworkKind = Literal["lift", "scratch", "scuff", "clear", "blend"]
"""A scratch takes all paint, crisply. A scuff takes it from the tooth's tops. To clear is a soft scratch."""


class Rework(Record, frozen=True):
    """A later mark that acts on this one's paint."""

    how: ReworkKind
    shape: WetShape
    strength: float
    spread: float
    """How soft the rework is, as the sigma of a blur, or 0 for the usual softness of its kind."""
    soft_toward: float | None
    open: float = 0
    """How open the paint under a lift was."""


def rework(mark: Mark, shape: WetShape, layer_opacity: float) -> Rework:
    """What a mark does to dry paint."""
    strength = layer_opacity * (1 if mark.in_front else mark.opacity)
    spread = lost_edge_spread(mark, shape) if mark.loses_edges else 0.0
    how: ReworkKind
    if mark.blend:
        how = "blend"
        spread = spread or min(1.5 + 0.25 * footprints[shape.form].thickness, FARTHEST_LOST_EDGE)
    elif mark.lift and mark.water:
        how = "lift"
    else:
        how = "clear" if spread else "scuff" if shape.form.brush.dryness else "scratch"
    return Rework(how=how, shape=shape, strength=strength, spread=spread, soft_toward=mark.soft_toward)


class WetContext(Record, frozen=True):
    mark: Mark
    shape: WetShape
    wet: bool
    strength: float
    """The opacity of the mark's layer."""
    pool: tuple[WetOverlap, ...]
    """The marks whose water joined this mark's."""
    beyond: tuple[WetShape, ...]
    """Other washes within reach, into which this mark's pigment can pass through the pool."""
    salt: tuple[WetOverlap, ...]
    reworks: tuple[Rework, ...]
    summed_reworks: tuple[Rework, ...]
    """Those that come after `reworks`, and act as one."""


def lost_edge_spread(mark: Mark, shape: WetShape) -> float:
    form = shape.form
    if mark.softness:
        return FARTHEST_LOST_EDGE * mark.softness / MOST_SOFTNESS
    return min((4 + 0.17 * footprints[form].thickness) * (0.6 + 0.6 * form.water), FARTHEST_LOST_EDGE)


def soaked(shape: WetShape) -> float:
    """How far unsized paper draws the water out of its shape. A barely wet brush stays crisp even there."""
    return shape.form.ground.paper.soak * max(shape.form.water - 0.3, 0) / 0.7


def farthest_spread(mark: Mark, shape: WetShape, pool: tuple[WetOverlap, ...]) -> float:
    spreads = [soaked(shape), *[overlap.spread for overlap in pool]]
    return max([*spreads, lost_edge_spread(mark, shape)] if mark.loses_edges else spreads)


def reach(spread: float) -> int:
    """The cells past its own water in which a mark may leave pigment."""
    return 1 + math.ceil(2.5 * spread / CELL)


FARTHEST_REACH = reach(_FARTHEST_SPREAD + _LEAST_SPREAD)
