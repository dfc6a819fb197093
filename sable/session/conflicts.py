"""Applying an old change to a painting that has moved on, without disturbing what was done since."""

from typing import Any, NamedTuple

from sable.commands.checks import checked, checked_sheet
from sable.document.change import TABLES, Change, Revised, Table, WorkingCopy, patched
from sable.document.painting import Painting
from sable.document.refusal import Refusal
from sable.document.settings import MAX_KEPT, MAX_LAYERS
from sable.session.history import Step

_MOST: dict[Table, int] = {"layers": MAX_LAYERS, "brushes": MAX_KEPT}
_WHOLE = "*"


class Conflict(NamedTuple):
    """A part of a change that was left out."""

    table: Table | None = None
    """None if the whole change was left out."""
    id: str = ""
    field: str = ""
    """Empty if the whole record was left out."""
    painter: str | None = None
    """Who has changed it since, if that is the reason."""


def rebased(change: Change, painting: Painting, later: list[Step]) -> tuple[Painting, list[Conflict]]:
    """The painting with as much of a change as leaves alone the `later` steps, which come latest first."""
    rebase, since = _Rebase(painting, later), [step.change for step in later]
    try:
        rebase.apply(change)
        result = rebase.copy.painting()
        checked_sheet(result.sheet)
    except Refusal:
        return painting, [Conflict()]
    # Half of one painting on half of another, or marks in a medium that is not theirs, would suit nobody.
    new_medium = result.sheet.medium != painting.sheet.medium and result.marks and not change.another
    if new_medium or (change.another and (since or rebase.conflicts)) or any(map(_starts_afresh, since)):
        return painting, [Conflict()]
    return result, rebase.conflicts


def _starts_afresh(change: Change) -> bool:
    return change.another or any("medium" in each.after for each in change.sheet.revised)


class _Rebase:
    def __init__(self, painting: Painting, later: list[Step]) -> None:
        self.copy, self.conflicts = WorkingCopy(painting), list[Conflict]()
        changes = (step.change for step in later)
        self._time_is_fixed = any(each.marks.added or each.clock[0] != each.clock[1] for each in changes)
        self._touched: dict[tuple[Table, str], dict[str, str]] = {}
        """For each record, who last changed each field."""
        for step in reversed(later):
            for table in TABLES:
                diff = step.change.diff(table)
                fields = [(each.id, {_WHOLE}) for each in diff.added + diff.removed]
                fields += [(each.id, each.after.keys() - {"skipped"}) for each in diff.revised]
                for key, names in fields:
                    self._touched.setdefault((table, key), {}).update(dict.fromkeys(names, step.painter))

    def apply(self, change: Change) -> None:
        """Apply what can be. Layers are added before the marks that need them, and removed after."""
        copy = self.copy
        copy.clock = self._time(copy.clock, *change.clock)
        self._remove("marks", change)
        self._remove("brushes", change)
        if change.another:
            self._remove("layers", change)
        for table in TABLES:
            for record in change.diff(table).added:
                self._add(table, record)
            for revised in change.diff(table).revised:
                self._revise(table, revised)
        if not change.another:
            self._remove("layers", change)
        else:
            copy.clock = change.clock[1]
        needed = change.outlines.added
        copy.outlines |= {mark.id: mark for mark in needed if change.another or mark.id not in copy.outlines}

    def _time(self, now: float, before: float, after: float) -> float:
        """A clock's time after a change to it. It never runs back past paint that was laid by it."""
        if after >= before:
            return max(now, after)
        return now if self._time_is_fixed else round(now + after - before, 2)

    def _remove(self, table: Table, change: Change) -> None:
        records, marks = self.copy.tables[table], self.copy.tables["marks"].values()
        for key in (record.id for record in change.diff(table).removed if record.id in records):
            in_use = table == "layers" and (len(records) == 1 or any(mark.layer == key for mark in marks))
            if self._touched.get((table, key)) or (in_use and not change.another):
                self.conflicts.append(self._conflict(table, key))
            else:
                del records[key]

    def _add(self, table: Table, record: Any) -> None:
        records = self.copy.tables[table]
        taken = record.id in records or self._touched.get((table, record.id))
        if taken or len(records) == _MOST.get(table) or not self._fits(table, record):
            self.conflicts.append(self._conflict(table, record.id))
        else:
            records[record.id] = record

    def _revise(self, table: Table, revised: Revised) -> None:
        records, touched = self.copy.tables[table], self._touched.get((table, revised.id), {})
        if (now := records.get(revised.id)) is None:
            if revised.after.keys() != {"skipped"}:
                self.conflicts.append(self._conflict(table, revised.id))
            return
        before, after = patched(now, revised.before), patched(now, revised.after)
        names = [n for n in revised.after if n != "skipped" and getattr(now, n) != getattr(after, n)]
        kept = [n for n in names if touched.keys() & {n, _WHOLE} or getattr(now, n) != getattr(before, n)]
        fields = {name: revised.after[name] for name in names if name not in kept}
        if "skipped" in revised.after and table == "layers":
            fields["skipped"] = self._time(now.skipped, before.skipped, after.skipped)
        elif "skipped" in revised.after and "layer" in fields:  # A mark's own lead goes with its layer.
            fields["skipped"] = after.skipped
        if self._fits(table, new := patched(now, fields)):
            records[revised.id] = new
        else:
            kept = names
        self.conflicts += [self._conflict(table, revised.id, name) for name in kept]

    def _conflict(self, table: Table, key: str, field: str = "") -> Conflict:
        painters = self._touched.get((table, key), {})
        return Conflict(table, key, field, painters.get(field) or next(reversed(painters.values()), None))

    def _fits(self, table: Table, record: Any) -> bool:
        """Whether a mark still has its layer, and fields that go together."""
        try:
            return table != "marks" or checked(record, self.copy.sheet(), "").layer == record.layer
        except Refusal:
            return False
