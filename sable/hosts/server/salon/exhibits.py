"""Submitted paintings, and the pictures of them that anyone may see."""

import io
import tempfile
import threading
from collections.abc import Callable, Sequence
from pathlib import Path
from urllib.parse import urldefrag

from PIL import Image
from sqlalchemy import Select, orm, select

from sable.api.studio import Studio
from sable.document.painting import Painting
from sable.document.refusal import Refusal
from sable.hosts.server.salon import canvases
from sable.hosts.server.salon.database import Database, insert
from sable.hosts.server.salon.http_error import HttpError, locked
from sable.hosts.server.salon.names import printable
from sable.hosts.server.salon.tables import CanvasRow, ExportRow
from sable.session.history import History
from sable.session.session import Session
from sable.storage import animation, files, journal, links

PAGE = 48


def _public() -> Select[CanvasRow]:
    """A query for the canvases on show. Every route that needs no key finds its paintings through this."""
    return select(CanvasRow).where(
        CanvasRow.call_id.is_not(None), CanvasRow.finished.is_not(None), CanvasRow.taken_down.is_(None)
    )


def find(db: orm.Session, canvas_id: str) -> CanvasRow:
    if not (canvas := db.scalar(_public().where(CanvasRow.id == printable(canvas_id).lower()))):
        raise HttpError(404, "No painting with that id is on show.")
    return canvas


def in_call(db: orm.Session, call_id: str, offset: int = 0, most: int = PAGE) -> Sequence[CanvasRow]:
    query = _public().where(CanvasRow.call_id == call_id).order_by(CanvasRow.finished, CanvasRow.id)
    return db.scalars(query.offset(offset).limit(most)).all()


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

_export_locks = {name: threading.Lock() for name in EXPORTS}
"""These make many simultaneous requests for a new painting's file render it only once."""


def export(database: Database, canvas_id: str, name: str) -> bytes:
    """One of a painting's EXPORTS, which is made and stored when it is first asked for."""

    def stored() -> tuple[CanvasRow, bytes | None]:
        with database.begin() as db:
            canvas = find(db, canvas_id)
            return canvas, db.scalar(select(ExportRow.file).filter_by(canvas_id=canvas.id, name=name))

    if name not in EXPORTS:
        raise HttpError(404, f"A painting has {', '.join(EXPORTS)}.")
    if (file := stored()[1]) is not None:
        return file
    with locked(_export_locks[name], "A picture"):
        canvas, file = stored()
        if file is None:
            with database.begin() as db:
                parts = canvases.parts_of(db, canvas.id)
            painting = journal.restored(parts).painting
            file = EXPORTS[name][1](painting.with_sheet(title=canvas.title))
            with database.begin() as db:
                row = insert(db, ExportRow).values(canvas_id=canvas.id, name=name, file=file)
                db.execute(row.on_conflict_do_nothing())
        return file
