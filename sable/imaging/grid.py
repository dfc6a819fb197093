"""Smoothing and resampling grids of float32. Each works on the last two axes, so grids can be stacked."""

import math
from typing import Any, TypeVar

import numpy as np
from numpy.typing import NDArray

Grid = NDArray[np.floating[Any]]
"""An array of float32, though numpy's annotations lose track of that in arithmetic."""
Number = TypeVar("Number", bound=np.number[Any])


def ramp(values: Grid, low: float, high: float) -> Grid:
    """Values mapped to 0 at `low` and 1 at `high`, straight between and level beyond."""
    steps: Grid = (values - low) * (1 / (high - low))
    return steps.clip(0, 1, out=steps)


def ease(values: Grid, low: float, high: float) -> Grid:
    """A ramp without corners (smoothstep)."""
    t = ramp(values, low, high)
    return t * t * (3 - 2 * t)


def padded(grid: Grid, before: int, rows: int, columns: int) -> Grid:
    """The grid set `before` from the corner of zeros of a larger size. np.pad costs 40 µs in wasm."""
    out = np.zeros((*grid.shape[:-2], rows, columns), np.float32)
    out[..., before : before + grid.shape[-2], before : before + grid.shape[-1]] = grid
    return out


def enlarge(nodes: Grid, by: int) -> Grid:
    """Bilinear samples between nodes: each square of four nodes becomes `by` x `by` pixels."""
    *stack, rows, columns = nodes.shape
    wide = np.empty((*stack, rows, (columns - 1) * by), np.float32)
    _step_between(nodes[..., :-1], nodes[..., 1:], [wide[..., phase::by] for phase in range(by)])
    out = np.empty((*stack, (rows - 1) * by, (columns - 1) * by), np.float32)
    _step_between(wide[..., :-1, :], wide[..., 1:, :], [out[..., phase::by, :] for phase in range(by)])
    return out


def _step_between(first: Grid, last: Grid, outs: list[Grid]) -> None:
    """Fill `outs` with evenly spaced values between two grids, at one addition to the element."""
    step = last - first
    step *= 0.5 / len(outs)
    value = np.add(first, step, out=outs[0])
    step += step
    for out in outs[1:]:
        value = np.add(value, step, out=out)


def shrink(grid: NDArray[Number], by: int) -> NDArray[Number]:
    """Sums of `by` x `by` blocks, where `by` is a power of two that divides both sides."""
    while by > 1:
        grid = np.add(grid[..., ::2, :], grid[..., 1::2, :])
        grid = np.add(grid[..., ::2], grid[..., 1::2])
        by //= 2
    return grid


class BlurPyramid:
    """Blurs of `sigma` cells or more, worked on a copy shrunken to suit, so that their cost is free of sigma.

    They are close to Gaussian, with zeros beyond the edges. Sums are kept, and changes stay local.
    """

    def __init__(self, grid: Grid, sigma: float) -> None:
        self._rows, self._columns = rows, columns = grid.shape[-2:]
        self._by = by = 1 << max(0, math.ceil(math.log2(sigma / 1.3)))
        self._small, self._variance = grid, 0.0
        if by > 1:
            self._small = shrink(padded(grid, by, (rows // by + 3) * by, (columns // by + 3) * by), by)
            self._small *= 1 / by**2
            self._variance = 0.25  # Shrinking and enlarging blur by this much themselves.

    def at(self, sigma: float) -> Grid:
        """The shrunken copy, blurred to `sigma`, which may only grow from one call to the next."""
        variance = (sigma / self._by) ** 2
        self._small, self._variance = _soften(self._small, variance - self._variance), variance
        return self._small

    def restored(self, small: Grid) -> Grid:
        """A grid that was worked out from the shrunken copy, enlarged to the original size."""
        if self._by == 1:
            return small
        edge = self._by // 2
        return enlarge(small, self._by)[..., edge : edge + self._rows, edge : edge + self._columns]


def blur(grid: Grid, sigma: float) -> Grid:
    pyramid = BlurPyramid(grid, sigma)
    return pyramid.restored(pyramid.at(sigma))


def smooth(grid: Grid, sigma: float) -> Grid:
    """A blur for pictures, which does not darken towards the edges."""
    return blur(grid, sigma) / blur(np.ones(grid.shape[-2:], np.float32), sigma)


def _soften(grid: Grid, variance: float) -> Grid:
    """Three-tap passes along both axes, each adding up to two thirds of a square cell of variance."""
    passes = max(1, math.ceil(variance * 1.5))
    side = max(variance / passes / 2, 1e-3)
    rows, columns = grid.shape[-2:]
    # Flat and framed in zeros, both axes are plain offsets, which numpy runs in one loop.
    framed = padded(grid, passes, rows + 2 * passes, columns + 2 * passes)
    flat, middle = framed.reshape(-1), np.array((1 - 2 * side) / side, np.float32)
    for offset in (1, columns + 2 * passes) * passes:
        around = flat[: -2 * offset] + flat[2 * offset :]
        flat *= middle
        flat[offset:-offset] += around
    return framed[..., passes:-passes, passes:-passes] * side ** (2 * passes)
