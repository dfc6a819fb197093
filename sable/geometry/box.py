"""Whole-number rectangles, in whatever grid their owner counts."""

from __future__ import annotations

import math
from collections.abc import Iterator
from typing import NamedTuple


class Box(NamedTuple):
    """Columns `left` up to but not including `right`, rows likewise. An empty box is false."""

    left: int
    top: int
    right: int
    bottom: int

    @classmethod
    def around(cls, left: float, top: float, right: float, bottom: float) -> Box:
        return cls(math.floor(left), math.floor(top), math.ceil(right), math.ceil(bottom))

    @property
    def width(self) -> int:
        return self.right - self.left

    @property
    def height(self) -> int:
        return self.bottom - self.top

    @property
    def shape(self) -> tuple[int, int]:
        return self.bottom - self.top, self.right - self.left

    def __bool__(self) -> bool:
        return self.right > self.left and self.bottom > self.top

    def __and__(self, other: Box) -> Box:
        a, b, c, d = self
        e, f, g, h = other
        return Box(a if a > e else e, b if b > f else f, c if c < g else g, d if d < h else h)

    def __or__(self, other: Box) -> Box:
        if not (self and other):
            return self or other
        a, b, c, d = self
        e, f, g, h = other
        return Box(min(a, e), min(b, f), max(c, g), max(d, h))

    def grown(self, by: int) -> Box:
        return Box(self.left - by, self.top - by, self.right + by, self.bottom + by)

    def scaled(self, by: float) -> Box:
        """The smallest box that holds this one on a grid `by` times as fine."""
        return Box.around(self.left * by, self.top * by, self.right * by, self.bottom * by)

    def inside(self, outer: Box) -> tuple[slice, slice]:
        """The index of this box in an array that covers `outer`."""
        x, y = outer.left, outer.top
        return slice(self.top - y, self.bottom - y), slice(self.left - x, self.right - x)

    def strips(self, rows: int) -> Iterator[Box]:
        for top in range(self.top, self.bottom, rows):
            yield Box(self.left, top, self.right, min(top + rows, self.bottom))


NOWHERE = Box(0, 0, 0, 0)
