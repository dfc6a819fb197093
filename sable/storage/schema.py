"""The records that are stored. docs/files.md describes them."""

from typing import Annotated, Literal

from msgspec import Meta

from sable.document.duet import Score
from sable.document.mark import Mark, Moment
from sable.document.painting import Ledger
from sable.document.settings import MAX_MARKS, Record
from sable.document.sheet import Sheet
from sable.session.history import Step, Undone
from sable.session.workspace import Workspace

VERSION = 2


class StoredPainting(Record, frozen=True, kw_only=True):
    sheet: Sheet
    marks: Annotated[tuple[Mark, ...], Meta(max_length=MAX_MARKS)]
    outlines: tuple[Mark, ...] = ()
    ledger: Ledger = Ledger()


class File(StoredPainting, frozen=True):
    format: Literal["sable"]
    version: int
    steps: tuple[Step, ...] = ()
    at: int | None = None
    undone: tuple[Undone, ...] = ()
    workspace: Workspace = Workspace()


class Head(Record, frozen=True, kw_only=True):
    """The one part of a journal that is written again after every change."""

    version: int
    at: int | None = None
    undone: tuple[Undone, ...] = ()
    clock: Moment = 0
    duet: Score | None = None
    ledger: Ledger = Ledger()
    workspace: Workspace = Workspace()
