"""A folder as a gallery's store."""

from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path

from sable.document.refusal import Refusal
from sable.storage.disk import write_whole


class FolderStore:
    """Texts as files in a folder, which is made when the first is stored."""

    def __init__(self, path: Path) -> None:
        self._path = path

    async def names(self) -> list[str]:
        with self._explained():
            return [path.name for path in self._path.glob("[!.]*")]

    async def get(self, name: str) -> str:
        with self._explained():
            return (self._path / name).read_text(encoding="utf-8")

    async def put(self, name: str, text: str) -> None:
        with self._explained():
            self._path.mkdir(parents=True, exist_ok=True)
            write_whole(self._path / name, [text.encode()])

    async def drop(self, name: str) -> None:
        with self._explained():
            (self._path / name).unlink(missing_ok=True)

    @contextmanager
    def _explained(self) -> Iterator[None]:
        try:
            yield
        except (OSError, UnicodeError) as error:
            raise Refusal(f"The gallery in {self._path} cannot be used: {error}.") from None
