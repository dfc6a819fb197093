"""A canvas's picture, worked out again only where its paint has changed."""

from collections.abc import Callable
from copy import copy
from functools import reduce
from operator import or_

import numpy as np

from sable.geometry.box import NOWHERE, Box
from sable.imaging.picture import Picture

_TILE_PX = 32
_PATCH_PX = 20_000
"""Each rectangle that is sent to the page costs as much as copying this many pixels."""


class PixelCache:
    """The pixels of a canvas's window, with the tiles that are stale. Boxes are in canvas pixels."""

    def __init__(self, window: Box) -> None:
        self._window, self._tiles = window, window.scaled(1 / _TILE_PX)
        self._picture = np.empty((*window.shape, 4), np.uint8)
        self._stale = np.ones(self._tiles.shape, bool)
        self._changes = [window]

    def invalidate(self, box: Box) -> None:
        if box := box & self._window:
            self._stale[box.scaled(1 / _TILE_PX).inside(self._tiles)] = True
            self._changes.append(box)

    def take_changes(self) -> list[Box]:
        changes, self._changes = self._changes, []
        if _cost(whole := reduce(or_, changes, NOWHERE)) <= sum(map(_cost, changes)):
            return [whole]
        apart: list[Box] = []
        for box in changes:
            near = next((each for each in apart if _cost(each | box) <= _cost(each) + _cost(box)), NOWHERE)
            apart = [*(other for other in apart if other is not near), near | box]
        return apart

    def refresh(self, render: Callable[[Box], Picture]) -> bool:
        """Render one row of the stale tiles, and say whether there was one."""
        row = self._tiles.top + int(self._stale.any(axis=1).argmax())
        return self._render(Box(self._tiles.left, row, self._tiles.right, row + 1), render)

    def pixels(self, box: Box, render: Callable[[Box], Picture]) -> Picture:
        """A box's pixels, in a new array. `render` makes any that are stale from the paint as it stands."""
        self._render(box.scaled(1 / _TILE_PX), render)
        return self._picture[box.inside(self._window)].copy()

    def copy(self) -> "PixelCache":
        other = copy(self)
        other._picture, other._stale = self._picture.copy(), self._stale.copy()
        other._changes = [self._window]
        return other

    def _render(self, tiles: Box, render: Callable[[Box], Picture]) -> bool:
        if not (stale := self._stale[tiles.inside(self._tiles)]).any():
            return False
        rows, columns = np.diff(stale, prepend=False, append=False).nonzero()
        for row, (first, last) in zip(rows[::2].tolist(), columns.reshape(-1, 2).tolist(), strict=True):
            run = Box(first, row, last, row + 1).moved(tiles.left, tiles.top).times(_TILE_PX) & self._window
            self._picture[run.inside(self._window)] = render(run)
        stale[:] = False
        return True


def _cost(box: Box) -> int:
    return _PATCH_PX + box.area
