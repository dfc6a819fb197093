"""A studio that lives in a file, for agents that paint with no page."""

from pathlib import Path
from typing import Any

from filelock import FileLock

from sable.api.studio import GALLERY, Studio
from sable.document.refusal import Refusal
from sable.storage import snapshots
from sable.tools.toolbox import Result, refused


class FileStudio:
    """A studio that saves after every change, and rereads its file when something else has written it."""

    def __init__(self, path: Path) -> None:
        self._path = path.resolve()
        # Agents run commands side by side. Without the lock, the last to save would drop the others' marks.
        self._lock = FileLock(self._path.with_name(f".{self._path.name}.lock"))
        self._studio: Studio | None = None
        self._stamp: object = None

    def tools(self) -> list[dict[str, Any]]:
        with self._lock:
            return self._current().tools()

    def call(self, name: str, arguments: object) -> Result:
        try:
            with self._lock:
                studio = self._current()
                before = _state(studio)
                result = studio.call(name, arguments)
                changed = _state(studio) != before
                if changed or not (self._stamp or result.get("isError")):
                    self._studio = None  # If it cannot be saved, it has not happened.
                    studio.save(self._path)
                    self._studio, self._stamp = studio, self._stamped()
                return result
        except (Refusal, OSError) as error:
            return refused(str(error))

    def keep_pixels(self) -> None:
        """Store the pixels for the next process to open the file."""
        if self._studio:
            with self._lock:
                if self._stamp and self._stamp == self._stamped():
                    snapshots.keep(self._studio.cache, self._path)

    def _current(self) -> Studio:
        stamp = self._stamped()
        if self._studio is None or stamp != self._stamp:
            self._studio = Studio.open(self._path) if stamp else Studio(gallery=self._path.with_name(GALLERY))
            self._stamp = stamp
            snapshots.resume(self._studio.cache, self._path)
        return self._studio

    def _stamped(self) -> object:
        stat = self._path.stat() if self._path.exists() else None
        return stat and (stat.st_ino, stat.st_mtime_ns, stat.st_size)


def _state(studio: Studio) -> object:
    return studio.session.revision, studio.session.workspace_revision, studio.session.painting.ledger
