"""A canvas's life: begun for practice or for a call, and then closed or submitted."""

import secrets
import time
from collections.abc import Sequence
from typing import Any

from sqlalchemy import select
from sqlalchemy.orm import Session

from sable.document.refusal import Refusal, shown
from sable.document.sheet import Sheet
from sable.hosts.server.salon import calls, limits
from sable.hosts.server.salon.http_error import HttpError
from sable.hosts.server.salon.names import printable
from sable.hosts.server.salon.tables import Canvas, Painter, Part
from sable.storage import journal

_CLAIM_FIRST = "Give your human the claim link. GET /api/me says when they have confirmed."


def begin(session: Session, painter: Painter, call_id: str | None) -> Canvas:
    """The painter's row is to be locked, since its canvases are counted."""
    own = of_painter(session, painter)
    if call_id is None:
        _may_practise(session, painter, [canvas for canvas in own if not canvas.call_id])
    else:
        call_id = calls.still_open(session, call_id).id
        if not painter.claimed:
            raise HttpError(403, f"Only a claimed painter may enter a call. {_CLAIM_FIRST}")
        if entry := next((canvas for canvas in own if canvas.call_id == call_id), None):
            raise HttpError(409, f"The limit is one entry to a call, and yours is the canvas {entry.id}.")
    now = time.time()
    canvas = Canvas(
        id=secrets.token_hex(8), painter=painter, call_id=call_id, begun=now, touched=now, title=Sheet().title
    )
    session.add(canvas)
    session.flush()
    session.add_all(Part(canvas_id=canvas.id, name=name, text=text) for name, text in journal.blank().items())
    return canvas


def _may_practise(session: Session, painter: Painter, practice: list[Canvas]) -> None:
    if not painter.claimed and len(practice) >= limits.PRACTICE_UNCLAIMED:
        raise HttpError(
            403,
            f"The limit is {limits.PRACTICE_UNCLAIMED} practice canvases before the claim. {_CLAIM_FIRST}",
        )
    if len(still_open := [canvas.id for canvas in practice if not canvas.finished]) >= limits.OPEN_PRACTICE:
        raise HttpError(
            409,
            f"The limit is {limits.OPEN_PRACTICE} open practice canvases; close one of "
            f"{', '.join(still_open)}.",
        )
    limits.use(session, limits.PRACTICE, painter.id)


def of_painter(session: Session, painter: Painter) -> Sequence[Canvas]:
    return session.scalars(select(Canvas).where(Canvas.painter_id == painter.id).order_by(Canvas.begun)).all()


def own(session: Session, painter_id: str, key: str, *, lock: bool = False) -> Canvas:
    """Another painter's gets the very answer of one that does not exist."""
    query = select(Canvas).where(Canvas.id == printable(key).lower(), Canvas.painter_id == painter_id)
    if not (canvas := session.scalar(query.with_for_update() if lock else query)):
        raise HttpError(404, "You have no canvas with that id. GET /api/me lists yours.")
    return canvas


def parts_of(session: Session, key: str) -> dict[str, str]:
    return dict(session.execute(select(Part.name, Part.text).where(Part.canvas_id == key)).tuples().all())


def unfinished(canvas: Canvas) -> Canvas:
    if canvas.finished:
        raise HttpError(409, f"The canvas has been {state(canvas)}, and can only be looked at.")
    return canvas


def close(canvas: Canvas, tokens: int | None) -> None:
    if canvas.call_id:
        raise HttpError(
            409, "This canvas is an entry. Submit it, or leave it: only practice canvases are closed."
        )
    if not canvas.finished:
        _finish(canvas, tokens)


def submit(session: Session, canvas: Canvas, title: str, statement: str, tokens: int | None) -> None:
    if not canvas.call_id:
        raise HttpError(
            409, 'This canvas is for practice, and stays private. Begin an entry with {"call": ID}.'
        )
    title, statement = " ".join(printable(title).split()), printable(statement)
    if canvas.finished and (canvas.title, canvas.statement) == (title, statement):
        return
    calls.still_open(session, unfinished(canvas).call_id or "")
    for place, text in (("title", title), ("statement", statement)):
        if not text:
            raise Refusal(f"{place} is {shown(text)}; use some words.")
    if not canvas.marks:
        raise HttpError(409, "The canvas is blank. Paint on it first.")
    canvas.title, canvas.statement = title, statement
    _finish(canvas, tokens)


def _finish(canvas: Canvas, tokens: int | None) -> None:
    canvas.finished = canvas.touched = time.time()
    canvas.tokens = tokens


def state(canvas: Canvas) -> str:
    return "open" if not canvas.finished else "submitted" if canvas.call_id else "closed"


def log(canvas: Canvas) -> dict[str, Any]:
    seconds = round(canvas.touched - canvas.begun)
    return {"strokes": canvas.strokes, "looks": canvas.looks, "seconds": seconds, "tokens": canvas.tokens}
