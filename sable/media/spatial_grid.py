"""Finding what lies near a box, at a cost that does not grow with everything that lies elsewhere."""

from collections.abc import Hashable, Iterable
from itertools import chain, product
from typing import Generic, TypeVar

from sable.geometry.box import Box

Item = TypeVar("Item", bound=Hashable)

_SQUARE_BITS = 5


class SpatialGrid(Generic[Item]):
    """Items filed by the squares that their boxes touch, in any number of separate drawers."""

    def __init__(self) -> None:
        self._squares: dict[tuple[Hashable, int, int], list[Item]] = {}

    def add(self, item: Item, drawers: Iterable[Hashable], box: Box) -> None:
        for square in _squares(drawers, box):
            self._squares.setdefault(square, []).append(item)

    def remove(self, item: Item, drawers: Iterable[Hashable], box: Box) -> None:
        for square in _squares(drawers, box):
            self._squares[square].remove(item)
            if not self._squares[square]:
                del self._squares[square]

    def copy(self) -> "SpatialGrid[Item]":
        other = SpatialGrid[Item]()
        other._squares = dict(zip(self._squares, map(list, self._squares.values()), strict=True))
        return other

    def near(self, drawers: Iterable[Hashable], box: Box) -> set[Item]:
        """Every item in these drawers whose box meets this one, and some that only come close."""
        return set(chain.from_iterable(filter(None, map(self._squares.get, _squares(drawers, box)))))


def _squares(drawers: Iterable[Hashable], box: Box) -> Iterable[tuple[Hashable, int, int]]:
    columns = range(box.left >> _SQUARE_BITS, (box.right - 1 >> _SQUARE_BITS) + 1)
    rows = range(box.top >> _SQUARE_BITS, (box.bottom - 1 >> _SQUARE_BITS) + 1)
    return product(drawers, columns, rows)
