"""The paint on part of the canvas at one scale, in tiles that can each be rewound to an earlier touch."""

from collections import deque
from collections.abc import Iterator
from copy import copy

import numpy as np

from sable.geometry.box import Box
from sable.imaging.grid import Grid
from sable.media.field import extent
from sable.media.oil.laying import paint
from sable.media.oil.laying.contact import Contact, contact
from sable.media.oil.materials.textures import PrimedGround
from sable.media.oil.touches.touch import Touch, TouchPiece
from sable.media.spatial_grid import TILE, tiles_under

BARE = -1
STEP_PX = 120_000
"""About the most pixels that are worked between two chances to listen to the person."""
_CHECKPOINT_BYTES = 32 << 20
_WORTH_A_CHECKPOINT = 20
"""A tile gets a new checkpoint after this many touches."""

Tile = tuple[int, int]
"""A tile's row and column."""


Contacts = dict[tuple[TouchPiece, Box], Contact]
"""Those of a touch's contacts that are already known."""


def steps_over(box: Box) -> Iterator[Box]:
    """Strips of about STEP_PX at most. Their height is even, so every other row is the same rows in each."""
    return box.strips(STEP_PX // box.width + 2 & ~1) if box else iter(())


class PaintSurface:
    def __init__(self, ground: PrimedGround, scale: float, window: Box, sheet: Box) -> None:
        window = Box(window.left - 1, window.top - 1, window.right, window.bottom)  # Light needs a border.
        self.ground, self.scale, self.window = ground, scale, window
        self.state = np.empty((paint.PLANES, *window.shape), np.float32)
        self._prime(window)
        self._tile_px = round(TILE * scale)
        self._last = np.full(tiles_under(sheet).shape, np.iinfo(np.int64).max)
        """The order of the latest touch on each tile. Those outside the window are never due another."""
        self._tiles = window.scaled(1 / self._tile_px) & tiles_under(sheet)
        self._last[self._tiles.index] = BARE
        self._highest = BARE
        self._since = np.zeros(self._last.shape, np.int32)
        self._checkpoints: dict[Tile, dict[int, Grid]] = {}
        self._oldest_first: deque[tuple[Tile, int]] = deque()

    def over(self, box: Box) -> Grid:
        return self.state[:, *box.inside(self.window)]

    def rewind(self, box: Box, order: int) -> list[tuple[Tile, int]]:
        """Rewind the tiles under a box of sheet units to before a touch, or earlier.

        Returns each tile that was rewound, with the order of the latest touch that it still has.
        """
        tiles, found = tiles_under(box) & self._tiles, list[tuple[Tile, int]]()
        if order > self._highest or not tiles:
            return found
        for row, column in np.argwhere(self._last[tiles.index] >= order).tolist():
            tile = row + tiles.top, column + tiles.left
            kept = {at: state for at, state in self._checkpoints.get(tile, {}).items() if at < order}
            self._checkpoints[tile] = kept
            self._last[tile], self._since[tile] = (at := max(kept, default=BARE)), 0
            if kept:
                self.over(self._pixels_of(tile))[:] = kept[at]
            else:
                self._prime(self._pixels_of(tile))
            found.append((tile, at))
        return found

    def contact_of(self, touch: Touch, piece: TouchPiece, box: Box) -> Contact:
        return contact(touch, piece, self.ground, self.scale, box)

    def lay(self, touch: Touch, carried: Grid | None, met: Contacts, *, undoable: bool) -> Iterator[Box]:
        """Lay a touch on the tiles that lack it, and yield each box of pixels as it changes.

        The tiles count as having the touch from the first. If `undoable`, they get a checkpoint before it.
        """
        due, spans = self._last < touch.order, [tiles_under(piece.box) for piece in touch.pieces]
        under = np.zeros(due.shape, bool)
        for span in spans:
            under[span.index] = True
        under &= due
        rows, columns = (under & (self._since >= (1 if undoable else _WORTH_A_CHECKPOINT))).nonzero()
        for tile in zip(rows.tolist(), columns.tolist(), strict=True):
            self._checkpoint(tile)
        self._last[under] = touch.order
        self._since += under
        self._highest = max(self._highest, touch.order)
        for piece, span in zip(touch.pieces, spans, strict=True):
            flags = due[span.index]
            if not (count := np.count_nonzero(flags)):
                continue
            whole = piece.box.scaled(self.scale) & self.window
            if count < flags.size:
                whole &= extent(flags, span).times(self._tile_px)
            for box in steps_over(whole):
                each = met.get((piece, box)) or self.contact_of(touch, piece, box)
                if count < flags.size:
                    due_by_row = due[np.arange(box.top, box.bottom) // self._tile_px]
                    each.share[:] *= due_by_row[:, np.arange(box.left, box.right) // self._tile_px]
                paint.lay(self.over(box), touch, each, carried)
                yield box

    def copy(self) -> "PaintSurface":
        other = copy(self)
        other.state, other._last, other._since = self.state.copy(), self._last.copy(), self._since.copy()
        other._checkpoints = {tile: kept.copy() for tile, kept in self._checkpoints.items()}
        other._oldest_first = self._oldest_first.copy()
        return other

    def _checkpoint(self, tile: Tile) -> None:
        at, self._since[tile] = int(self._last[tile]), 0
        self._checkpoints.setdefault(tile, {})[at] = self.over(self._pixels_of(tile)).copy()
        self._oldest_first.append((tile, at))
        if len(self._oldest_first) * self._tile_px**2 * paint.PLANES * 4 > _CHECKPOINT_BYTES:
            tile, at = self._oldest_first.popleft()
            self._checkpoints[tile].pop(at, None)

    def _pixels_of(self, tile: Tile) -> Box:
        return Box(0, 0, 1, 1).moved(tile[1], tile[0]).times(self._tile_px) & self.window

    def _prime(self, box: Box) -> None:
        state = self.over(box)
        state[:] = 0
        state[paint.UNDER].view(np.uint32)[:] = paint.packed(self.ground.colour)
