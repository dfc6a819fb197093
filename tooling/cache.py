"""Skip slow steps whose inputs have not changed, and keep overlapping builds out of each other's way."""

import hashlib
import sqlite3
from collections.abc import Callable, Iterator
from contextlib import closing, contextmanager
from pathlib import Path

from tooling.project import CACHE

LONGEST_WAIT_S = 900


def refresh(folder: Path, inputs: list[Path], make: Callable[[], None]) -> None:
    """Call `make` to fill `folder`, unless it last succeeded on the same `inputs`."""
    key = hashlib.sha256(b"\0".join(path.read_bytes() for path in inputs)).hexdigest()
    stamp = folder / ".inputs"
    if stamp.exists() and stamp.read_text() == key:
        return
    stamp.unlink(missing_ok=True)
    make()
    stamp.write_text(key)


@contextmanager
def checkout_lock() -> Iterator[None]:
    """Wait until no other process is building in this checkout."""
    CACHE.mkdir(exist_ok=True)
    # SQLite has the standard library's only file lock that works on every system and dies with its process.
    with closing(sqlite3.connect(CACHE / "lock", timeout=LONGEST_WAIT_S)) as lock:
        lock.execute("BEGIN EXCLUSIVE")
        yield
