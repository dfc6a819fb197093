"""Smoothing and resampling grids of float32. Each works on the last two axes, so grids can be stacked."""

import math

import numpy as np
from numpy.typing import NDArray

Grid = NDArray[np.float32]


def ramp(values: Grid, low: float, high: float) -> Grid:
    """0 at `low` and 1 at `high`, straight between and level beyond."""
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
    weights = (np.arange(by, dtype=np.float32) + 0.5) / by
    left = nodes[..., :-1]
    step = nodes[..., 1:] - left
    wide = np.empty((*stack, rows, (columns - 1) * by), np.float32)
    for phase, weight in enumerate(weights):
        np.add(left, step * weight, out=wide[..., phase::by])
    above = wide[..., :-1, None, :]
    out = (wide[..., 1:, None, :] - above) * weights[:, None]
    out += above
    return out.reshape(*stack, (rows - 1) * by, -1)


def shrink(grid: Grid, by: int) -> Grid:
    """Means of `by` x `by` blocks, where `by` is a power of two that divides both sides."""
    total, side = grid, 1
    while side < by:
        total = total[..., ::2, :] + total[..., 1::2, :]
        total = total[..., ::2] + total[..., 1::2]
        side *= 2
    return total * (1 / by**2)


def blur(grid: Grid, sigma: float) -> Grid:
    """Close to a Gaussian blur of `sigma` cells, with zeros beyond the edges, at a cost free of sigma.

    A wide blur is a narrow one of a shrunken copy. Sums are kept, and changes stay local.
    """
    rows, columns = grid.shape[-2:]
    if sigma <= 1.6:
        return _soften(grid, sigma**2)
    by = 1 << math.ceil(math.log2(sigma / 1.6))
    small = shrink(padded(grid, by, (rows // by + 3) * by, (columns // by + 3) * by), by)
    # Shrinking and enlarging already add a quarter of a small cell of variance.
    large = enlarge(_soften(small, (sigma / by) ** 2 - 0.25), by)
    return large[..., by // 2 : by // 2 + rows, by // 2 : by // 2 + columns]


def _soften(grid: Grid, variance: float) -> Grid:
    """Three-tap passes along both axes, each adding up to 0.6 of a square cell of variance."""
    passes = max(1, math.ceil(variance / 0.6))
    side = variance / passes / 2
    rows, columns = grid.shape[-2:]
    # Flat and framed in zeros, both axes are plain offsets, which numpy runs in one loop.
    framed = padded(grid, passes, rows + 2 * passes, columns + 2 * passes)
    flat = framed.reshape(-1)
    for offset in (1, columns + 2 * passes) * passes:
        around = flat[: -2 * offset] + flat[2 * offset :]
        around *= side
        flat *= 1 - 2 * side
        flat[offset:-offset] += around
    return framed[..., passes:-passes, passes:-passes]
