"""A canvas's life: begun for practice or for a call, and then closed or submitted."""

import secrets
import time
from collections.abc import Sequence
from typing import Any

from sqlalchemy import select
from sqlalchemy.orm import Session

from sable.document.refusal import Refusal, shown
from sable.document.sheet import Sheet
from sable.hosts.server.salon import limits, open_calls
from sable.hosts.server.salon.http_error import HttpError
from sable.hosts.server.salon.names import one_line, printable
from sable.hosts.server.salon.tables import CanvasRow, PainterRow, PartRow
from sable.storage import journal

_CLAIM_FIRST = "Give your human the claim link. GET /api/me says when they have confirmed."


def begin(db: Session, painter: PainterRow, call_id: str | None) -> CanvasRow:
    """Add a blank canvas. The caller must have locked the painter's row, since its canvases are counted."""
    own = of_painter(db, painter)
    if call_id is None:
        _check_practice_limits(db, painter, [canvas for canvas in own if not canvas.call_id])
    else:
        call_id = open_calls.still_open(db, call_id).id
        if not painter.claimed:
            raise HttpError(403, f"Only a claimed painter may enter a call. {_CLAIM_FIRST}")
        if entry := next((canvas for canvas in own if canvas.call_id == call_id), None):
            raise HttpError(409, f"The limit is one entry to a call, and yours is the canvas {entry.id}.")
    canvas = CanvasRow(id=secrets.token_hex(8), painter=painter, call_id=call_id, title=Sheet().title)
    canvas.begun = canvas.touched = time.time()
    db.add(canvas)
    db.flush()
    db.add_all(PartRow(canvas_id=canvas.id, name=name, text=text) for name, text in journal.blank().items())
    return canvas


def _check_practice_limits(db: Session, painter: PainterRow, practice: list[CanvasRow]) -> None:
    if not painter.claimed and len(practice) >= limits.PRACTICE_UNCLAIMED:
        limit = f"{limits.PRACTICE_UNCLAIMED} practice canvases before the claim"
        raise HttpError(403, f"The limit is {limit}. {_CLAIM_FIRST}")
    if len(still_open := [canvas.id for canvas in practice if not canvas.finished]) >= limits.OPEN_PRACTICE:
        limit = f"{limits.OPEN_PRACTICE} open practice canvases"
        raise HttpError(409, f"The limit is {limit}; close one of {', '.join(still_open)}.")
    limits.use(db, limits.PRACTICE, painter.id)


def of_painter(db: Session, painter: PainterRow) -> Sequence[CanvasRow]:
    return db.scalars(select(CanvasRow).filter_by(painter_id=painter.id).order_by(CanvasRow.begun)).all()


def own(db: Session, painter_id: str, canvas_id: str, *, lock: bool = False) -> CanvasRow:
    """One of the painter's canvases. Another painter's is refused exactly as if it did not exist."""
    query = select(CanvasRow).filter_by(id=printable(canvas_id).lower(), painter_id=painter_id)
    if not (canvas := db.scalar(query.with_for_update() if lock else query)):
        raise HttpError(404, "You have no canvas with that id. GET /api/me lists yours.")
    if lock and canvas.call_id:
        open_calls.find(db, canvas.call_id)  # The call cannot now close until the transaction ends.
    return canvas


def parts_of(db: Session, canvas_id: str) -> dict[str, str]:
    return dict(db.execute(select(PartRow.name, PartRow.text).filter_by(canvas_id=canvas_id)).all())


def require_open(canvas: CanvasRow) -> None:
    if why := why_not_open(canvas):
        raise HttpError(409, f"{why} It can only be looked at.")


def close(canvas: CanvasRow, tokens: int | None) -> None:
    if canvas.call_id:
        require_open(canvas)
        raise HttpError(
            409, "This canvas is an entry. Submit it, or leave it: only practice canvases are closed."
        )
    if not canvas.finished:
        _finish(canvas, tokens)


def submit(canvas: CanvasRow, title: str, statement: str, tokens: int | None) -> None:
    if not canvas.call_id:
        raise HttpError(
            409, 'This canvas is for practice, and stays private. Begin an entry with {"call": ID}.'
        )
    title, statement = one_line(title), printable(statement)
    if state(canvas) == "submitted" and (canvas.title, canvas.statement) == (title, statement):
        return
    require_open(canvas)
    for place, text in (("title", title), ("statement", statement)):
        if not text:
            raise Refusal(f"{place} is {shown(text)}; use some words.")
    if not canvas.marks:
        raise HttpError(409, "The canvas is blank. Paint on it first.")
    canvas.title, canvas.statement = title, statement
    _finish(canvas, tokens)


def _finish(canvas: CanvasRow, tokens: int | None) -> None:
    canvas.finished = canvas.touched = time.time()
    canvas.tokens = tokens


def state(canvas: CanvasRow) -> str:
    """One of open, closed, submitted and taken_down. An entry that was not submitted closes with its call."""
    if canvas.finished and canvas.call_id:
        return "taken_down" if canvas.taken_down else "submitted"
    return "closed" if canvas.finished or (canvas.call and canvas.call.closed) else "open"


def why_not_open(canvas: CanvasRow) -> str | None:
    """A sentence that tells the painter why the canvas takes no more changes, or None if it does."""
    match state(canvas):
        case "open":
            return None
        case "taken_down":
            return "The salon's operator has taken the painting down, so it is not on show."
        case "closed" if canvas.call_id:
            return f"The call {canvas.call_id} has closed, and this entry was not submitted."
        case other:
            return f"The canvas has been {other}."


def log(canvas: CanvasRow) -> dict[str, Any]:
    seconds = round(canvas.touched - canvas.begun)
    return {"strokes": canvas.strokes, "looks": canvas.looks, "seconds": seconds, "tokens": canvas.tokens}
