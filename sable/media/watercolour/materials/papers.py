"""The papers, and their surfaces as computed from a seed."""

import math
from functools import lru_cache
from typing import Any, NamedTuple

import numpy as np
from numpy.typing import NDArray

from sable.geometry.box import Box
from sable.imaging.grid import Grid, enlarge
from sable.media import noise
from sable.media.watercolour.compositing.density import CLEAR, UNIT, Density, density_of

TILE = 320
"""Sheet units after which a paper's surface repeats."""
_COCKLE = 432
DEEPEST_HOLLOW = 2
"""How far below its mean the sediment goes."""
_MOST_SHED = 0.4
"""How far below 0 `pinning` goes. With the strongest rim, this takes an edge just to bare paper."""
STEP = np.float32(0.05)
"""The unit of grids that are kept in bytes, at a quarter of the memory. It is too fine to see."""
_STRIP_ROWS = 64
_FINEST_TILE = 4
_SAMPLES = 2
"""Samples of the surface to the sheet unit. Finer detail is below the width of a fibre."""


class Paper(NamedTuple):
    colour: str
    tooth: float
    """The height of the paper's hills, with rough as 1."""
    hill: float
    """The distance between the paper's hills."""
    soak: float = 0
    """How far unsized paper draws a flooded edge out along its fibres."""
    sizing: float = 1
    """How well water stands on the paper, to dry with a rim, bloom and be lifted."""


PAPERS = {
    "cold-press": Paper("#faf6ee", tooth=0.55, hill=5.5),
    "hot-press": Paper("#fbf9f4", tooth=0.16, hill=3.5, sizing=1.15),
    "rough": Paper("#f7f2e6", tooth=1.0, hill=8),
    "toned": Paper("#efe6d4", tooth=0.62, hill=6),
    "xuan": Paper("#f6f2e6", tooth=0.25, hill=3.5, soak=11, sizing=0.25),
    "blotting": Paper("#f8f7f3", tooth=0.4, hill=4, soak=4.5, sizing=0),
}


class PaperSurface(NamedTuple):
    """A paper at each pixel in `box`."""

    box: Box
    height: NDArray[np.int8]
    """The paper's height in STEPs, with mean 0 and deviation 1. A dry brush touches only the high ground."""
    sediment: Grid
    """Where heavy pigment rests: in valleys, and in clumps among the fibres. Mean 0, deviation about 1."""
    pinning: NDArray[np.int8]
    """How firmly the edge of a drying wash is held, which draws its hairline: about 1, counted in STEPs. It
    is below 0 on dry high ground, where the edge thins away instead.
    """


@lru_cache(maxsize=1)
def surface(paper: Paper, scale: float, box: Box) -> PaperSurface:
    found = PaperSurface(box, *(np.empty(box.shape, kind) for kind in (np.int8, np.float32, np.int8)))
    for strip in box.strips(_STRIP_ROWS):
        part = strip.inside(box)
        height, sediment, standing = (_paved(paper, scale, strip, which) for which in (1, 2, 3))
        np.maximum(sediment * standing, -DEEPEST_HOLLOW, out=found.sediment[part])
        pinning = standing * standing * (1.9 / STEP) - height * (0.8 / STEP) - 0.75 / STEP
        found.pinning[part] = np.rint(pinning.clip(-_MOST_SHED / STEP, 127, out=pinning))
        found.height[part] = np.rint(height * (1 / STEP))
    return found


def bare(paper: Paper, scale: float, box: Box) -> Density:
    """The paper's own colour, lit from above, in a new array."""
    return np.require(_paved(paper, scale, box, 0), np.uint32, requirements=["OWNDATA", "C"])


def _paved(paper: Paper, scale: float, box: Box, which: int) -> NDArray[Any]:
    """One of the paper's tiles over a box. A finer tile would take 400 MB and hold no more."""
    by = math.ceil(scale / _FINEST_TILE)
    tile = _at_scale(paper, scale / by)[which]
    if by == 1:
        return noise.patch(tile, box)
    coarse = Box(box.left // by - 1, box.top // by - 1, box.right // by + 2, box.bottom // by + 2)
    covered = coarse.times(by).moved(by // 2, by // 2)
    return enlarge(noise.patch(tile, coarse).astype(np.float32), by)[..., *box.inside(covered)]


@lru_cache(maxsize=3)  # Three scales: the screen's, a close-up's, and that for measuring edges.
def _at_scale(paper: Paper, scale: float) -> tuple[Density, Grid, Grid, Grid]:
    height, sediment, shade = (noise.resampled(tile, round(TILE * scale)) for tile in _tiles(paper))
    colour = (np.add.outer(density_of(paper.colour), shade).clip(0, 9) * UNIT).astype(np.uint32) + CLEAR
    # Wet paper cockles, and water stands longest in the troughs. That brings out both grain and rim.
    cockle = noise.tile("cockle", _COCKLE // 8, 8, noise.band(35, 200, slope=1.3))
    standing = noise.resampled(0.95 + 0.5 * np.tanh(0.8 * cockle), round(_COCKLE * scale))
    return colour, height, sediment, standing


@lru_cache(maxsize=2)
def _tiles(paper: Paper) -> tuple[Grid, Grid, Grid]:
    def tile(name: str, spectrum: noise.Spectrum) -> Grid:
        return noise.tile(name, TILE * _SAMPLES, 1 / _SAMPLES, spectrum)

    hills = tile("felt", noise.band(paper.hill * 0.5, paper.hill * 1.9, stretch=1.5, degrees=-5))
    fibres = tile("fibres", noise.band(0.9, 14, slope=0.62, stretch=1.4))
    height = noise.standard(np.tanh(hills * 0.6) * paper.tooth + fibres * 0.17)
    slope = noise.standard(np.roll(height, 2, axis=0) - height + 0.3 * (np.roll(fibres, 1, axis=0) - fibres))
    # Pigment lies in specks on a clear ground, so the dark tail is the long one.
    depth = noise.standard(fibres - height * (0.22 + 0.62 * paper.tooth) + 0.25 * slope)
    flecks = np.maximum(fibres.T - 3.3, 0)
    shade = slope * (0.005 + 0.011 * paper.tooth) + fibres * 0.004 + flecks * 0.16
    return height, noise.standard(depth + 0.18 * depth * depth), shade
