"""What the operator's commands do. Each gives a sentence that says what it did, or the lines of a list."""

import re
import time

from sqlalchemy.orm import Session

from sable.document.refusal import Refusal, shown
from sable.hosts.server.salon import canvases, exhibits, open_calls
from sable.hosts.server.salon.http_error import HttpError
from sable.hosts.server.salon.tables import CallRow


def list_calls(db: Session) -> list[tuple[str, ...]]:
    return [(call.id, "closed" if call.closed else "open", call.title) for call in open_calls.listed(db)]


def list_paintings(db: Session, call: str | None) -> list[tuple[str, ...]]:
    return [
        (each.id, canvases.state(each), each.call_id or "", each.painter.name, each.title)
        for each in exhibits.submitted(db, None if call is None else _call(db, call).id)
    ]


def set_closed(db: Session, given: str, *, closed: bool) -> str:
    call = _call(db, given)
    named = f'the call "{call.title}"'
    if bool(call.closed) == closed:
        return f"Nothing changed: {named} was already {'closed' if closed else 'open'}."
    call.closed = time.time() if closed else None
    return f"Closed {named}. To undo: sable salon reopen {call.id}" if closed else f"Reopened {named}."


def set_taken_down(db: Session, given: str, *, taken_down: bool) -> str:
    if not (canvas := exhibits.submitted_with_id(db, _id_in(given, "paintings"))):
        raise Refusal(
            f"PAINTING is {shown(given)}; use the id or the address of a submitted painting. "
            "`sable salon paintings` lists them."
        )
    named = f'"{canvas.title}" by {canvas.painter.name}'
    if bool(canvas.taken_down) == taken_down:
        return f"Nothing changed: {named} was already {'taken down' if taken_down else 'on show'}."
    canvas.taken_down = time.time() if taken_down else None
    if taken_down:
        return f"Took down {named}. To undo: sable salon put-back {canvas.id}"
    return f"Put {named} back on show."


def _call(db: Session, given: str) -> CallRow:
    try:
        return open_calls.find(db, _id_in(given, "calls"))
    except HttpError:
        raise Refusal(
            f"CALL is {shown(given)}; use the id or the address of a call. `sable salon calls` lists them."
        ) from None


def _id_in(given: str, folder: str) -> str:
    """The id in the address of a page or a picture under `folder`. Any other text is taken for an id."""
    found = re.search(rf".*/{folder}/([\w-]+)", given)
    return found[1] if found else given
