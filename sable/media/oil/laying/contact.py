"""Where a touch's hairs meet the canvas. Every pixel is worked out alone, so it is the same in any box."""

from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from sable.geometry.box import Box
from sable.imaging.grid import Grid
from sable.media.oil.materials.textures import HAIR_SIDE, HAIRS_TO_THE_UNIT, PrimedGround, hairs, weave
from sable.media.oil.touches import shapes
from sable.media.oil.touches.touch import ROW, Touch, TouchPiece

_STEPS_TO_THE_PIXEL = 1.5


class Contact(NamedTuple):
    """How a touch meets the canvas at each pixel of a box."""

    box: Box
    share: Grid
    """How fully the hairs touch, from 0 to 1."""
    hair: Grid
    """Fine streaks along the stroke, with mean 0 and deviation 1."""
    lock: Grid
    """The broader streaks that hairs make when they cling together, with mean 0 and deviation 1."""
    inside: Grid
    """How far each pixel is inside the stroke's edge, in sheet units."""
    lane: Grid
    """The position across the stroke, from -1 at one side to 1 at the other."""
    row: Grid

    def thinned(self) -> "Contact":
        """The contact at every other pixel, each way."""
        return Contact(self.box, *(grid[::2, ::2] for grid in self[1:]))


def contact(touch: Touch, piece: TouchPiece, ground: PrimedGround, scale: float, box: Box) -> Contact:
    params, brush, first, last = touch.params, touch.params.brush, piece.first, piece.last
    start, stop = touch.points.item(first), touch.points.item(last)
    chord = (stop - start) / (abs(stop - start) + 1e-9)
    x = np.arange(box.left + 0.5, box.right, dtype=np.float32) / scale
    y = np.arange(box.top + 0.5, box.bottom, dtype=np.float32)[:, None] / scale

    def past(point: complex, heading: complex) -> Grid:
        return (x - point.real) * heading.real + (y - point.imag) * heading.imag

    # Neighbouring pieces share a normal, and work out the very same numbers for it, so no pixel is in both.
    begun, ended = past(start, touch.headings.item(first)), past(stop, touch.headings.item(last))
    own = (begun >= 0) & (ended < 0)
    table = _along(touch, piece, chord, scale)
    step = (begun / np.maximum(begun - ended, 1e-6) * len(table)).astype(np.intp)
    aside, slant, half, rim, to_end, supply, row, hair_row = looked_up(table, step)

    across = past(start, 1j * chord)
    across -= aside
    across *= slant
    lane = across / half
    place = lane * (touch.breadth * HAIRS_TO_THE_UNIT) + hair_row
    hair, lock = looked_up(hairs(brush.hair), place.astype(np.intp) & (HAIR_SIDE**2 - 1))
    blade = brush.hair == "blade"
    both, lock = (hair, 0.9 * hair + 0.3 * lock) if blade else (hair + lock, lock)

    slope = 0 if touch.rubbed else ((touch.seed >> 12 & 255) / 255 - 0.5) * 1.3
    askew = slope * min(touch.breadth, 30, touch.along.item(-1) / 8)
    inside = rim - abs(across) + hair * min(0.05 * touch.breadth, 0.9)
    if table[:, 4].min() < touch.breadth * 2 + 20:
        from_end = to_end + both * (0.55 * _fray(touch)) + (lane * askew - 0.5 * abs(askew))
        np.minimum(inside, from_end, out=inside)
    share = inside * (1 / (touch.soft + 1)) if touch.soft else inside * scale + 0.5
    if table[:, 5].min() < 2.2 * (brush.parting + brush.bite):
        cloth = weave(ground, scale, box) * (brush.bite * min(ground.tooth, 1))
        parted = (hair * 2.4 if blade else both + hair) * (0.4 * brush.parting)
        # The outer hairs starve first.
        np.minimum(share, parted + (supply + cloth - lane * lane) * 0.8 + 0.75, out=share)
    depth, allowed = shapes.limits[params.bounds] if params.limited else (None, None)
    if depth:
        region = shapes.sampled(depth, scale, box)
        if touch.overshoot:
            region = region + lock * min(0.25 + 0.3 * abs(touch.overshoot), 2) + touch.overshoot
        np.minimum(share, region * scale + 0.5, out=share)
        np.minimum(inside, region * 1.5 + 0.5, out=inside)
    share.clip(0, 1, out=share)
    share *= own
    if allowed:
        share *= shapes.sampled(allowed, scale, box)
    return Contact(box, share, hair, lock, inside, lane, row)


def looked_up(table: Grid, rows: NDArray[np.intp]) -> Grid:
    """A grid for each column of the table, at `rows`. In wasm a row costs little more than one number."""
    return table.take(rows, axis=0, mode="clip").transpose(2, 0, 1)


def cells(touch: Touch, met: Contact) -> NDArray[np.intp]:
    """Which tuft passed over each pixel, in which row. Hairs stray, which turns the steps into streaks."""
    stray = (met.hair + met.lock) * 0.4
    tuft = ((met.lane + 1) * (touch.tufts / 2) + stray).clip(0, touch.tufts - 1).astype(np.intp)
    return (met.row + stray).clip(0, touch.rows - 1).astype(np.intp) * touch.tufts + tuft


def _fray(touch: Touch) -> float:
    parting = min(0.3 + touch.params.brush.parting, 1)
    return min(0.2 + 0.2 * touch.breadth, 4.5, 0.045 * touch.along.item(-1)) * parting


def _along(touch: Touch, piece: TouchPiece, chord: complex, scale: float) -> Grid:
    """A table of all that depends only on distance along the stroke, in steps too fine to see."""
    along, start = touch.along, touch.points.item(piece.first)
    first, last, length = along.item(piece.first), along.item(piece.last), along.item(-1)
    count = int((last - first) * scale * _STEPS_TO_THE_PIXEL) + 2
    at = np.arange(0.5, count) * ((last - first) / count) + first
    table = np.empty((count, 8), np.float32)
    aside, slant, half, rim, to_end, supply, row, hair_row = table.T
    aside[:] = np.interp(at, along, ((touch.points - start) * chord.conjugate()).imag)
    slant[:] = np.interp(at, along, 1 / np.maximum((touch.headings * chord.conjugate()).real, 0.6))
    half[:] = rim[:] = np.interp(at, along, touch.half)
    supply[:], row[:] = np.interp(at, along, touch.supply), at / ROW + 0.5
    (landing, leaving), fray = touch.ends, _fray(touch)
    if first < landing or last > length - leaving:
        rounding = np.interp(at, (0, landing, length - leaving, length), (1, 0, 0, 1))
        rim *= np.sqrt(1 - min(touch.params.brush.cap, 0.999) * rounding * rounding)
    # Where the tool leaves the canvas, the hairs let go one by one.
    leaving_slope = 2.2 if touch.goes_on else 0.75
    to_end[:] = np.minimum(at * 2.2 - 1.5 * fray, (length - at) * leaving_slope - 1.3 * fray)
    offset = (touch.seed >> 9) % HAIR_SIDE + 16 * HAIR_SIDE
    hair_row[:] = np.floor(at + (touch.after + touch.seed) % HAIR_SIDE) % HAIR_SIDE * HAIR_SIDE + offset
    if touch.twist is not None:
        hair_row += np.interp(at, along, touch.twist) * HAIRS_TO_THE_UNIT
    return table
