"""Seamless tiles of noise, computed from a seed by shaping the spectrum of white noise."""

import math
from collections.abc import Callable

import numpy as np
from numpy.typing import NDArray

from sable.geometry.box import Box
from sable.geometry.rng import stream, white
from sable.imaging.grid import Grid, Number

Frequencies = NDArray[np.complex64]
"""Spatial frequencies as x + iy, in cycles to the sheet unit."""
Spectrum = Callable[[Frequencies], Grid]


def frequencies(side: int, spacing: float) -> Frequencies:
    """The frequencies of np.fft.rfft2 on a square of `side` samples, `spacing` units apart."""
    return (np.fft.rfftfreq(side, spacing) + 1j * np.fft.fftfreq(side, spacing)[:, None]).astype(np.complex64)


def band(
    finest: float, coarsest: float, *, slope: float = 1, stretch: float = 1, degrees: float = 0
) -> Spectrum:
    """Features between two wavelengths, `stretch` times as long in the direction `degrees`.

    At a slope of 1 each octave is as strong as the next. Steeper is smoother.
    """

    def spectrum(at: Frequencies) -> Grid:
        turned = at * np.complex64(np.exp(-1j * math.radians(degrees)))
        squared = np.square(turned.real * stretch) + np.square(turned.imag) + 1e-12
        low, high = np.square(squared * coarsest**2), np.square(squared * finest**2)
        return squared ** (-slope / 2) * low / ((1 + low) * (1 + high))

    return spectrum


def tile(name: str, side: int, spacing: float, spectrum: Spectrum) -> Grid:
    """A square of `side` samples that repeats without a seam, with mean 0 and deviation 1."""
    strength = spectrum(frequencies(side, spacing))
    weights = white(stream(0, name), 2 * strength.size).astype(np.float32).view(np.complex64)
    return standard(np.fft.irfft2(strength * weights.reshape(strength.shape), (side, side)))


def standard(grid: NDArray[np.floating]) -> Grid:
    return ((grid - grid.mean(dtype=np.float64)) / grid.std(dtype=np.float64)).astype(np.float32)


def resampled(grid: Grid, side: int) -> Grid:
    """A tile resized to `side` x `side` pixels, less any detail too fine for them."""
    source = len(grid)
    if side == source:
        return grid
    half = min(side, source) // 2
    waves = np.arange(1 - half, half)
    # Samples are the centres of pixels, and those move when pixels change size.
    shift = np.exp(1j * np.pi * waves * (1 / side - 1 / source)).astype(np.complex64)
    spectrum = np.zeros((side, side // 2 + 1), np.complex64)
    kept = np.fft.rfft2(grid, norm="forward")[waves, :half]
    spectrum[waves, :half] = kept * shift[:, None] * shift[half - 1 :]
    return np.fft.irfft2(spectrum, (side, side), norm="forward").astype(np.float32)


def warped(tiles: Grid, dx: Grid, dy: Grid) -> Grid:
    """A stack of tiles, with each sample replaced by the one nearest to (dx, dy) away from it."""
    side = tiles.shape[-1]
    steps = np.arange(side)
    rows, columns = np.rint(dy).astype(int) + steps[:, None], np.rint(dx).astype(int) + steps
    return tiles.reshape(len(tiles), -1).take(rows % side * side + columns % side, axis=1)


def patch(tiles: NDArray[Number], box: Box, seed: int = 0) -> NDArray[Number]:
    """`box` of the endless plane paved with a tile, or with a stack of them. Not to be written to.

    Each seed shifts the paving differently.
    """
    side = tiles.shape[-1]
    left, top = (box.left + seed) % side, (box.top + seed // side) % side
    right, bottom = left + box.width, top + box.height
    if right <= side and bottom <= side:
        return tiles[..., top:bottom, left:right]
    out = np.empty(tiles.shape[:-2] + box.shape, tiles.dtype)
    wanted = Box(left, top, right, bottom)
    for y in range(0, bottom, side):
        for x in range(0, right, side):
            paver = Box(x, y, x + side, y + side)
            shared = paver & wanted
            out[..., *shared.inside(wanted)] = tiles[..., *shared.inside(paver)]
    return out
