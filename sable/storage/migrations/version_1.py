"""Version 1, which Sable 0.2.0 stored.

A mark's number was also its order, its author was a kind, and it held the outlines that it needed. A step
held whole marks and two whole sheets. The one brush, selection and duet lay in a "table" beside the sheet.
"""

from __future__ import annotations

from collections.abc import Sequence
from typing import Annotated, Any, Literal

import msgspec
from msgspec import Meta
from msgspec.structs import asdict, replace

from sable.document.change import Change
from sable.document.duet import Claim, Duet, Score
from sable.document.mark import Mark
from sable.document.order import ORDER_GAP
from sable.document.painter import AGENT, PERSON, Kind
from sable.document.painting import Ledger, Painting
from sable.document.settings import MAX_MARKS, Name, Record
from sable.document.sheet import SIZES, Shape, Sheet
from sable.session.history import History, Step, Undone
from sable.session.painter_state import PainterState
from sable.session.reference import Reference
from sable.session.workspace import MAX_VERSIONS, Version, Workspace
from sable.storage.schema import VERSION, File, Head, StoredPainting


class _Mark(Mark, frozen=True, kw_only=True):
    order: int = 0
    painter: str = AGENT.id
    author: Kind
    outlines: tuple[_Mark, ...] = ()

    def upgraded(self) -> Mark:
        fields = asdict(self)
        del fields["outlines"]
        fields["painter"], fields["order"] = fields.pop("author"), self.number * ORDER_GAP
        fields["peeled_before"] = self.peeled_before and self.peeled_before * ORDER_GAP
        return Mark(**fields)


class _Sheet(Sheet, frozen=True):
    shape: Shape = "landscape"

    def upgraded(self) -> Sheet:
        fields: dict[str, Any] = asdict(self) | {
            "size": SIZES[self.shape],
            "layers": tuple(replace(layer, order=i * ORDER_GAP) for i, layer in enumerate(self.layers)),
            "brushes": tuple(replace(brush, order=i) for i, brush in enumerate(self.brushes)),
        }
        del fields["shape"]
        return Sheet(**fields)


class _Change(Record, frozen=True):
    sheets: tuple[_Sheet, _Sheet]
    drop: tuple[_Mark, ...] = ()
    put: tuple[_Mark, ...] = ()
    another: bool = False


class Step1(Record, frozen=True, kw_only=True):
    parent: int | None = None
    author: Kind
    label: str
    change: _Change

    def upgraded(self) -> Step:
        before, after = (
            Painting(sheet.upgraded(), {mark.id: mark.upgraded() for mark in marks}, _outlines(marks))
            for sheet, marks in zip(self.change.sheets, (self.change.drop, self.change.put), strict=True)
        )
        change = Change.between(before, after, another=self.change.another)
        return Step(parent=self.parent, painter=self.author, label=self.label, change=change)


class Painting1(Record, frozen=True):
    sheet: _Sheet
    marks: Annotated[tuple[_Mark, ...], Meta(max_length=MAX_MARKS)]
    duet: Duet | None = None

    def upgraded(self) -> StoredPainting:
        return StoredPainting(
            sheet=replace(self.sheet.upgraded(), duet=_score(self.duet)),
            marks=tuple(mark.upgraded() for mark in self.marks),
            outlines=tuple(_outlines(self.marks).values()),
            ledger=_ledger(self.duet),
        )


class _Table(PainterState, frozen=True):
    reference: Reference | None = None
    duet: Duet | None = None
    versions: Annotated[tuple[Version, ...], Meta(max_length=MAX_VERSIONS)] = ()
    on_fork: Name | None = None

    def upgraded(self) -> Workspace:
        state = PainterState(brush=self.brush, selection=self.selection)
        painters = {PERSON.id: state} if state != PainterState() else {}
        return Workspace(
            painters=painters, reference=self.reference, versions=self.versions, on_fork=self.on_fork
        )


class File1(Record, frozen=True):
    format: Literal["sable"]
    version: int
    sheet: _Sheet
    marks: Annotated[tuple[_Mark, ...], Meta(max_length=MAX_MARKS)]
    steps: tuple[Step1, ...] = ()
    at: int | None = None
    tip: int | None = None
    table: _Table = _Table()

    def upgraded(self) -> File:
        steps = tuple(step.upgraded() for step in self.steps)
        return File(
            format="sable",
            version=VERSION,
            **asdict(Painting1(sheet=self.sheet, marks=self.marks, duet=self.table.duet).upgraded()),
            steps=steps,
            at=self.at,
            undone=_undone(steps, self.at, self.tip),
            workspace=self.table.upgraded(),
        )


class Head1(Record, frozen=True):
    at: int | None = None
    tip: int | None = None
    clock: float = 0
    table: _Table = _Table()

    def upgraded(self, steps: Sequence[Step]) -> Head:
        return Head(
            version=VERSION,
            at=self.at,
            undone=_undone(steps, self.at, self.tip),
            clock=self.clock,
            duet=_score(self.table.duet),
            ledger=_ledger(self.table.duet),
            workspace=self.table.upgraded(),
        )


def as_stored(mark: Mark) -> dict[str, Any]:
    """A mark as this version wrote it, less any outlines. A crew's log holds hashes of that."""
    stored = msgspec.to_builtins(mark)
    fields = {"author" if name == "painter" else name: value for name, value in stored.items()}
    if fields["order"] == mark.number * ORDER_GAP:
        del fields["order"]
    return fields | ({"peeled_before": mark.peeled_before // ORDER_GAP} if mark.peeled_before else {})


def _outlines(marks: Sequence[_Mark]) -> dict[str, Mark]:
    """The marks' outlines by id. Nested ones were stored without their limits, so whole ones win."""
    whole = [outline for mark in marks for outline in mark.outlines]
    bare = [outline for each in whole for outline in each.outlines]
    return {mark.id: mark.upgraded() for mark in bare + whole}


def _score(duet: Duet | None) -> Score | None:
    return duet and Score(title=duet.title, parts=duet.parts)


def _ledger(duet: Duet | None) -> Ledger:
    if duet is None:
        return Ledger(predates_effort_limit=True)
    claims = duet.claims or (Claim(),) * len(duet.parts)
    return Ledger(
        claims=(claims,), next_number=max(1, *(claim.since for claim in claims)), predates_effort_limit=True
    )


def _undone(steps: Sequence[Step], at: int | None, tip: int | None) -> tuple[Undone, ...]:
    """There was one redo for both painters. Each step ahead now waits for its own painter's."""
    if not all(step.parent is None or 0 <= step.parent < i for i, step in enumerate(steps)):
        return ()  # The file is about to be refused.
    way = History(steps=steps, at=at).way_on(tip if tip in range(len(steps)) else None)
    return tuple(Undone(index, steps[index].painter) for index in way)
