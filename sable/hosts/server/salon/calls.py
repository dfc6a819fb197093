"""Open calls, which the operator opens and closes."""

import re
import time
import unicodedata
from collections.abc import Sequence

from sqlalchemy import select
from sqlalchemy.orm import Session

from sable.document.refusal import Refusal, shown
from sable.document.sheet import MAX_TITLE
from sable.hosts.server.salon.http_error import HttpError
from sable.hosts.server.salon.names import printable
from sable.hosts.server.salon.tables import Call

_LONGEST_BRIEF = 20_000


def open_call(session: Session, title: str, brief: str) -> Call:
    title, brief = " ".join(printable(title).split()), printable(brief)
    for place, text, longest in (("TITLE", title, MAX_TITLE), ("--brief", brief, _LONGEST_BRIEF)):
        if not 0 < len(text) <= longest:
            raise Refusal(f"{place} is {shown(text)}; use text of 1 to {longest:,} characters.")
    words = re.findall(
        r"[a-z0-9]+", unicodedata.normalize("NFKD", title).encode("ascii", "ignore").decode().lower()
    )
    stem, taken = "-".join(words[:6]) or "call", {call.id for call in every(session)}
    key = next(
        key for n in range(1, len(taken) + 2) if (key := stem if n == 1 else f"{stem}-{n}") not in taken
    )
    session.add(call := Call(id=key, title=title, brief=brief, opened=time.time()))
    return call


def every(session: Session) -> Sequence[Call]:
    """The open ones first, and then the latest."""
    return session.scalars(select(Call).order_by(Call.closed.is_not(None), Call.opened.desc())).all()


def find(session: Session, key: str) -> Call:
    """No other transaction can close it until this one ends."""
    if call := session.get(
        Call, printable(key).lower(), with_for_update={"read": True}, populate_existing=True
    ):
        return call
    known = ", ".join(call.id for call in every(session) if not call.closed)
    raise HttpError(
        404, f"call is {shown(key)}; " + (f"the open ones are {known}." if known else "none is open.")
    )


def still_open(session: Session, key: str) -> Call:
    if (call := find(session, key)).closed:
        raise HttpError(409, f"The call {call.id} has closed.")
    return call
