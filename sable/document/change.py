"""The difference between two paintings, field by field. It can be stored, reversed and applied."""

from __future__ import annotations

from collections.abc import Iterable, Mapping
from functools import cache
from operator import attrgetter
from typing import Any, Generic, Literal, TypeVar, get_args

import msgspec
from msgspec.structs import asdict, replace

from sable.document.mark import Mark, Moment
from sable.document.painting import Painting
from sable.document.parsing import read_decoded
from sable.document.settings import Record
from sable.document.sheet import KeptBrush, Layer, Sheet

R = TypeVar("R", Mark, Layer, KeptBrush, Sheet)

Table = Literal["sheet", "layers", "brushes", "marks"]
TABLES: tuple[Table, ...] = get_args(Table)
"""A painting is records by id in these tables. The sheet is the only record in its own."""

_OUTSIDE_THE_SHEET_TABLE = "layers", "brushes", "clock"


class Revised(Record, frozen=True):
    """The fields of one record that changed, as JSON values."""

    id: str
    before: dict[str, Any]
    after: dict[str, Any]


class Diff(Record, Generic[R], frozen=True):
    added: tuple[R, ...] = ()
    removed: tuple[R, ...] = ()
    revised: tuple[Revised, ...] = ()

    def __bool__(self) -> bool:
        return bool(self.added or self.removed or self.revised)

    def ids_left(self) -> list[str]:
        """The ids of the records that this diff adds or revises."""
        return [record.id for record in self.added] + [each.id for each in self.revised]

    def reverse(self) -> Diff[R]:
        revised = tuple(Revised(id=each.id, before=each.after, after=each.before) for each in self.revised)
        return replace(self, added=self.removed, removed=self.added, revised=revised) if self else self


_SAME: Diff[Any] = Diff()


class Change(Record, frozen=True):
    clock: tuple[Moment, Moment]
    """The sheet's clock before and after."""
    sheet: Diff[Sheet] = _SAME
    layers: Diff[Layer] = _SAME
    brushes: Diff[KeptBrush] = _SAME
    marks: Diff[Mark] = _SAME
    outlines: Diff[Mark] = _SAME
    """Outlines that the marks began or ceased to need, and that `marks` does not hold already."""
    another: bool = False
    """Whether a whole painting took the place of the last, whose marks only happen to share its ids."""

    @classmethod
    def between(cls, before: Painting, after: Painting, *, another: bool = False) -> Change:
        old, new, ids = _tables(before), _tables(after), after.differences(before)
        diffs: dict[str, Any] = {t: _diff(old[t], new[t], new[t] | old[t]) for t in TABLES[:-1]}
        gone = [key for key in ids if another or key not in after.marks]
        come = [key for key in ids if another or key not in before.marks]
        outlines = Diff(
            added=tuple(after.outlines[key] for key in come if key in after.outlines),
            removed=tuple(before.outlines[key] for key in gone if key in before.outlines),
        )
        return cls(
            clock=(before.sheet.clock, after.sheet.clock),
            marks=_diff(before.marks, after.marks, ids, whole=another),
            outlines=outlines or _SAME,
            another=another,
            **diffs,
        )

    def __bool__(self) -> bool:
        return self.clock[0] != self.clock[1] or any(map(self.diff, TABLES))

    @property
    def puts_duet_away(self) -> bool:
        return not self.another and any("duet" in each.after for each in self.sheet.revised)

    def diff(self, table: Table) -> Diff[Any]:
        diff: Diff[Any] = getattr(self, table)
        return diff

    def reverse(self) -> Change:
        diffs = {name: getattr(self, name).reverse() for name in (*TABLES, "outlines")}
        return replace(self, clock=self.clock[::-1], **diffs)

    def marks_left(self, painting: Painting) -> list[Mark]:
        """The marks that this change added or revised, as `painting` now has them."""
        return [painting.marks[key] for key in self.marks.ids_left() if key in painting.marks]


class WorkingCopy:
    """A painting's tables, open to any number of changes at a cost that follows their size."""

    def __init__(self, painting: Painting) -> None:
        self._base, self.clock = painting, painting.sheet.clock
        self.tables = {table: dict(records) for table, records in _tables(painting).items()}
        self.outlines = dict(painting.outlines)

    def apply(self, change: Change) -> None:
        self.clock, sheet = change.clock[1], self.tables["sheet"][Sheet.id]
        for table, records in self.tables.items():
            diff = change.diff(table)
            for record in diff.removed:
                records.pop(record.id, None)
            records.update((record.id, record) for record in diff.added)
            for each in diff.revised:
                if each.id in records:
                    records[each.id] = patched(records[each.id], each.after)
        # A duet begins without a step, so the one on the sheet may not be the one that the change knew.
        if any(patched(sheet, each.before).duet != sheet.duet for each in change.sheet.revised):
            self.tables["sheet"][Sheet.id] = replace(self.tables["sheet"][Sheet.id], duet=sheet.duet)
        self.outlines.update((mark.id, mark) for mark in change.marks.removed)
        for mark in change.marks.added:
            self.outlines.pop(mark.id, None)
        for mark in change.outlines.added:
            if change.another or mark.id not in self.outlines:
                self.outlines[mark.id] = mark

    def sheet(self) -> Sheet:
        ordered = {
            table: tuple(sorted(self.tables[table].values(), key=attrgetter("order", "id")))
            for table in ("layers", "brushes")
        }
        sheet: Sheet = replace(self.tables["sheet"][Sheet.id], clock=self.clock, **ordered)
        return sheet

    def painting(self) -> Painting:
        base, marks = self._base, self.tables["marks"]
        ids = Painting(marks=marks, outlines=base.outlines).differences(base)
        put, drop = (marks[key] for key in ids if key in marks), (key for key in ids if key not in marks)
        return base.edited(sheet=self.sheet(), put=put, drop=drop, outlines=self.outlines.values())


def patched(record: R, fields: Mapping[str, Any]) -> R:
    """The record with some fields set from JSON values."""
    values = asdict(read_decoded(fields, _any_fields_of(type(record))))
    return replace(record, **{name: value for name, value in values.items() if value is not msgspec.UNSET})


@cache
def _any_fields_of(record: type[Record]) -> Any:
    fixed = (*_OUTSIDE_THE_SHEET_TABLE, "number", "name" if record is KeptBrush else "id")
    fields = [(f.name, f.type, msgspec.UNSET) for f in msgspec.structs.fields(record) if f.name not in fixed]
    return msgspec.defstruct(record.__name__, fields, bases=(Record,))


def _tables(painting: Painting) -> dict[Table, dict[str, Any]]:
    sheet = painting.sheet
    return {
        "sheet": {sheet.id: sheet},
        "layers": {layer.id: layer for layer in sheet.layers},
        "brushes": {brush.id: brush for brush in sheet.brushes},
        "marks": painting.marks,
    }


def _diff(old: Mapping[str, R], new: Mapping[str, R], ids: Iterable[str], *, whole: bool = False) -> Diff[R]:
    """How the records with these ids differ. With `whole`, they are removed and added, not revised."""
    added, removed, revised = list[R](), list[R](), list[Revised]()
    for key in ids:
        before, after = old.get(key), new.get(key)
        if before == after:
            continue
        if whole or before is None or after is None:
            removed += [before] if before else []
            added += [after] if after else []
        elif names := [
            name
            for name in before.__struct_fields__
            if getattr(before, name) != getattr(after, name) and name not in _OUTSIDE_THE_SHEET_TABLE
        ]:
            was, now = (msgspec.to_builtins({n: getattr(each, n) for n in names}) for each in (before, after))
            revised.append(Revised(id=key, before=was, after=now))
    return Diff(added=tuple(added), removed=tuple(removed), revised=tuple(revised)) or _SAME
