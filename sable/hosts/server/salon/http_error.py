"""A refusal with an HTTP status."""

import math
from collections.abc import Iterator
from contextlib import contextmanager
from threading import Lock

from sable.document.refusal import Refusal
from sable.hosts.server.salon.wording import time_to_wait

_LOCK_TIMEOUT_S = 15


class HttpError(Refusal):
    """`for_people` is what a page says instead of `message`, where that is worded for an agent."""

    def __init__(
        self, status: int, message: str, retry_after_s: float | None = None, *, for_people: str | None = None
    ) -> None:
        wait_s = None if retry_after_s is None else max(1, math.ceil(retry_after_s))
        super().__init__(message + (f" Try again in {wait_s:,} s." if wait_s else ""))
        self.status = status
        self.for_people = (for_people or message) + (
            f" Try again in {time_to_wait(wait_s)}." if wait_s else ""
        )
        self.headers = {"Retry-After": str(wait_s)} if wait_s else {}
        if status == 401:
            self.headers["WWW-Authenticate"] = "Bearer"


@contextmanager
def locked(lock: Lock, what: str) -> Iterator[None]:
    """Hold a lock, or refuse with 503 if it is not free soon: waiting ties up one of the server's threads."""
    if not lock.acquire(timeout=_LOCK_TIMEOUT_S):
        raise HttpError(503, f"{what} is still being drawn.", retry_after_s=_LOCK_TIMEOUT_S)
    try:
        yield
    finally:
        lock.release()


def for_people(refusal: Refusal) -> str:
    """The refusal as a page words it."""
    return refusal.for_people if isinstance(refusal, HttpError) else str(refusal)


def status_and_headers(refusal: Refusal) -> tuple[int, dict[str, str]]:
    """How to answer a refusal. One that is not an HttpError is about bad input, and gets 422."""
    return (refusal.status, refusal.headers) if isinstance(refusal, HttpError) else (422, {})
