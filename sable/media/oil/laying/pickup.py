"""What each tuft of a tool picks up, and where along the stroke it puts that down.

This is all that one touch knows of those before it. It is rounded, so that a small change to the paint
beneath mostly changes nothing, and an edit dies away instead of passing from stroke to stroke.
"""

import numpy as np
from numpy.typing import NDArray

from sable.geometry.rng import Numbers
from sable.imaging.grid import Grid
from sable.media.oil.laying.contact import Contact, cells
from sable.media.oil.laying.paint import AMOUNT, PAINT, movable
from sable.media.oil.touches.touch import ROW, Touch

Pickup = NDArray[np.int16]
"""The paint that a touch picked up, rounded, as channels x rows x tufts."""

FARTHEST = 48
"""No touch carries paint further than this."""
_FAR, _NEAR = FARTHEST // ROW, 4
_SAMPLED_ABOVE = 2
_LOADED_STEPS, _BLENDED_STEPS = 28, 300


def gather(sums: Numbers, touch: Touch, state: Grid, met: Contact) -> None:
    """Add what a touch takes up at one contact to `sums`, which is 6 x the touch's rows times its tufts.

    Those are the paint's four channels, its amount, and the room that it was taken from, at scale 1.
    """
    if touch.params.action == "paint" and touch.breadth > _SAMPLED_ABOVE:
        state, met = state[:, ::2, ::2], met.thinned()  # Only a blend has to account for every speck.
    taken, cell = movable(state, touch, met) * state[AMOUNT], cells(touch, met).ravel()
    cell -= (first := cell.min())
    room = np.bincount(cell, met.share.ravel())
    sums = sums[:, first : first + room.size]
    sums[5] += room
    if np.count_nonzero(taken):
        sums[:5] += [np.bincount(cell, grid.ravel()) for grid in (*(state[PAINT] * taken), taken)]


def pickup(touch: Touch, sums: Numbers) -> Pickup | None:
    """What a touch has picked up, given all that it gathered. None if nothing that shows."""
    if not sums[4].any():
        return None
    taken, room = sums[:5].reshape(5, touch.rows, -1), sums[5].reshape(1, touch.rows, -1)
    if touch.params.action == "blend":
        # Each cell's paint is shared out by how much room there is round it, so none is made or lost.
        moved = np.maximum(_about(taken / (_about(room) + 1e-6)), 0)
        moved[:4] /= moved[4] + 1e-9
        return np.rint(np.sqrt(moved * (moved[4] > 1e-5)) * _BLENDED_STEPS).astype(np.int16)
    behind = np.concatenate((taken, room))
    behind = _run(behind, _FAR, 0, 1) + 2 * _run(behind, _NEAR, 0, 1)
    # As its load goes, a brush has less of its own to put against what it has picked up.
    supply = np.interp(np.arange(touch.rows) * ROW, touch.along, touch.supply * 0.22 + 0.45)
    load = touch.film * supply.clip(0.3, 1)
    own = (behind[5] + 1e-3) * (load[:, None] + 0.02)
    mixed = np.maximum(touch.paint * own + behind[:4], 0) / (own + behind[4])
    change = np.rint((np.sqrt(mixed) - np.sqrt(touch.paint)) * _LOADED_STEPS).astype(np.int16)
    return change if change.any() else None


def carried(touch: Touch, picked: Pickup | None) -> Grid | None:
    """The paint on each tuft in each row, in the form that `paint.lay` takes."""
    if touch.params.action == "paint":
        roots = np.sqrt(touch.paint)
        if picked is not None:
            roots = roots + picked * np.float32(1 / _LOADED_STEPS)
        elif roots.size > len(roots):
            roots = roots.repeat(touch.tufts, axis=2)
    elif picked is not None:
        roots = picked * np.float32(1 / _BLENDED_STEPS)
    else:
        return None
    return np.square(roots).reshape(len(roots), -1).T.copy()


def _about(grid: Numbers) -> Numbers:
    """Spread a grid as a blender does: to and fro, and from side to side."""
    aside = round(grid.shape[2] / 5.5)
    for _ in range(2):
        grid = _run(_run(grid, _FAR // 2, _FAR // 2, 1), aside, aside, 2)
    return grid


def _run(grid: Numbers, behind: int, ahead: int, axis: int) -> Numbers:
    """The sum of each cell and so many either side of it."""
    grid = grid.swapaxes(0, axis)
    count = len(grid)
    sums = np.zeros((count + behind + ahead + 1, *grid.shape[1:]))
    sums[behind + 1 : behind + 1 + count] = grid
    np.add.accumulate(sums, out=sums)
    return (sums[-count:] - sums[:count]).swapaxes(0, axis)
