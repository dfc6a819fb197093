"""The unevenness of water, as noise at the nodes. Each mark reads it from a place of its own."""

from functools import cache

import numpy as np

from sable.geometry.box import Box
from sable.geometry.chance import stream
from sable.imaging.grid import Grid
from sable.media import noise
from sable.media.field import CELL

_SIDE = 384

_SPECTRA = {
    "tide": noise.band(22, 330, slope=1.55, stretch=1.5, degrees=-8),
    "eddy": noise.band(9, 90, slope=1.25),
    "puddle": noise.band(40, 160),
    "crinkle": noise.band(5, 16),
    "hairs": noise.band(3, 22, slope=0.9, stretch=22),
}


@cache
def _tile(name: str) -> Grid:
    if name == "cauliflower":
        # Folding noise at zero leaves round lobes with sharp clefts between them.
        octaves = ((70, 1.0), (30, 0.5), (13, 0.3), (6.5, 0.17))
        return noise.standard(
            sum(abs(_noise(f"lobes {size}", noise.band(size, size * 1.5))) * k for size, k in octaves)
        )
    if name == "feathers":
        a, b, c, d = (_noise(f"{t}", noise.band(4.5, 13, stretch=4.5, degrees=t)) for t in (0, 90, 45, 135))
        return np.array([a + b, c + d, a - b, c - d]) / 2
    return _noise(name, _SPECTRA[name])


def _noise(name: str, spectrum: noise.Spectrum) -> Grid:
    return noise.tile(name, _SIDE, CELL, spectrum)


def texture(name: str, box: Box, seed: int) -> Grid:
    """Noise of mean 0 and deviation 1 over some nodes. Not to be written to."""
    return noise.patch(_tile(name), box, stream(seed, name))


def feathers(potential: Grid, box: Box, seed: int) -> Grid:
    """Noise in fine fingers that point the way water flows, down the slope of `potential`.

    It blends noises streaked in four directions, and where two of them cross, the fingers branch.
    """
    dx, dy = np.zeros((2, *potential.shape), np.float32)
    dx[:, 1:-1] = potential[:, 2:] - potential[:, :-2]
    dy[1:-1] = potential[2:] - potential[:-2]
    xx, yy = dx * dx, dy * dy
    cos, sin = xx - yy, 2 * dx * dy
    straight, diagonal, across, slanted = texture("feathers", box, seed)
    blend: Grid = (abs(cos) * straight + abs(sin) * diagonal + cos * across + sin * slanted) / (
        xx + yy + 1e-12
    )
    return blend
