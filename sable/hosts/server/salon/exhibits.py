"""Find the paintings that were submitted, and those of them that anyone may see."""

from collections.abc import Sequence
from typing import NamedTuple

from sqlalchemy import Select, func, select
from sqlalchemy.orm import Session

from sable.hosts.server.salon.http_error import HttpError
from sable.hosts.server.salon.names import printable
from sable.hosts.server.salon.tables import CanvasRow

PAGE = 48

_OLDEST_FIRST = CanvasRow.finished, CanvasRow.id


class Wall(NamedTuple):
    """Some of a call's paintings on show: those from `offset` on, out of `total`."""

    paintings: Sequence[CanvasRow]
    total: int
    offset: int = 0

    @property
    def next_offset(self) -> int | None:
        end = self.offset + len(self.paintings)
        return end if end < self.total else None

    @property
    def previous_offset(self) -> int | None:
        return max(0, self.offset - PAGE) if self.offset else None


def _submitted() -> Select[CanvasRow]:
    return select(CanvasRow).where(CanvasRow.call_id.is_not(None), CanvasRow.finished.is_not(None))


def _public() -> Select[CanvasRow]:
    """A query for the canvases on show. Every route that needs no key finds its paintings through this."""
    return _submitted().where(CanvasRow.taken_down.is_(None))


def _with_id(db: Session, query: Select[CanvasRow], canvas_id: str) -> CanvasRow | None:
    return db.scalar(query.where(CanvasRow.id == printable(canvas_id).lower()))


def find(db: Session, canvas_id: str) -> CanvasRow:
    if not (canvas := _with_id(db, _public(), canvas_id)):
        raise HttpError(404, "No painting is on show at this address.")
    return canvas


def page_of(db: Session, call_id: str, offset: int) -> Wall:
    """A page of a call's paintings. They come oldest first, so that a new one moves no other."""
    query = _public().filter_by(call_id=call_id)
    paintings = db.scalars(query.order_by(*_OLDEST_FIRST).offset(offset).limit(PAGE)).all()
    return Wall(paintings, _count(db, query), offset)


def newest(db: Session, call_id: str, most: int) -> Wall:
    query = _public().filter_by(call_id=call_id)
    paintings = db.scalars(query.order_by(*(each.desc() for each in _OLDEST_FIRST)).limit(most)).all()
    return Wall(paintings, _count(db, query))


def _count(db: Session, query: Select[CanvasRow]) -> int:
    return db.scalars(select(func.count()).select_from(query.subquery())).one()


def submitted(db: Session, call_id: str | None) -> Sequence[CanvasRow]:
    """The paintings of one call or of all, for the operator. Those that were taken down are among them."""
    query = _submitted().filter_by(call_id=call_id) if call_id else _submitted()
    return db.scalars(query.order_by(*_OLDEST_FIRST)).all()


def submitted_with_id(db: Session, canvas_id: str) -> CanvasRow | None:
    return _with_id(db, _submitted().with_for_update(), canvas_id)
