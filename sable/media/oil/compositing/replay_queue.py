"""Every touch of a painting, filed by the tiles under it, and those that are waiting to be laid."""

import heapq
from collections.abc import Iterable
from copy import copy

from sable.geometry.box import Box
from sable.media.oil.compositing.surface import Tile
from sable.media.oil.touches.touch import Touch
from sable.media.spatial_grid import Bucket, SpatialGrid, buckets

_KEY = "touches"


class ReplayQueue:
    """The touches and the queue of those to be laid. A touch's `order` serves as its id."""

    def __init__(self) -> None:
        self.touches: dict[int, Touch] = {}
        self.waiting: list[int] = []
        """The orders of the touches to be laid, as a heap with the earliest first."""
        self._is_waiting: set[int] = set()
        self._grid = SpatialGrid[int]()

    def add(self, touch: Touch) -> None:
        self.touches[touch.order] = touch
        self._grid.add(touch.order, _buckets(piece.box for piece in touch.pieces))

    def remove(self, order: int) -> Touch:
        touch = self.touches.pop(order)
        self._grid.remove(order, _buckets(piece.box for piece in touch.pieces))
        return touch

    def near(self, boxes: Iterable[Box]) -> set[int]:
        return self._grid.find(_buckets(boxes))

    def push(self, orders: Iterable[int]) -> None:
        for order in set(orders) - self._is_waiting:
            self._is_waiting.add(order)
            heapq.heappush(self.waiting, order)

    def push_after(self, tile: Tile, after: int) -> None:
        self.push([order for order in self._grid.find([(_KEY, *tile)]) if order > after])

    def pop(self) -> int:
        self._is_waiting.remove(order := heapq.heappop(self.waiting))
        return order

    def copy(self) -> "ReplayQueue":
        other = copy(self)
        other.touches, other._grid = self.touches.copy(), self._grid.copy()
        other.waiting, other._is_waiting = self.waiting.copy(), self._is_waiting.copy()
        return other


def _buckets(boxes: Iterable[Box]) -> set[Bucket]:
    return {bucket for box in boxes for bucket in buckets([_KEY], box)}
