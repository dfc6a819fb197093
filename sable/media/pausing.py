"""Lets a long computation give way to the person, and be taken up again.

A plain loop is written as Steps. A computation that recurses through caches is run as Attempts: a pause
abandons it just after it has cached a partial result, which the next attempt finds, and so gets further.
"""

from collections.abc import Callable, Generator, Hashable, Iterable
from typing import Any, TypeVar

T = TypeVar("T")
Steps = Generator[None, None, T]
"""A computation that yields wherever it can be left for a while."""

clock: Callable[[], float] | None = None
"""A host that has one thread, and a person to listen to, sets this. Without it nothing pauses."""

_ATTEMPT_S = 0.02


def completed(steps: Steps[T]) -> T:
    try:
        while True:
            next(steps)
    except StopIteration as end:
        result: T = end.value
    return result


class Paused(Exception):
    """The attempt has had its time."""


class Attempts:
    """The attempts at one computation, which must change nothing but caches until it has its result."""

    def __init__(self) -> None:
        self._cached: set[int] = set()
        """Hashes of the keys, which may be large."""
        self._until: float | None = None
        self._begun: tuple[Hashable, Steps[Any]] | None = None

    def run(self, compute: Callable[[], T]) -> T:
        global _running  # noqa: PLW0603
        _running, self._until = self, None
        try:
            result = compute()
        finally:
            _running = None
        self._cached.clear()
        self._begun = None
        return result

    def note(self, key: int, now: float) -> None:
        """Only a new result may end an attempt. One that the cache had lost is no sign of progress."""
        if key not in self._cached:
            self._cached.add(key)
            self._until = self._until or now + _ATTEMPT_S
            if now > self._until:
                raise Paused

    def resume(self, key: Hashable, steps: Steps[T], now: Callable[[], float]) -> T:
        if hash(key) in self._cached:
            return completed(steps)
        if self._begun and self._begun[0] == key:
            (_, steps), self._begun = self._begun, None
        self._until = self._until or now() + _ATTEMPT_S
        try:
            while not next(steps) and now() < self._until:
                pass
        except StopIteration as end:
            result: T = end.value
            self._cached.add(hash(key))
            return result
        self._begun = key, steps
        raise Paused


_running: Attempts | None = None


def pause_point(key: Hashable) -> None:
    """Say that the result with this key has just been cached. Raises Paused if time is up."""
    if clock and _running:
        _running.note(hash(key), clock())


def resumable(key: Hashable, steps: Steps[T]) -> T:
    """The result of some steps. If an attempt pauses among them, the next goes on from there."""
    return _running.resume(key, steps, clock) if clock and _running else completed(steps)


def listed(items: Iterable[T]) -> Steps[list[T]]:
    found = []
    for item in items:
        found.append(item)
        yield
    return found
