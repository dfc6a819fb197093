"""How long a painting takes to draw, estimated without drawing it. Every route that takes marks asks this."""

from collections.abc import Iterable

import numpy as np

from sable.document.mark import Mark
from sable.document.painting import Painting
from sable.document.refusal import Refusal
from sable.document.sheet import Sheet
from sable.geometry.box import NOWHERE, Box
from sable.geometry.path import flatten
from sable.media import medium_of

MAX_EFFORT = 5_000
"""In plain watercolour washes over a landscape sheet. docs/limits.md compares that with real paintings."""

_SQUARES = 8
_OF_A_PAIR = 5e-5
"""Of a mark and a later one that acts through the layers, in one square of the sheet."""


class Effort:
    """The effort of one painting after another, at the cost of the marks in which they differ."""

    def __init__(self, limit: float = MAX_EFFORT) -> None:
        self.limit, self._weighed, self._own = limit, Painting(), 0.0
        self._counts = np.zeros((2, _SQUARES, _SQUARES))
        """In each square, the marks that lay paint and those that act on others."""

    def of(self, painting: Painting, most: float = np.inf) -> float:
        """Weighing stops, with some figure over `most`, as soon as it is past that."""
        if painting.sheet.ground != self._weighed.sheet.ground:
            self._start(painting.sheet)
        was, ids = self._weighed, painting.differences(self._weighed)
        self._weighed = painting
        self._add((was.marks[key] for key in ids if key in was.marks), -1, np.inf)
        if not self._add((painting.marks[key] for key in ids if key in painting.marks), 1, most):
            total = self._own
            self._start(painting.sheet)
            return total
        return self._own + _OF_A_PAIR * float(np.vdot(*self._counts))

    def take_over(self, other: "Effort") -> None:
        """Go on from what another has weighed."""
        self._weighed, self._own, self._counts = other._weighed, other._own, other._counts

    def check(self, before: Painting | None, after: Painting) -> None:
        """Refuse a painting past the limit, unless it is no heavier than the one before it."""
        if (effort := self.of(after, self.limit)) <= self.limit:
            return
        if before is None or (was := self.of(before)) <= self.limit or self.of(after, was) > was + 1e-6:
            raise Refusal(
                f"That would take too long to draw: as long as {effort:,.0f} or more washes over the whole "
                f"sheet, and the most is {self.limit:,}. Use fewer or smaller marks."
            )

    def _start(self, sheet: Sheet) -> None:
        self._weighed, self._own, self._counts[:] = Painting(sheet), 0.0, 0

    def _add(self, marks: Iterable[Mark], sign: int, most: float) -> bool:
        sheet, medium = self._weighed.sheet, medium_of(self._weighed.sheet)
        side = max(sheet.size) / _SQUARES
        for mark in marks:
            self._own += sign * medium.effort(mark, sheet)
            if self._own > most:
                return False
            box = flatten(mark.path).box.grown(1 + int((mark.width or 0) / 2)) & Box(0, 0, *sheet.size)
            squares = (box or NOWHERE).scaled(1 / side).index
            self._counts[0, *squares] += sign * (mark.mask or not mark.special)
            if mark.mask or mark.reworks:
                self._counts[1, *squares] += sign
        return True
