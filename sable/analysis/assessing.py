"""Measuring a picture as a teacher would: its values, edges, focus, mud and bare paper."""

import math
from collections.abc import Callable, Iterable
from functools import reduce
from operator import or_
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from sable.analysis.framed_picture import FramedPicture
from sable.analysis.passages import Passage, passages
from sable.analysis.views import BANDS, bands, nodes_in
from sable.document.mark import WATER, Mark
from sable.geometry.box import Box
from sable.imaging.colour import lab
from sable.imaging.grid import Grid, shrink, smooth
from sable.media.field import CELL, Field

_Covers = Iterable[tuple[Mark, Field]]
_Colours = Callable[[str], NDArray[np.uint8]]
_BLOCK = 2
"""Nodes to a side of the squares in which most things are measured."""
_SHAPES, _EDGE = 3, 0.25
"""The blur in blocks that leaves only shapes, and the change of L*a*b* in a block that is then an edge."""
_CRISP, _GRAIN = 1.6, 0.8
"""Unblurred, a hard edge is _CRISP times as steep, plus _GRAIN for the grain. A soft edge is not."""
_CLEAN = 0.65
"""A hard edge is one step. If more than the rest of this cancels out nearby, the edge is broken."""
_BORDER = 10
"""Blocks along the sheet's edge, where a margin of paper is no rival to the subject."""
_RIVALS_ABOVE, _RIVALS_BEYOND = 0.8, 260
_MUD_CHROMA, _MUD_VALUES, _MUD_PIGMENTS = 8, (27, 60), 3
_MUD_VARIETY = 2.5
"""A grey whose value and hue vary by more than this is alive, as a master's are."""
_HUES, _STRONG_CHROMA = 12, 20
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
    """The share of the change from shape to shape that is made at hard edges. None if there are no edges."""
    soft_share: float
    """The rest are broken: crisp, but made of many marks."""
    hard_at: complex | None
    soft_at: complex | None
    focus: list[complex]
    """Where contrast is strongest, and then any rivals."""
    mud: Spread
    paper: Spread


def assess(framed: FramedPicture, covers: _Covers, colour_of: _Colours) -> Assessment:
    """`framed` is the whole sheet at a pixel to the node. `colour_of` gives a pigment's colour."""
    frame, colours = framed.frame, lab(framed.picture)
    blocks = shrink(colours, _BLOCK) / _BLOCK**2
    value, a, b = even = smooth(blocks, 0.8)

    def spread(flags: NDArray[np.bool_]) -> Spread:
        return Spread(float(flags.mean()), passages(flags, frame, most=2))

    blurred = smooth(blocks, 1.6)
    steep, gentle = _slope(blocks), _slope(blurred)
    crisp = _highest_near(steep > _CRISP * gentle + _GRAIN)
    # Each part of the slope is blurred with its sign, so that grain and brush marks cancel and shapes stay.
    slopes = np.gradient(blocks, axis=(1, 2))
    hard, soft = (_size(*(smooth(each * part, _SHAPES) for each in slopes)) for part in (crisp, ~crisp))
    edge = hard + soft > _EDGE
    clean = _highest_near(hard > _CLEAN * smooth(steep * crisp, _SHAPES))
    hard, broken, soft = hard * edge * clean, hard * edge * ~clean, soft * edge
    all_edges = float((hard + broken + soft).sum())
    # The eye goes where something stands out from its surroundings, and has sharp edges.
    standing_out = np.square(blurred - smooth(blocks, 32)).T.dot((1, 0.35, 0.35)).T.astype(np.float32)
    pull = np.zeros_like(value)
    inner = slice(_BORDER, -_BORDER)
    pull[inner, inner] = (standing_out * np.sqrt(smooth(steep * crisp * edge, 3)))[inner, inner]
    band, dull = bands(value), (a * a + b * b < _MUD_CHROMA**2) & (value > _MUD_VALUES[0])
    lifeless = smooth(np.square(even - smooth(blocks, 5)).sum(axis=0), 3) < _MUD_VARIETY**2
    overworked = _cancelled(covers, colour_of, nodes_in(frame))[::_BLOCK, ::_BLOCK]
    return Assessment(
        bands={name: spread(band == i) for i, name in enumerate(BANDS)},
        darkest=Spot(_point(int(value.argmin()), value), float(value.min())),
        lightest=Spot(_point(int(blocks[0].argmax()), value), float(blocks[0].max())),
        hard_share=float(hard.sum()) / all_edges if all_edges else None,
        soft_share=float(soft.sum()) / (all_edges or 1),
        hard_at=_thickest(hard * crisp),
        soft_at=_thickest(soft * ~crisp),
        focus=_peaks(smooth(pull, 11)) if pull.any() else [],
        mud=spread(dull & lifeless & overworked & (value < _MUD_VALUES[1])),
        paper=spread(np.square(even - lab(colour_of(WATER)[None])[..., None]).sum(axis=0) < _PAPER_VALUE**2),
    )


def _slope(colours: Grid) -> Grid:
    return _size(*np.gradient(colours, axis=(1, 2)))


def _size(dy: Grid, dx: Grid) -> Grid:
    """How fast L*a*b* changes at each block. Hue counts for less than value in making an edge."""
    squared = np.square(dx) + np.square(dy)
    return np.sqrt(squared[0] + 0.2 * (squared[1] + squared[2]))


def _highest_near(grid: NDArray[np.bool_]) -> NDArray[np.bool_]:
    for _ in range(2):
        grid, source = grid.copy(), grid
        np.maximum(grid[1:], source[:-1], out=grid[1:])
        np.maximum(grid[:-1], source[1:], out=grid[:-1])
        grid = grid.T
    return grid


def _thickest(edges: Grid) -> complex | None:
    """A point on one of the edges, where there are most of them."""
    return _point(int((smooth(edges, 6) * (edges > 0)).argmax()), edges) if edges.any() else None


def _cancelled(covers: _Covers, colour_of: _Colours, nodes: Box) -> NDArray[np.bool_]:
    """Where several pigments lie, with strong colours of opposite hues among them. One mixed grey is not."""
    bits, seen = np.zeros(nodes.shape, np.uint32), dict[str, tuple[int, int]]()
    hues = np.zeros(nodes.shape, np.uint16)
    for mark, cover in covers:
        if mark.colours:
            if mark.pigment not in seen:
                _, a, b = lab(colour_of(mark.pigment)[None])[:, 0]
                hue = round(math.atan2(b, a) / math.tau * _HUES) % _HUES
                seen[mark.pigment] = 1 << len(seen) % 32, (math.hypot(a, b) > _STRONG_CHROMA) << hue
            (bit, hue_bit), there, index = seen[mark.pigment], cover.grid > 0.5, cover.box.inside(nodes)
            bits[index] |= there * np.uint32(bit)
            hues[index] |= there * np.uint16(hue_bit)
    opposed = reduce(or_, (hues & hues >> apart for apart in range(_HUES // 3, 2 * _HUES // 3 + 1)))
    return (np.bitwise_count(bits) >= _MUD_PIGMENTS) & (opposed > 0)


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
