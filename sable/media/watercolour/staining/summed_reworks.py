"""The lifts, blends and scratches past those that a mark is worked through one by one.

They are summed, and the sum acts once. Otherwise n washes under n blends would cost n squared.
"""

import math
from collections.abc import Sequence
from functools import lru_cache, partial
from typing import NamedTuple

import numpy as np

from sable.geometry.box import NOWHERE, Box
from sable.geometry.raster import FULL
from sable.imaging.grid import Grid
from sable.media.field import CELL
from sable.media.running_sum import RunningSum, Term
from sable.media.watercolour.interaction.wet_context import FARTHEST_LOST_EDGE, Rework, reach
from sable.media.watercolour.materials.papers import surface
from sable.media.watercolour.materials.pigments import Ink
from sable.media.watercolour.outline.footprint import Viewport
from sable.media.watercolour.outline.footprint_key import Ground
from sable.media.watercolour.staining.blending import loosened
from sable.media.watercolour.staining.lifting import looseness, scrubbed, scuffed

CRISP = "scratch", "scuff"
"""The kinds that are summed at the pixels. The rest are soft, and are summed at the nodes."""
_ONE = 1024
"""The sums count in steps of one over this."""
_ALL_BUT = 1e-3
"""A share is held this far short of 1, so that its logarithm can be added."""
_VARIANCE_UNIT = FARTHEST_LOST_EDGE**2 / 32
"""Large enough that the sum has room for a whole sheet's worth of the widest blends on one spot."""


class Summed(NamedTuple):
    """At some nodes. Shares multiply, so most of these are sums of -log(1 - share)."""

    lifted: Grid
    lifted_cubed: Grid
    """What a lift takes depends on the ink, so its strengths and their cubes are summed instead."""
    cleared: Grid
    loosened: Grid
    variance: Grid

    def kept(self, ink: Ink, ground: Ground) -> Grid:
        """The share of an ink that stays. x + 2.3 x^3 is within 15% of -log(1 - x), up to x = 0.97."""
        loose = looseness(ink, ground, 0)
        return np.exp(-(loose * self.lifted + 2.3 * loose**3 * self.lifted_cubed + self.cleared))

    def blend(self) -> tuple[Grid, int]:
        """The share of the paint that the blends loosen, and the spread of one blend that does their work."""
        share = 1 - np.exp(-self.loosened)
        spread = math.sqrt(_VARIANCE_UNIT * float(self.variance.sum()) / (float(share.sum()) + 1e-6))
        return share, min(math.ceil(spread), FARTHEST_LOST_EDGE)


def summed(reworks: Sequence[Rework], box: Box, ground: Ground) -> Summed:
    return Summed(*_at_nodes(ground).over(reworks, box).astype(np.float32) / _ONE)


def unscratched(scratches: Sequence[Rework], box: Box, view: Viewport) -> Grid:
    """The share of the paint that the scratches leave at each pixel."""
    (total,) = scratch_sum(view).over(scratches, box)
    return np.exp(total.astype(np.float32) / -_ONE)


@lru_cache(maxsize=2)
def _at_nodes(ground: Ground) -> RunningSum[Rework]:
    return RunningSum(ground.nodes, len(Summed._fields), partial(_node_term, ground))


@lru_cache(maxsize=3)
def scratch_sum(view: Viewport) -> RunningSum[Rework]:
    cell_px = round(view.scale * CELL)

    def term(blade: Rework) -> Term:
        if blade.how == "scratch":
            patch = blade.shape.patch(view, view.window)
            return patch.box, _whole(_log(np.arange(FULL + 1) / FULL * blade.strength))[patch.cover]
        ground, front = blade.shape.form.ground, scuffed(blade)
        if not (
            front and (cells := front.field.box.grown(1) & view.window.scaled(1 / cell_px) & ground.nodes)
        ):
            return NOWHERE, np.zeros((0, 0), np.int32)
        box = cells.times(cell_px)
        return box, _whole(
            _log(1 - front.factor(cells, cell_px, surface(ground.paper, view.scale, box).height))
        )

    return RunningSum(view.window, 1, term)


def _node_term(ground: Ground, rework: Rework) -> Term:
    box = (rework.shape.water.box.grown(reach(rework.spread) + 18) & ground.nodes) or NOWHERE
    term = Summed(*(values := np.zeros((len(Summed._fields), *box.shape), np.float32)))
    if rework.how == "blend" and min(box.shape) > 1:
        share = loosened(rework, box)
        term.loosened[:], term.variance[:] = _log(share), share * (rework.spread**2 / _VARIANCE_UNIT)
    elif rework.how in ("lift", "clear") and (found := scrubbed(rework, box)):
        share = (found.over(box) * rework.strength).clip(0, 1)
        if rework.how == "lift":
            term.lifted[:], term.lifted_cubed[:] = share, share * share * share
        else:
            term.cleared[:] = _log(share)
    return box, _whole(values)


def _log(share: Grid) -> Grid:
    return -np.log(np.maximum(1 - share, _ALL_BUT))


def _whole(values: Grid) -> np.ndarray:
    return (values * _ONE + 0.5).astype(np.int32)
