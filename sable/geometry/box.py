"""Whole-number rectangles, in whatever grid their owner counts."""

from __future__ import annotations

import math
from collections.abc import Iterator

from msgspec import Struct


class Box(Struct, frozen=True, gc=False):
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

    @property
    def area(self) -> int:
        return self.width * self.height if self else 0

    def __bool__(self) -> bool:
        return self.right > self.left and self.bottom > self.top

    def __iter__(self) -> Iterator[int]:
        return iter((self.left, self.top, self.right, self.bottom))

    def __and__(self, other: Box) -> Box:
        # This runs for every pair of neighbouring marks, and in wasm min and max would triple its cost.
        return Box(
            self.left if self.left > other.left else other.left,  # noqa: FURB136
            self.top if self.top > other.top else other.top,  # noqa: FURB136
            self.right if self.right < other.right else other.right,  # noqa: FURB136
            self.bottom if self.bottom < other.bottom else other.bottom,  # noqa: FURB136
        )

    def __or__(self, other: Box) -> Box:
        if not (self and other):
            return self or other
        left, top = min(self.left, other.left), min(self.top, other.top)
        return Box(left, top, max(self.right, other.right), max(self.bottom, other.bottom))

    def meets(self, other: Box) -> bool:
        across = self.left < other.right and other.left < self.right
        return across and self.top < other.bottom and other.top < self.bottom

    def grown(self, by: int) -> Box:
        return Box(self.left - by, self.top - by, self.right + by, self.bottom + by)

    def moved(self, dx: int, dy: int) -> Box:
        return Box(self.left + dx, self.top + dy, self.right + dx, self.bottom + dy)

    def times(self, by: int) -> Box:
        return Box(self.left * by, self.top * by, self.right * by, self.bottom * by)

    def scaled(self, by: float) -> Box:
        """The smallest box that holds this one on a grid `by` times as fine."""
        return Box.around(self.left * by, self.top * by, self.right * by, self.bottom * by)

    def inside(self, outer: Box) -> tuple[slice, slice]:
        """The index of this box in an array that covers `outer`."""
        x, y = outer.left, outer.top
        return slice(self.top - y, self.bottom - y), slice(self.left - x, self.right - x)

    @property
    def index(self) -> tuple[slice, slice]:
        """The index of this box in an array that starts at the origin."""
        return self.inside(NOWHERE)

    def strips(self, rows: int) -> Iterator[Box]:
        for top in range(self.top, self.bottom, rows):
            yield Box(self.left, top, self.right, min(top + rows, self.bottom))


NOWHERE = Box(0, 0, 0, 0)
