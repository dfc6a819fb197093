"""The largest connected patches of a picture that have some quality."""

from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from sable.geometry.box import Box
from sable.imaging.grid import Grid, blur

_SQUARES_ACROSS = 50


class Passage(NamedTuple):
    box: Box
    heart: complex
    """A point well inside the passage, which the middle of its box may not be."""
    share: float
    """The share of the frame that the passage takes."""


def passages(flags: NDArray[np.bool_], frame: Box, *, most: int = 3, least: float = 0.004) -> list[Passage]:
    """The patches of `flags`, an array over the frame: largest first, in sheet units, without specks."""
    step = max(1, flags.shape[1] // _SQUARES_ACROSS)
    rows, columns = (side // step for side in flags.shape)
    squares = flags[: rows * step, : columns * step].reshape(rows, step, columns, step).sum(axis=(1, 3))
    squares = (2 * squares > step * step).astype(np.float32)
    depth, unit = blur(squares, 1.5), frame.width * step / flags.shape[1]
    found = []
    for patch in sorted(_patches(squares), key=len, reverse=True)[:most]:
        if len(patch) >= least * squares.size:
            ys, xs = zip(*patch, strict=True)
            y, x = max(patch, key=depth.__getitem__)
            box = Box(min(xs), min(ys), max(xs) + 1, max(ys) + 1).scaled(unit).moved(frame.left, frame.top)
            heart = complex(frame.left + (x + 0.5) * unit, frame.top + (y + 0.5) * unit)
            found.append(Passage(box & frame, heart, len(patch) / squares.size))
    return found


def _patches(squares: Grid) -> list[list[tuple[int, int]]]:
    left = dict.fromkeys((y, x) for y, x in np.argwhere(squares).tolist())
    patches = []
    while left:
        patch = [left.popitem()[0]]
        for y, x in patch:  # It grows as it is walked.
            for beside in ((y - 1, x), (y + 1, x), (y, x - 1), (y, x + 1)):
                if beside in left:
                    del left[beside]
                    patch.append(beside)
        patches.append(patch)
    return patches
