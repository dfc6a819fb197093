"""The unevenness of water, as noise at the nodes. Each mark reads it from a place of its own."""

from collections.abc import Callable, Iterator
from functools import cache

import numpy as np

from sable.geometry.box import Box
from sable.geometry.rng import stream
from sable.imaging.grid import Grid, ease
from sable.media import noise
from sable.media.field import CELL
from sable.media.noise import band

_SIDE = 512
"""The side of a tile, in nodes. It is wider than the sheet, so no wash shows a repeat."""
_RIDGE_WIDTH = 7


def _noise(name: str, spectrum: noise.Spectrum) -> Grid:
    return noise.tile(name, _SIDE, CELL, spectrum)


def _cauliflower() -> Grid:
    """Round lobes with sharp clefts between them, made by folding noise at zero."""
    lobes = _noise("lobes", band(22, 40))
    return noise.standard(abs(_tile("puddle").T) + 0.6 * abs(lobes) + 0.2 * abs(_tile("crinkle")))


def _streaks() -> Grid:
    """Sums and differences of noise streaked in four directions, ready for `feathers` to blend."""
    a, c = (_noise(f"{turn}", band(3.2, 17, slope=0.75, stretch=3.2, degrees=turn)) for turn in (0, 45))
    b, d, curl = a.T, c[::-1], 1.1 * _tile("eddy")
    return noise.warped(np.array([a + b, c + d, a - b, c - d]) / 2, curl, curl.T)


def _currents() -> Grid:
    """Where two currents met as a wash dried, pigment is swept into a ridge, feathered on the wetter
    side. Here and there a clot of it has not dissolved.
    """
    surface, eddy = _noise("current", band(210, 430, slope=2, stretch=1.9, degrees=9)), _tile("eddy")
    dx, dy = (np.roll(surface, -1, axis) - np.roll(surface, 1, axis) for axis in (1, 0))
    steepness = np.sqrt(dx * dx + dy * dy + 1e-4)
    past = surface * (2 * CELL / _RIDGE_WIDTH) / steepness
    fingers = feathers(surface, Box(0, 0, _SIDE, _SIDE), 0)
    frayed = past + 0.45 * _tile("cauliflower") + 0.45 * fingers * ease(past, -1.5, 0.6)
    ridge = ease(frayed, 1, -0.1) / (1 + np.square(np.minimum(past, 0) / 3.2))
    trough = ease(frayed, -0.1, 1) * ease(past, 14, 1.5)
    # Washes are laid in bands across the sheet, so ridges seldom run up it.
    where = ease(_tile("tide").T + 0.3 * _tile("puddle"), -0.7, 1.6) * (0.2 + np.square(dy / steepness))
    ridges = noise.standard((ridge - 0.5 * trough) * where)
    clots = np.square(np.maximum(_tile("crinkle") * 0.75 + eddy.T * 0.66 - 2.7, 0))
    return ridges + np.minimum(5 * clots, 5)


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


def warm_up() -> Iterator[None]:
    for name in _RECIPES:
        _tile(name)
        yield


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
    return (abs(cos) * straight + abs(sin) * diagonal + cos * across + sin * slanted) / (xx + yy + 1e-12)
