"""The grounds and their weave, the streaks that hairs leave, and the cracks of age, all from seeds."""

from collections.abc import Iterator
from functools import cache, lru_cache
from typing import NamedTuple

import numpy as np

from sable.geometry.box import Box
from sable.geometry.rng import white
from sable.imaging.grid import Grid
from sable.media import noise
from sable.media.noise import band


class PrimedGround(NamedTuple):
    colour: str
    tooth: float
    threads: int
    """The number of threads across one tile of the weave."""


GROUNDS = {
    "linen": PrimedGround("#f1ebdd", tooth=1, threads=60),
    "burlap": PrimedGround("#e4d9c2", tooth=1.5, threads=32),
    "panel": PrimedGround("#f4f0e6", tooth=0.3, threads=0),
    "toned": PrimedGround("#bd8f63", tooth=1, threads=60),
    "grey": PrimedGround("#8d8a85", tooth=1, threads=60),
}

HAIR_SIDE, HAIRS_TO_THE_UNIT = 512, 5
_TILE, _FINEST = 192, 6
_CRACKED_TILE, _PLATES = 320, 27


@cache
def hairs(kind: str) -> Grid:
    """A row for each sample of a tile: its own fine streaks, and the broad ones that any tool leaves."""
    return np.stack([_streaks(kind), _streaks("locks")], axis=1)


@cache
def _streaks(kind: str) -> Grid:
    """A flat tile of mean 0 and deviation 1. Its rows run across a stroke, and are a unit apart."""
    spectrum = {
        "bristle": band(1.9, 7, slope=0.7, stretch=26, degrees=90),
        "soft": band(2, 9, slope=0.9, stretch=20, degrees=90),
        "locks": band(3.5, 22, stretch=13, degrees=90),
        "blade": band(5, 50, slope=1.7, stretch=3.5, degrees=90),
        "points": band(2.6, 6),
        "cloth": band(5, 45, slope=1.2, stretch=1.6, degrees=90),
    }[kind]

    def in_units(at: noise.Frequencies) -> Grid:
        return spectrum(at + at.real * (HAIRS_TO_THE_UNIT - 1))

    return noise.tile(kind, HAIR_SIDE, 1, in_units).ravel()


def warm_up() -> Iterator[None]:
    for kind in ("bristle", "soft"):
        hairs(kind)
        yield


def weave(ground: PrimedGround, scale: float, box: Box) -> Grid:
    """The height of the cloth at some pixels, with mean 0 and deviation 1. Not to be written to."""
    return noise.patch(_weave(ground, scale), box)


@lru_cache(maxsize=3)
def _weave(ground: PrimedGround, scale: float) -> Grid:
    def tile(name: str, spectrum: noise.Spectrum) -> Grid:
        return noise.tile(name, 2 * _TILE, 0.5, spectrum)

    height = 0.62 * tile("priming", band(1.6, 18, slope=0.75))
    if ground.threads:
        # Each thread wanders, and swells into slubs along its length.
        slubs = tile("slubs", band(4, 14, stretch=9))
        turns = np.arange(2 * _TILE, dtype=np.float32) * np.float32(np.pi * ground.threads / _TILE)
        wander = 0.9 * tile("wander", band(12, 70, stretch=2))
        weft, warp = np.cos(turns[:, None] + wander), np.cos(turns + wander.T)
        over = np.cos((turns[:, None] + wander) / 2) * np.cos((turns + wander.T) / 2)
        height += weft * (0.6 + 0.5 * over) + warp * (0.6 - 0.5 * over) + 0.3 * (slubs + 0.8 * slubs.T)
    return noise.resampled(noise.standard(height), round(_TILE * scale))


def cracks(scale: float, box: Box) -> Grid:
    """How far each pixel is from a crack, in sheet units, less where the paint has shrunk more."""
    tile, size = _cracks(), 2 * _CRACKED_TILE
    rows = ((np.arange(box.top, box.bottom) + 0.5) * (2 / scale)).astype(int)
    columns = ((np.arange(box.left, box.right) + 0.5) * (2 / scale)).astype(int)
    return tile[np.ix_(rows % size, columns % size)]


@cache
def _cracks() -> Grid:
    """The borders of Voronoi cells, bent by noise."""
    side = 2 * _CRACKED_TILE
    bend = noise.tile("bend", side, 0.5, band(4, 60, slope=1.7)) * 0.11
    steps = np.arange(side, dtype=np.float32) * (_PLATES / side)
    x, y = steps + bend, steps[:, None] + bend.T
    seeds = (0.5 + 0.48 * white(7, 2 * _PLATES**2)).astype(np.float32).reshape(2, -1)
    column, row = np.floor(x).astype(int), np.floor(y).astype(int)
    nearest, second = np.full((2, side, side), 9, np.float32)
    for dx, dy in np.ndindex(3, 3):
        across, down = column + dx - 1, row + dy - 1
        at = seeds.take(down % _PLATES * _PLATES + across % _PLATES, axis=1)
        away = np.sqrt(np.square(across + at[0] - x) + np.square(down + at[1] - y)).astype(np.float32)
        nearest, second = np.minimum(nearest, away), np.minimum(second, np.maximum(nearest, away))
    shrunk = noise.tile("shrunk", side, 0.5, band(20, 200))
    return (second - nearest) * (_CRACKED_TILE / _PLATES / 1.6) + 0.13 * abs(shrunk)
