"""What happens, in numbers, when one mark's water meets another's."""

from __future__ import annotations

import math

from sable.document.mark import Mark
from sable.document.settings import Record
from sable.media.field import CELL
from sable.media.watercolour.footprint import Shape, footprint
from sable.media.watercolour.papers import Paper

_FARTHEST_SPREAD = 21
"""How far a flooded brush's pigment travels in a fresh flood, as the sigma of a blur."""
_SETTLED = 0.75
"""Pigment that is already on the paper travels this share as far as new pigment does."""


class Meeting(Record):
    """Another mark that shared a wet spell with this one."""

    shape: Shape
    spread: float
    """How far this mark's pigment travels in the other's water."""
    bloom: float
    """How hard the other's water pushes this mark's pigment aside, from 0 to 1."""
    open: float
    """How open the first of the two still was."""

    @classmethod
    def of(cls, water: float, other: Shape, came_later: bool, open_: float) -> Meeting:
        theirs, paper = other.form.water, other.form.ground.paper
        first, second = (water, theirs) if came_later else (theirs, water)
        standing = first * open_
        spread = _FARTHEST_SPREAD * standing * (0.2 + 0.8 * second) * (_SETTLED if came_later else 1)
        # Fresh water floods back into a wash that has begun to sink in, but not into one that still shines.
        surge = min(max((second - standing - 0.15) / 0.3, 0), 1) * min(max((0.85 - open_) / 0.2, 0), 1)
        bloom = surge * min(open_ / 0.15, 1) * min(paper.sizing, 1)
        if bloom and not came_later:
            spread = max(spread, 0.6 * bloom * bloom_reach(second, open_))
        return cls(shape=other, spread=spread + 1.2, bloom=bloom if came_later else 0, open=open_)

    @property
    def carries_far(self) -> bool:
        return self.spread > 5


def bloom_reach(water: float, open_: float) -> float:
    """How far past the brush that opened it a bloom's front comes to rest."""
    return (8 + 26 * water) * (0.45 + open_)


class Lift(Record):
    shape: Shape
    strength: float
    open: float
    """How open the paint under it was."""


def lost_edge_spread(mark: Mark, shape: Shape) -> float:
    return min(5 + 0.32 * footprint(shape.form).thickness, 26) * (0.6 + 0.6 * mark.water)


def reach(mark: Mark, pool: tuple[Meeting, ...], paper: Paper) -> int:
    """The cells past its own water in which a mark may leave pigment, or be affected."""
    spread = max([paper.soak, *(meeting.spread for meeting in pool)])
    if mark.soft_toward is not None:
        spread = max(spread, 31)
    return 3 + math.ceil(2.8 * spread / CELL)
