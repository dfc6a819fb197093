"""What a mark leaves once it has dried, described at the nodes and so the same at every scale."""

from __future__ import annotations

from typing import NamedTuple

from sable.geometry.box import NOWHERE, Box
from sable.media.field import Field
from sable.media.watercolour.footprint import Shape, Stencil
from sable.media.watercolour.pigments import Ink


class Front(NamedTuple):
    """A crisp line inside a wash, which the paper makes ragged: a bloom's edge, or a dry brush's.

    `field` is a stack of two. The first is the level: the far side of the line is below 0 and the
    near side above 1, once `bite` times the paper's height is added. The second is the share of
    pigment gained, or if negative lost, on the near side.
    """

    field: Field
    bite: float


class Stain(NamedTuple):
    inks: tuple[Ink, ...]
    amounts: Field
    """How much of each ink, with 1 as its load, carried a little past the water's edge. Then one more
    grid: how long the water stood there, with 1 as usual, which brings out both grain and rim.
    """
    pool: frozenset[Shape]
    """The water that it dried in, whose edge is its edge."""
    stencil: Stencil
    lost: Field | None
    """Where that edge is lost, from 0 to 1."""
    fronts: tuple[Front, ...]
    rim: float
    grain: float

    @property
    def nbytes(self) -> int:
        fields = [self.amounts, self.lost, *(front.field for front in self.fronts)]
        return 1500 + sum(field.grid.nbytes for field in fields if field)

    def differs(self, other: Stain) -> Box:
        """The cells outside which the two leave the same pixels."""
        whole = self.amounts.box | other.amounts.box
        if self._outline() != other._outline():
            return whole
        box = NOWHERE
        for shape in self.pool ^ other.pool:
            box |= shape.water.box.grown(2)
        for mine, theirs in zip(self._layers(), other._layers(), strict=True):
            box |= mine.differs(theirs)
        return box & whole

    def _outline(self) -> tuple[object, ...]:
        return self.inks, self.stencil, self.rim, self.grain, self.lost is None, [f.bite for f in self.fronts]

    def _layers(self) -> list[Field]:
        return [self.amounts, *([self.lost] if self.lost else []), *(front.field for front in self.fronts)]
