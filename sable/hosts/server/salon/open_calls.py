"""Open calls, which the operator opens and closes."""

import re
import time
import unicodedata
from collections.abc import Sequence
from itertools import chain, count

from sqlalchemy import select
from sqlalchemy.orm import Session

from sable.document.refusal import Refusal, shown
from sable.document.settings import MAX_TITLE
from sable.hosts.server.salon.http_error import HttpError
from sable.hosts.server.salon.names import one_line, printable
from sable.hosts.server.salon.tables import CallRow

_LONGEST_BRIEF = 20_000


def checked(title: str, brief: str) -> tuple[str, str]:
    """A call's title and brief as they are to be shown."""
    title, brief = one_line(title), printable(brief)
    for place, text, longest in (("TITLE", title, MAX_TITLE), ("--brief", brief, _LONGEST_BRIEF)):
        if not 0 < len(text) <= longest:
            raise Refusal(f"{place} is {shown(text)}; use text of 1 to {longest:,} characters.")
    return title, brief


def open_call(db: Session, title: str, brief: str) -> CallRow:
    title, brief = checked(title, brief)
    ascii_title = unicodedata.normalize("NFKD", title).encode("ascii", "ignore").decode().lower()
    stem = "-".join(re.findall(r"[a-z0-9]+", ascii_title)[:6]) or "call"
    taken = {call.id for call in listed(db)}
    call_id = next(each for each in chain([stem], (f"{stem}-{n}" for n in count(2))) if each not in taken)
    db.add(call := CallRow(id=call_id, title=title, brief=brief, opened=time.time()))
    return call


def listed(db: Session) -> Sequence[CallRow]:
    """All the calls: open before closed, and newest first."""
    return db.scalars(select(CallRow).order_by(CallRow.closed.is_not(None), CallRow.opened.desc())).all()


def find(db: Session, call_id: str) -> CallRow:
    """The call with this id, locked so that no other transaction can close it until this one ends."""
    key = printable(call_id).lower()
    if call := db.get(CallRow, key, with_for_update={"read": True}, populate_existing=True):
        return call
    known = ", ".join(call.id for call in listed(db) if not call.closed)
    hint = f"the open ones are {known}" if known else "none is open"
    raise HttpError(404, f"call is {shown(call_id)}; {hint}.", for_people="There is no call at this address.")


def still_open(db: Session, call_id: str) -> CallRow:
    if (call := find(db, call_id)).closed:
        raise HttpError(409, f"The call {call.id} has closed.")
    return call
