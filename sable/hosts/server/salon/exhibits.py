"""Submitted paintings, and the pictures of them that anyone may see."""

import io
import tempfile
import threading
from collections.abc import Callable, Sequence
from pathlib import Path
from urllib.parse import urldefrag

from msgspec.structs import replace
from PIL import Image
from sqlalchemy import Select, orm, select

from sable.api.studio import Studio
from sable.document.painting import Painting
from sable.document.refusal import Refusal
from sable.hosts.server.salon import canvases
from sable.hosts.server.salon.database import Database, insert
from sable.hosts.server.salon.http_error import HttpError, turn
from sable.hosts.server.salon.names import printable
from sable.hosts.server.salon.tables import Canvas, Print
from sable.session.history import History
from sable.session.session import Session
from sable.storage import animation, files, journal, links

PAGE = 48


def _public() -> Select[Canvas]:
    """Every route that needs no key finds its paintings through this."""
    return select(Canvas).where(
        Canvas.call_id.is_not(None), Canvas.finished.is_not(None), Canvas.taken_down.is_(None)
    )


def find(session: orm.Session, key: str) -> Canvas:
    if not (canvas := session.scalar(_public().where(Canvas.id == printable(key).lower()))):
        raise HttpError(404, "No painting with that id is on show.")
    return canvas


def in_call(session: orm.Session, call_id: str, offset: int = 0, most: int = PAGE) -> Sequence[Canvas]:
    query = _public().where(Canvas.call_id == call_id).order_by(Canvas.finished, Canvas.id)
    return session.scalars(query.offset(offset).limit(most)).all()


def jpeg(image: Image.Image) -> bytes:
    image.save(file := io.BytesIO(), "JPEG", quality=90)
    return file.getvalue()


def _picture(scale: float) -> Callable[[Painting], bytes]:
    return lambda painting: jpeg(Image.fromarray(Studio(Session(History(painting))).pixels(scale)))


def _replay(painting: Painting) -> bytes:
    with tempfile.TemporaryDirectory() as folder:
        animation.write(
            painting, path := Path(folder, "replay.webp"), width_px=720, seconds=12, most_frames=48
        )
        return path.read_bytes()


def _fragment(painting: Painting) -> bytes:
    """Empty if it is too large for a link."""
    try:
        return f"#{urldefrag(links.to_link(painting)).fragment}".encode()
    except Refusal:
        return b""


PRINTS: dict[str, tuple[str, Callable[[Painting], bytes]]] = {
    "picture.jpg": ("image/jpeg", _picture(2)),
    "thumbnail.jpg": ("image/jpeg", _picture(0.6)),
    "replay.webp": ("image/webp", _replay),
    "painting.sable": (
        "application/json",
        lambda painting: files.to_text(Session(History(painting))).encode(),
    ),
    "link.txt": ("text/plain", _fragment),
}
"""Each one's media type, and how it is made."""

_presses = {name: threading.Lock() for name in PRINTS}
"""So that a crowd at a new painting has it drawn once."""


def print_of(database: Database, key: str, name: str) -> bytes:
    def kept() -> tuple[Canvas, bytes | None]:
        with database.begin() as session:
            canvas = find(session, key)
            return canvas, session.scalar(
                select(Print.file).where(Print.canvas_id == canvas.id, Print.name == name)
            )

    if name not in PRINTS:
        raise HttpError(404, f"A painting has {', '.join(PRINTS)}.")
    if (file := kept()[1]) is not None:
        return file
    with turn(_presses[name], "A picture"):
        canvas, file = kept()
        if file is None:
            with database.begin() as session:
                parts = canvases.parts_of(session, canvas.id)
            painting = journal.restored(parts, lambda: 0).painting
            file = PRINTS[name][1](Painting(replace(painting.sheet, title=canvas.title), painting.marks))
            with database.begin() as session:
                session.execute(
                    insert(session, Print)
                    .values(canvas_id=canvas.id, name=name, file=file)
                    .on_conflict_do_nothing()
                )
        return file
