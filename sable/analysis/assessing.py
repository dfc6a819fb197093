"""Measuring a picture as a teacher would: its values, edges, focus, mud and bare paper."""

from collections.abc import Iterable
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from sable.analysis.framed_picture import FramedPicture
from sable.analysis.passages import Passage, passages
from sable.analysis.views import BANDS, bands, nodes_in
from sable.document.mark import Mark
from sable.geometry.box import Box
from sable.imaging.colour import lab
from sable.imaging.grid import Grid, shrink, smooth
from sable.media.field import CELL, Field

_Covers = Iterable[tuple[Mark, Field]]
_BLOCK = 2
"""Nodes to a side of the squares in which most things are measured."""
_EDGE = 0.7
"""Change of L*a*b* across a block, once blurred, from which there is an edge."""
_CRISP, _GRAIN = 1.6, 0.8
"""Unblurred, a hard edge is _CRISP times as steep, plus _GRAIN for the grain. A soft edge is not."""
_BORDER = 10
"""Blocks along the sheet's edge, where a margin of paper is no rival to the subject."""
_RIVALS_ABOVE, _RIVALS_BEYOND = 0.8, 260
_MUD_CHROMA, _MUD_VALUES, _MUD_PIGMENTS = 8, (27, 60), 3
_PAPER_VALUE = 4
"""A colour within this distance of the paper's, in L*a*b*, reads as paper."""


class Spot(NamedTuple):
    at: complex
    value: float


class Spread(NamedTuple):
    """How much of the sheet has some quality, and where most of it is."""

    share: float
    passages: list[Passage]


class Assessment(NamedTuple):
    bands: dict[str, Spread]
    darkest: Spot
    lightest: Spot
    hard_share: float | None
    """The share of all edges that are hard, or None if there are no edges."""
    hard_at: complex | None
    soft_at: complex | None
    focus: list[complex]
    """Where contrast is strongest, and then any rivals."""
    mud: Spread
    paper: Spread


def assess(framed: FramedPicture, covers: _Covers, paper: NDArray[np.uint8]) -> Assessment:
    """`framed` is the whole sheet at a pixel to the node, and `paper` is the bare paper's colour."""
    frame, colours = framed.frame, lab(framed.picture)
    blocks = shrink(colours, _BLOCK) / _BLOCK**2
    value, a, b = even = smooth(blocks, 0.8)

    def spread(flags: NDArray[np.bool_]) -> Spread:
        return Spread(float(flags.mean()), passages(flags, frame, most=2))

    blurred = smooth(blocks, 1.6)
    steep, gentle = _slope(blocks), _slope(blurred)
    # Only the crest of a slope is counted, so that an edge counts by its length and not by its width.
    edge = (gentle > _EDGE) & (gentle >= 0.93 * _highest_near(gentle))
    hard = edge & (_highest_near(steep) > _CRISP * gentle + _GRAIN)
    soft = edge & ~hard
    # The eye goes where something stands out from its surroundings, and has sharp edges.
    standing_out = np.square(blurred - smooth(blocks, 32)).T.dot((1, 0.35, 0.35)).T.astype(np.float32)
    pull = np.zeros_like(value)
    inner = slice(_BORDER, -_BORDER)
    pull[inner, inner] = (standing_out * np.sqrt(smooth(steep * hard, 3)))[inner, inner]
    band, dull = bands(value), (a * a + b * b < _MUD_CHROMA**2) & (value > _MUD_VALUES[0])
    overworked = _pigments(covers, nodes_in(frame))[::_BLOCK, ::_BLOCK] >= _MUD_PIGMENTS
    return Assessment(
        bands={name: spread(band == i) for i, name in enumerate(BANDS)},
        darkest=Spot(_point(int(value.argmin()), value), float(value.min())),
        lightest=Spot(_point(int(blocks[0].argmax()), value), float(blocks[0].max())),
        hard_share=float(hard.sum() / edge.sum()) if edge.any() else None,
        hard_at=_thickest(hard * steep),
        soft_at=_thickest(soft * gentle),
        focus=_peaks(smooth(pull, 11)) if pull.any() else [],
        mud=spread(dull & overworked & (value < _MUD_VALUES[1])),
        paper=spread(np.square(even - lab(paper[None])[..., None]).sum(axis=0) < _PAPER_VALUE**2),
    )


def _slope(colours: Grid) -> Grid:
    """How fast L*a*b* changes at each block. Hue counts for less than value in making an edge."""
    dy, dx = np.gradient(colours, axis=(1, 2))
    squared = np.square(dx) + np.square(dy)
    return np.sqrt(squared[0] + 0.2 * (squared[1] + squared[2]))


def _highest_near(grid: Grid) -> Grid:
    for _ in range(2):
        grid, source = grid.copy(), grid
        np.maximum(grid[1:], source[:-1], out=grid[1:])
        np.maximum(grid[:-1], source[1:], out=grid[:-1])
        grid = grid.T
    return grid


def _thickest(edges: Grid) -> complex | None:
    """A point on one of the edges, where there are most of them."""
    return _point(int((smooth(edges, 6) * (edges > 0)).argmax()), edges) if edges.any() else None


def _pigments(covers: _Covers, nodes: Box) -> NDArray[np.uint8]:
    """How many different pigments lie at each node."""
    bits, seen = np.zeros(nodes.shape, np.uint32), dict[str, int]()
    for mark, cover in covers:
        if mark.colours:
            bit = seen.setdefault(mark.pigment, 1 << len(seen) % 32)
            bits[cover.box.inside(nodes)] |= (cover.grid > 0.5) * np.uint32(bit)
    return np.bitwise_count(bits)


def _peaks(pull: Grid) -> list[complex]:
    rows, columns = np.ogrid[: pull.shape[0], : pull.shape[1]]
    peaks, least = list[complex](), _RIVALS_ABOVE * pull.max()
    while len(peaks) < 3 and pull.max() >= least:
        peaks.append(peak := _point(int(pull.argmax()), pull))
        pull = pull * (abs((columns + 1j * rows) * (_BLOCK * CELL) - peak) > _RIVALS_BEYOND)
    return peaks


def _point(index: int, blocks: Grid) -> complex:
    row, column = divmod(index, blocks.shape[1])
    return complex(column + 0.5, row + 0.5) * (_BLOCK * CELL)
