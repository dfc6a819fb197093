"""A whole painting, and the difference between two."""

from __future__ import annotations

from collections.abc import Iterable, Sequence
from dataclasses import dataclass, field
from itertools import compress, filterfalse
from operator import is_not

from msgspec.structs import replace

from sable.document.mark import Mark
from sable.document.refusal import Refusal, shown
from sable.document.settings import Record
from sable.document.sheet import Sheet


@dataclass(frozen=True)
class Painting:
    sheet: Sheet = field(default_factory=Sheet)
    marks: dict[str, Mark] = field(default_factory=dict)
    """By id, in stacking order. Never changed."""

    def edited(
        self, *, sheet: Sheet | None = None, put: Iterable[Mark] = (), drop: Iterable[Mark] = ()
    ) -> Painting:
        """This painting without the marks in `drop`, and with those in `put` added or replaced."""
        marks = dict(self.marks)
        put = {mark.id: mark for mark in put}.values()
        for gone in {mark.id for mark in drop} - {mark.id for mark in put}:
            marks.pop(gone, None)
        top, in_order = next(reversed(marks.values())).number if marks else 0, True
        for mark in put:
            if mark.id not in marks:
                in_order &= mark.number > top
                top = mark.number
            marks[mark.id] = mark
        if not in_order:
            marks = dict(sorted(marks.items(), key=lambda item: item[1].number))
        return Painting(sheet or self.sheet, marks)

    def differences(self, other: Painting) -> dict[str, None]:
        """The ids of the marks that are not the same in the two: this one's in order, then any it lacks."""
        mine, theirs = self.marks, other.marks
        if mine is theirs:
            return {}
        # Every edit comes through here, so the marks that are the very same are passed over outside Python.
        suspects = compress(mine, map(is_not, mine.values(), map(theirs.get, mine)))
        found = dict.fromkeys(key for key in suspects if mine[key] != theirs.get(key))
        if len(theirs) > len(mine) - sum(key not in theirs for key in found):
            found |= dict.fromkeys(filterfalse(mine.__contains__, theirs))
        return found

    def at_time(self, clock: float | None) -> Painting:
        return self if clock is None else Painting(replace(self.sheet, clock=clock), self.marks)

    def named(self, name: str, place: str) -> list[Mark]:
        """The mark that a painter means by "m12", "M12" or "12", or else every mark with that note."""
        word = name.strip().casefold()
        if mark := self.marks.get("m" + word.removeprefix("m")):
            return [mark]
        if found := [
            mark for mark in self.marks.values() if mark.note and mark.note.strip().casefold() == word
        ]:
            return found
        ids = list(self.marks)
        known = ", ".join(ids if len(ids) <= 8 else [*ids[:3], "...", *ids[-3:]])
        there = f"the marks on the sheet are {known}" if ids else "the sheet has no marks"
        raise Refusal(f"{place} is {shown(name)}, which is no mark's id or whole note; {there}.")

    def limits(self, mark: Mark, ids: Iterable[str]) -> list[Mark]:
        """Marks that `mark` is painted within or around, from the sheet or as it has kept them."""
        kept = {outline.id: outline for outline in mark.outlines}
        return [found for key in dict.fromkeys(ids) if (found := self.marks.get(key) or kept.get(key))]

    def pick(self, names: Sequence[str], place: str = "ids") -> list[Mark]:
        """The marks with these ids or notes, each once."""
        places = {name: f"{place}[{i}]" for i, name in reversed(list(enumerate(names)))}
        return list(
            dict.fromkeys(mark for name in dict.fromkeys(names) for mark in self.named(name, places[name]))
        )


class Change(Record, frozen=True):
    """What takes one painting to another. A revised mark is both dropped and put."""

    sheets: tuple[Sheet, Sheet]
    """Before and after."""
    drop: tuple[Mark, ...] = ()
    put: tuple[Mark, ...] = ()
    another: bool = False
    """Whether a whole painting was put in place of the last, whose marks only happen to share its ids."""

    @classmethod
    def between(cls, before: Painting, after: Painting) -> Change:
        ids = after.differences(before)
        dropped = (before.marks[key] for key in ids if key in before.marks)
        return cls(
            sheets=(before.sheet, after.sheet),
            drop=tuple(sorted(dropped, key=lambda mark: mark.number)),
            put=tuple(after.marks[key] for key in ids if key in after.marks),
        )

    def __bool__(self) -> bool:
        return bool(self.drop or self.put) or self.sheets[0] != self.sheets[1]

    def reverse(self) -> Change:
        return Change(sheets=self.sheets[::-1], drop=self.put, put=self.drop)

    def apply(self, painting: Painting) -> Painting:
        return painting.edited(sheet=self.sheets[1], put=self.put, drop=self.drop)
