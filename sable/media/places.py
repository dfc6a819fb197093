"""Finding what lies near a box, at a cost that does not grow with everything that lies elsewhere."""

from collections import defaultdict
from collections.abc import Hashable, Iterable, Mapping
from typing import Generic, TypeVar

from sable.geometry.box import Box

Item = TypeVar("Item", bound=Hashable)

_SQUARE_BITS = 5


class Places(Generic[Item]):
    """Items filed by the squares that their boxes touch, in any number of separate drawers."""

    def __init__(self) -> None:
        self._squares: defaultdict[tuple[Hashable, int, int], set[Item]] = defaultdict(set)

    def add(self, item: Item, drawers: Iterable[Hashable], box: Box) -> None:
        for square in _squares(drawers, box):
            self._squares[square].add(item)

    def remove(self, item: Item, drawers: Iterable[Hashable], box: Box) -> None:
        for square in _squares(drawers, box):
            self._squares[square].remove(item)
            if not self._squares[square]:
                del self._squares[square]

    def copy(self, twins: Mapping[Item, Item]) -> "Places[Item]":
        """The same places, holding each item's twin."""
        other = Places[Item]()
        other._squares.update(
            {key: set(map(twins.__getitem__, items)) for key, items in self._squares.items()}
        )
        return other

    def near(self, drawers: Iterable[Hashable], box: Box) -> set[Item]:
        """Every item in these drawers whose box meets this one, and some that only come close."""
        return set[Item]().union(*filter(None, map(self._squares.get, _squares(drawers, box))))


def _squares(drawers: Iterable[Hashable], box: Box) -> list[tuple[Hashable, int, int]]:
    columns = range(box.left >> _SQUARE_BITS, (box.right - 1 >> _SQUARE_BITS) + 1)
    rows = range(box.top >> _SQUARE_BITS, (box.bottom - 1 >> _SQUARE_BITS) + 1)
    return [(drawer, x, y) for drawer in drawers for x in columns for y in rows]
