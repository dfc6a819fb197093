"""Every touch of a painting, filed by the tiles under it, and those that are waiting to be laid."""

import heapq
from collections.abc import Iterable
from copy import copy
from itertools import product

from sable.geometry.box import Box
from sable.media.oil.compositing.surface import Tile, tiles_under
from sable.media.oil.touches.touch import Touch


class ReplayQueue:
    """A touch is known by its order."""

    def __init__(self) -> None:
        self.touches: dict[int, Touch] = {}
        self.waiting: list[int] = []
        """A heap, so the earliest is first."""
        self._is_waiting: set[int] = set()
        self._on_tile: dict[Tile, set[int]] = {}

    def add(self, touch: Touch) -> None:
        self.touches[touch.order] = touch
        for tile in _tiles(piece.box for piece in touch.pieces):
            self._on_tile.setdefault(tile, set()).add(touch.order)

    def remove(self, order: int) -> Touch:
        touch = self.touches.pop(order)
        for tile in _tiles(piece.box for piece in touch.pieces):
            self._on_tile[tile].remove(order)
        return touch

    def near(self, boxes: Iterable[Box]) -> set[int]:
        return set[int]().union(*(self._on_tile.get(tile, ()) for tile in _tiles(boxes)))

    def ask_for(self, orders: Iterable[int]) -> None:
        for order in set(orders) - self._is_waiting:
            self._is_waiting.add(order)
            heapq.heappush(self.waiting, order)

    def ask_again(self, tile: Tile, after: int) -> None:
        self.ask_for([order for order in self._on_tile.get(tile, ()) if order > after])

    def take(self) -> int:
        self._is_waiting.remove(order := heapq.heappop(self.waiting))
        return order

    def copy(self) -> "ReplayQueue":
        other = copy(self)
        other.touches, other.waiting, other._is_waiting = (
            self.touches.copy(),
            self.waiting.copy(),
            self._is_waiting.copy(),
        )
        other._on_tile = {tile: orders.copy() for tile, orders in self._on_tile.items()}
        return other


def _tiles(boxes: Iterable[Box]) -> set[Tile]:
    spans = map(tiles_under, boxes)
    return {
        tile for span in spans for tile in product(range(span.top, span.bottom), range(span.left, span.right))
    }
