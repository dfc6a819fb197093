"""Finding what lies near a box, at a cost that does not grow with everything that lies elsewhere."""

from collections.abc import Collection, Hashable, Iterable, Iterator
from itertools import chain, product
from typing import Generic, TypeVar

from sable.geometry.box import Box

Item = TypeVar("Item", bound=Hashable)
Bucket = tuple[Hashable, int, int]
"""A key, which keeps unrelated items apart, and a tile's row and column."""

TILE = 32
"""The side of a tile, in the units of the boxes: sheet units in oil, and nodes in watercolour."""
_MOST_TILES = 40
_EVERYWHERE = [1 << 30], [0]


def tiles_under(box: Box) -> Box:
    return Box(box.left // TILE, box.top // TILE, (box.right - 1) // TILE + 1, (box.bottom - 1) // TILE + 1)


def buckets(keys: Iterable[Hashable], box: Box) -> Iterable[Bucket]:
    tiles = tiles_under(box)
    return product(keys, range(tiles.top, tiles.bottom), range(tiles.left, tiles.right))


def sized_buckets(keys: Iterable[Hashable], box: Box) -> Iterable[Bucket]:
    """Where to file an item of any size. A large one has a single bucket, which `search_buckets` names."""
    return buckets(keys, box) if tiles_under(box).area <= _MOST_TILES else product(keys, *_EVERYWHERE)


def search_buckets(keys: Collection[Hashable], box: Box) -> Iterable[Bucket]:
    return chain(product(keys, *_EVERYWHERE), buckets(keys, box))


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
        return set(self.each(where))

    def each(self, where: Iterable[Bucket]) -> Iterator[Item]:
        """The items one at a time, and perhaps more than once."""
        return chain.from_iterable(filter(None, map(self._items.get, where)))

    def copy(self) -> "SpatialGrid[Item]":
        other = SpatialGrid[Item]()
        other._items = dict(zip(self._items, map(list, self._items.values()), strict=True))
        return other
