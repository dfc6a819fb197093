"""The unevenness of water, as noise at the nodes. Each mark reads it from a place of its own."""

from collections.abc import Callable
from functools import cache

import numpy as np

from sable.geometry.box import Box
from sable.geometry.chance import stream
from sable.imaging.grid import Grid, ease
from sable.media import noise
from sable.media.field import CELL
from sable.media.noise import band

_SIDE = 512
"""Nodes. The tile is wider than the sheet, so no wash shows a repeat."""


def _noise(name: str, spectrum: noise.Spectrum) -> Grid:
    return noise.tile(name, _SIDE, CELL, spectrum)


def _cauliflower() -> Grid:
    """Folding noise at zero leaves round lobes with sharp clefts between them."""
    octaves = ((64, 1.0), (27, 0.5), (12, 0.26), (6, 0.14))
    return noise.standard(
        np.sum([abs(_noise(f"lobes {n}", band(n, n * 1.5))) * k for n, k in octaves], axis=0)
    )


def _streaks() -> Grid:
    """Sums and differences of noise streaked in four directions, ready for `feathers` to blend."""
    a, b, c, d = (
        _noise(f"{turn}", band(3.2, 17, slope=0.75, stretch=3.2, degrees=turn)) for turn in (0, 90, 45, 135)
    )
    return noise.warped(
        np.array([a + b, c + d, a - b, c - d]) / 2, 1.1 * _tile("eddy"), 1.1 * _tile("eddy").T
    )


def _currents() -> Grid:
    """Where two currents met as a wash dried: pigment swept into ridges, feathered on the wetter side."""
    total = np.zeros((_SIDE, _SIDE), np.float32)
    for i, (size, width) in enumerate(((420, 7.0), (230, 4.5))):
        surface = _noise(f"current {i}", band(size * 0.5, size, slope=2, stretch=1.3, degrees=20 - 50 * i))
        dx, dy = (np.roll(surface, -1, axis) - np.roll(surface, 1, axis) for axis in (1, 0))
        past = surface * (2 * CELL) / np.sqrt(dx * dx + dy * dy + 1e-4) / width
        frayed = (
            past
            + 0.3 * _tile("eddy")
            + 0.42 * feathers(surface, Box(0, 0, _SIDE, _SIDE), i) * ease(past, -1.2, 0.6)
        )
        ridge = ease(frayed, 1.5, -0.2) / (1 + np.square(np.minimum(past, 0) / 1.7))
        trough = ease(frayed, -0.2, 1.5) * ease(past, 9, 1.5)
        total += (ridge - 0.42 * trough) * ease(
            _noise(f"where {i}", band(size * 0.3, size * 0.7, slope=2)), -0.1, 1.7
        )
    return noise.standard(total)


_RECIPES: dict[str, Callable[[], Grid]] = {
    "tide": lambda: _noise("tide", band(30, 420, slope=2.1, stretch=1.6, degrees=-8)),
    "puddle": lambda: _noise("puddle", band(45, 150, slope=1.6)),
    "eddy": lambda: _noise("eddy", band(12, 80, slope=1.7)),
    "crinkle": lambda: _noise("crinkle", band(5, 16)),
    "hairs": lambda: _noise("hairs", band(4, 22, slope=0.9, stretch=22)),
    "cauliflower": _cauliflower,
    "streaks": _streaks,
    "currents": _currents,
}


@cache
def _tile(name: str) -> Grid:
    return _RECIPES[name]()


def texture(name: str, box: Box, seed: int) -> Grid:
    """Noise of mean 0 and deviation 1 over some nodes. Not to be written to."""
    return noise.patch(_tile(name), box, stream(seed, name))


def feathers(potential: Grid, box: Box, seed: int) -> Grid:
    """Noise in fine fingers that point the way water flows, down the slope of `potential`.

    It blends noises streaked in four directions, and where two of them cross, the fingers branch.
    """
    dx, dy = np.zeros((2, *potential.shape), np.float32)
    np.subtract(potential[:, 2:], potential[:, :-2], out=dx[:, 1:-1])
    np.subtract(potential[2:], potential[:-2], out=dy[1:-1])
    xx, yy = dx * dx, dy * dy
    cos, sin = xx - yy, 2 * dx * dy
    straight, diagonal, across, slanted = texture("streaks", box, seed)
    blend: Grid = (abs(cos) * straight + abs(sin) * diagonal + cos * across + sin * slanted) / (
        xx + yy + 1e-12
    )
    return blend
