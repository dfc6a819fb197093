"""Finding what lies near a box, at a cost that does not grow with everything that lies elsewhere."""

from collections.abc import Hashable, Iterable
from itertools import chain, product
from typing import Generic, TypeVar

from sable.geometry.box import Box

Item = TypeVar("Item", bound=Hashable)
Bucket = tuple[Hashable, int, int]
"""A key, which keeps unrelated items apart, and a tile's row and column."""

TILE = 32
"""The side of a tile, in the units of the boxes: sheet units in oil, and nodes in watercolour."""


def tiles_under(box: Box) -> Box:
    return Box(box.left // TILE, box.top // TILE, (box.right - 1) // TILE + 1, (box.bottom - 1) // TILE + 1)


def buckets(keys: Iterable[Hashable], box: Box) -> Iterable[Bucket]:
    tiles = tiles_under(box)
    return product(keys, range(tiles.top, tiles.bottom), range(tiles.left, tiles.right))


class SpatialGrid(Generic[Item]):
    """Items filed by the tiles that they touch, so a search also finds some that only come close."""

    def __init__(self) -> None:
        self._items: dict[Bucket, list[Item]] = {}

    def add(self, item: Item, where: Iterable[Bucket]) -> None:
        for bucket in where:
            self._items.setdefault(bucket, []).append(item)

    def remove(self, item: Item, where: Iterable[Bucket]) -> None:
        for bucket in where:
            self._items[bucket].remove(item)
            if not self._items[bucket]:
                del self._items[bucket]

    def find(self, where: Iterable[Bucket]) -> set[Item]:
        return set(chain.from_iterable(filter(None, map(self._items.get, where))))

    def copy(self) -> "SpatialGrid[Item]":
        other = SpatialGrid[Item]()
        other._items = dict(zip(self._items, map(list, self._items.values()), strict=True))
        return other
