"""What a mark leaves once it has dried, described at the nodes and so the same at every scale."""

from __future__ import annotations

from collections import Counter
from collections.abc import Sequence
from typing import Any, Literal, NamedTuple

from msgspec import Struct
from numpy.typing import NDArray

from sable.geometry.box import NOWHERE, Box
from sable.imaging.grid import Grid
from sable.media.field import Field
from sable.media.watercolour.interaction.wet_context import Rework
from sable.media.watercolour.materials.papers import STEP
from sable.media.watercolour.materials.pigments import Ink
from sable.media.watercolour.outline.stencil import Stencil, WetShape


class Front(NamedTuple):
    """A crisp line inside a wash, which the paper makes ragged: a bloom's edge, or a dry brush's.

    `field` is a stack of two. The first is the level: the far side of the line is below 0 and the
    near side above 1, once `bite` times the paper's height is added. The second is the share of
    pigment gained, or if negative lost, on the near side.
    """

    field: Field
    bite: float
    cause: Literal["backrun", "flood"] | None = None
    """For a bloom: whether the water was the mark's own or another's."""

    def factor(self, cells: Box, cell_px: int, height: NDArray[Any]) -> Grid:
        """What the pigment is multiplied by at each pixel of some cells, given the paper's height there."""
        level, gain = self.field.pixels(cells, cell_px)
        level += (self.bite * STEP) * height
        gain *= level.clip(0, 1, out=level)
        gain += 1
        return gain


class Stain(Struct, frozen=True):
    inks: list[Ink]
    amounts: list[Field]
    """How much of each ink, with 1 as its load, carried a little past the water's edge."""
    pool: frozenset[WetShape]
    """The water that the stain dried in, whose edge is its edge. Empty if its pigment reached no edge."""
    stencil: Stencil | None
    lost: Field | None
    """Where the pool's edge is lost, from 0 to 1."""
    fronts: list[Front]
    rim: float
    grain: float
    loose: Sequence[Field] = ()
    """The ink that a blend has loosened, which no edge or front holds back."""
    scratches: tuple[Rework, ...] = ()
    scratches_blended: int = 0
    """How many of the scratches came before a blend, and are already in `loose`."""
    summed_scratches: tuple[Rework, ...] = ()
    """The rest of the scratches and scuffs, which act as one."""

    @property
    def box(self) -> Box:
        """The cells in which the stain may leave pigment."""
        nodes = self.amounts[0].box
        return Box(nodes.left, nodes.top, nodes.right - 1, nodes.bottom - 1)

    def nbytes(self) -> int:
        return 1500 + sum(field.grid.nbytes for field in self._fields())

    def differs(self, other: Stain) -> Box:
        """The cells outside which the two leave the same pixels."""
        if self._constants() != other._constants():
            return self.box | other.box
        box = NOWHERE
        # Scratches keep their order, so one that is in both is worked alike in both.
        scratched = Counter(self.scratches)
        scratched.subtract(other.scratches)
        changed = [
            *(each for each, n in scratched.items() if n),
            *{*self.summed_scratches} ^ {*other.summed_scratches},
        ]
        for shape in (*(self.pool ^ other.pool), *(scratch.shape for scratch in changed)):
            box |= shape.water.box.grown(2)
        for mine, theirs in zip(self._fields(), other._fields(), strict=True):
            box |= mine.differs(theirs)
        return box

    def _constants(self) -> tuple[object, ...]:
        has = bool(self.pool), bool(self.lost), bool(self.loose)
        bites = [front.bite for front in self.fronts]
        return self.box, self.inks, self.stencil, self.rim, self.grain, self.scratches_blended, has, bites

    def _fields(self) -> list[Field]:
        lost = [self.lost] if self.lost else []
        return [*self.amounts, *self.loose, *lost, *[front.field for front in self.fronts]]
