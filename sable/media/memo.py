"""A cache bounded in bytes."""

from collections import deque
from collections.abc import Callable, Hashable
from threading import Lock
from typing import TypeVar

from sable.media.pausing import pause_point

Key = TypeVar("Key", bound=Hashable)
Value = TypeVar("Value")


class Memo(dict[Key, Value]):
    """`memo[key]` is `make(key)`, remembered until newer values have taken up the room.

    Hits come by the thousand, and here each is a bare dict lookup. In wasm one of cachetools's costs 4 µs.
    """

    def __init__(self, make: Callable[[Key], Value], size: Callable[[Value], int], megabytes: int) -> None:
        self._make, self._size, self._limit = make, size, megabytes << 20
        self._oldest_first: deque[tuple[Key, int]] = deque()
        self._held, self._keeping = 0, Lock()

    def __missing__(self, key: Key) -> Value:
        self.keep(key, value := self._make(key))
        pause_point((id(self), key))
        return value

    def keep(self, key: Key, value: Value) -> None:
        """Remember a value that was computed without `make`."""
        with self._keeping:
            if key in self:
                return
            self[key] = value
            self._oldest_first.append((key, size := self._size(value)))
            self._held += size
            while self._held > self._limit and len(self) > 1:
                oldest, size = self._oldest_first.popleft()
                del self[oldest]
                self._held -= size

    def cache_clear(self) -> None:
        self.clear()
        self._oldest_first.clear()
        self._held = 0
