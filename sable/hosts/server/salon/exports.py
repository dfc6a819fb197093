"""The pictures and files of a painting on show. Each is made when it is first asked for, and then stored."""

import asyncio
import io
import tempfile
from collections.abc import Callable
from pathlib import Path
from typing import NamedTuple
from urllib.parse import urldefrag
from weakref import WeakValueDictionary

from anyio import to_thread
from PIL import Image
from sqlalchemy import select

from sable.api.studio import Studio
from sable.document.painting import Painting
from sable.document.refusal import Refusal, shown
from sable.hosts.server.salon import canvases, exhibits
from sable.hosts.server.salon.database import Database, insert
from sable.hosts.server.salon.http_error import HttpError
from sable.hosts.server.salon.tables import CanvasRow, ExportRow
from sable.session.history import History
from sable.session.session import Session
from sable.storage import animation, files, journal, links

_AT_ONCE = 4
"""How many files of one kind a process makes at a time, which bounds its memory."""


def jpeg(image: Image.Image) -> bytes:
    image.save(file := io.BytesIO(), "JPEG", quality=90)
    return file.getvalue()


def _picture(scale: float) -> Callable[[Painting], bytes]:
    return lambda painting: jpeg(Image.fromarray(Studio(Session(History(painting))).pixels(scale)))


def _replay(painting: Painting) -> bytes:
    with tempfile.TemporaryDirectory() as folder:
        path = Path(folder, "replay.webp")
        animation.write(painting, path, width_px=720, seconds=12, most_frames=48)
        return path.read_bytes()


def _fragment(painting: Painting) -> bytes:
    """The #fragment of a link to the painting, or nothing if the painting is too large for a link."""
    try:
        return f"#{urldefrag(links.to_link(painting)).fragment}".encode()
    except Refusal:
        return b""


EXPORTS: dict[str, tuple[str, Callable[[Painting], bytes]]] = {
    "picture.jpg": ("image/jpeg", _picture(2)),
    "thumbnail.jpg": ("image/jpeg", _picture(0.6)),
    "replay.webp": ("image/webp", _replay),
    "painting.sable": ("application/json", lambda each: files.painting_to_text(each).encode()),
    "link.txt": ("text/plain", _fragment),
}
"""The files that a painting on show offers, each with its media type and the function that makes it."""


class Export(NamedTuple):
    file: bytes
    media_type: str
    title: str


class Exporter:
    """Makes each file once, however many ask for it. Those who wait hold no thread, so none is refused."""

    def __init__(self, database: Database) -> None:
        self._database = database
        self._file_locks: WeakValueDictionary[tuple[str, str], asyncio.Lock] = WeakValueDictionary()
        self._room = {name: asyncio.Semaphore(_AT_ONCE) for name in EXPORTS}

    async def export(self, canvas_id: str, name: str) -> Export:
        """One of a painting's EXPORTS. It is looked up after every wait, since it may be taken down."""
        if name not in EXPORTS:
            raise HttpError(404, f"A painting has no file {shown(name)}. It has {', '.join(EXPORTS)}.")
        while True:
            canvas, file = await to_thread.run_sync(self._stored, canvas_id, name)
            if file is not None:
                return Export(file, EXPORTS[name][0], canvas.title)
            async with self._file_locks.setdefault((canvas.id, name), asyncio.Lock()), self._room[name]:
                await to_thread.run_sync(self._make_if_missing, canvas.id, name)

    def _stored(self, canvas_id: str, name: str) -> tuple[CanvasRow, bytes | None]:
        with self._database.begin() as db:
            canvas = exhibits.find(db, canvas_id)
            return canvas, db.scalar(select(ExportRow.file).filter_by(canvas_id=canvas.id, name=name))

    def _make_if_missing(self, canvas_id: str, name: str) -> None:
        canvas, file = self._stored(canvas_id, name)
        if file is not None:
            return
        with self._database.begin() as db:
            parts = canvases.parts_of(db, canvas.id)
        file = EXPORTS[name][1](journal.restored(parts).painting.with_sheet(title=canvas.title))
        with self._database.begin() as db:
            row = insert(db, ExportRow).values(canvas_id=canvas.id, name=name, file=file)
            db.execute(row.on_conflict_do_nothing())
