"""A studio that lives in a file, for agents that paint with no page."""

from contextlib import suppress
from pathlib import Path
from typing import Any

from filelock import FileLock

from sable.api.studio import GALLERY, Studio
from sable.document.refusal import Refusal
from sable.storage import disk, snapshots
from sable.tools import receipts
from sable.tools.receipts import Delivery
from sable.tools.toolbox import Result, only_reads, refused


class FileStudio:
    """A studio that saves after every change, and rereads its file when something else has written it.

    A missing file is a blank sheet. Nothing is made beside it, not even a lock, until there is a change.
    """

    def __init__(self, path: Path, *, sees_images: bool = False) -> None:
        self._path, self._sees_images = disk.real_path(path), sees_images
        self._studio: Studio | None = None
        self._content: bytes | None = None
        """The bytes that the studio was read from or saved as, or None if there was no file."""

    def tools(self) -> list[dict[str, Any]]:
        return self._current().tools()

    def call(self, name: str, arguments: object, delivery: Delivery | None = None) -> Result:
        try:
            studio = self._current()
            before = _state(studio)
            result = studio.call(name, arguments, delivery, sees_images=self._sees_images)
            begins = self._content is None and not result.get("isError") and not only_reads(name, arguments)
            if _state(studio) == before and not begins:
                return result
            self._studio = None  # If it cannot be saved, it has not happened.
            with self._lock():
                # Agents run commands side by side. If another has saved meanwhile, build on its marks.
                if self._read() != self._content:
                    studio, self._studio = self._current(), None
                    result = studio.call(name, arguments, delivery, sees_images=self._sees_images)
                self._save(studio)
            return result
        except (Refusal, OSError) as error:
            return refused(disk.explained(error))

    def delivered(self, delivery: Delivery) -> None:
        """Note in the file that a call's result has reached its client."""
        if self._studio and receipts.held(self._studio.session, delivery):
            with suppress(Refusal, OSError), self._lock():  # The next call will report it.
                receipts.tear_up((studio := self._current()).session, delivery)
                self._save(studio)

    def keep_pixels(self) -> None:
        """Store the pixels for the next process to open the file."""
        if self._studio and self._content:
            snapshots.keep(self._studio.cache, self._path, self._content)

    def _current(self) -> Studio:
        content = self._read()
        if self._studio is None or content != self._content:
            session = None if content is None else disk.parse(content, self._path)
            self._studio, self._content = Studio(session, self._path.parent / GALLERY), content
            if content:
                snapshots.resume(self._studio.cache, self._path, content)
        return self._studio

    def _save(self, studio: Studio) -> None:
        self._content, self._studio = disk.save(studio.session, self._path), studio

    def _read(self) -> bytes | None:
        try:
            return self._path.read_bytes()
        except FileNotFoundError:
            return None

    def _lock(self) -> FileLock:
        self._path.parent.mkdir(parents=True, exist_ok=True)
        disk.check_writable(self._path)
        return FileLock(self._path.with_name(f".{self._path.name}.lock"))


def _state(studio: Studio) -> object:
    return studio.session.revision, studio.session.workspace_revision, studio.session.painting.ledger
