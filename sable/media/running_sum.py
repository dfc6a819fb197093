"""The sum of many overlapping grids, moved from one set of them to the next at the cost of the difference."""

from collections.abc import Callable, Collection, Hashable
from itertools import filterfalse
from threading import RLock
from typing import Generic, TypeVar

import numpy as np
from numpy.typing import NDArray

from sable.geometry.box import Box
from sable.media.pausing import pause_point

Part = TypeVar("Part", bound=Hashable)
Term = tuple[Box, NDArray[np.integer]]
"""Whole numbers over a box, in one or more channels."""

_FAR = 4
"""Taking away more parts than this at once is a sign that two sets are being asked for by turns."""


class RunningSum(Generic[Part]):
    """The terms are whole numbers, so a sum is exact whatever was asked for before it.

    Mark after mark lies under much the same parts. Each part is then worked out about once, and not once for
    every mark. An edit asks for each mark's old set and then its new one, so up to two sums are kept.
    """

    def __init__(self, window: Box, channels: int, term: Callable[[Part], Term]) -> None:
        self._window, self._term, self._lock = window, term, RLock()
        self._sums = [(dict[Part, Box](), np.zeros((channels, *window.shape), np.int32))]
        """Each sum, after the parts that are in it and their boxes."""

    def over(self, parts: Collection[Part], box: Box) -> NDArray[np.int32]:
        """A new array of the sum of the parts' terms, channels first, in any box."""
        with self._lock:
            total = self.catch_up(parts, box)
            out = np.zeros((len(total), *box.shape), np.int32)
            if shared := box & self._window:
                out[:, *shared.inside(box)] = total[:, *shared.inside(self._window)]
        return out

    def catch_up(self, parts: Collection[Part], box: Box) -> NDArray[np.int32]:
        """Make a sum right in a box. Parts that lie elsewhere can stay, since they add nothing there."""
        with self._lock:
            wanted = set(parts)
            ways = [
                ([p for p in held.keys() - wanted if held[p].meets(box)], held, total)
                for held, total in self._sums
            ]
            extra, held, total = min(ways, key=lambda way: len(way[0]) + len(wanted.difference(way[1])))
            if len(extra) > _FAR and len(self._sums) == 1:
                self._sums.append((held.copy(), total.copy()))
            for part in extra:
                self._apply(np.subtract, part, total)
                del held[part]
                pause_point((id(total), part, "out"))
            for part in filterfalse(held.__contains__, parts):
                held[part] = self._apply(np.add, part, total)
                pause_point((id(total), part, "in"))
        return total

    def _apply(self, operation: np.ufunc, part: Part, total: NDArray[np.int32]) -> Box:
        box, values = self._term(part)
        if shared := box & self._window:
            within = total[:, *shared.inside(self._window)]
            operation(within, values[..., *shared.inside(box)], out=within)
        return box
