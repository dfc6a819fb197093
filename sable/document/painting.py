"""A whole painting."""

from __future__ import annotations

from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass, field
from itertools import compress, filterfalse
from operator import is_not
from typing import Annotated, Any

from msgspec import Meta
from msgspec.structs import asdict, replace

from sable.document.duet import Claims, Duet
from sable.document.mark import Mark
from sable.document.names import name_key
from sable.document.order import ORDER_GAP
from sable.document.painter import AGENT, MAX_PAINTERS, PERSON, Painter
from sable.document.refusal import Refusal, nearest, shown
from sable.document.settings import Record
from sable.document.sheet import Sheet

_MOST_SUGGESTED_FROM = 1000


class Ledger(Record, frozen=True):
    """The facts about a painting that no undo takes back."""

    painters: Annotated[tuple[Painter, ...], Meta(max_length=MAX_PAINTERS)] = (PERSON, AGENT)
    next_number: Annotated[int, Meta(ge=1, le=2**32)] = 1
    claims: tuple[Claims, ...] = ()
    """For each duet that the sheet has had, a claim to each part."""
    predates_effort_limit: bool = False
    """Whether it began in a version that set none, so that its file opens however long it takes to draw."""


@dataclass(frozen=True)
class Painting:
    sheet: Sheet = field(default_factory=Sheet)
    marks: dict[str, Mark] = field(default_factory=dict)
    """The marks by id, in stacking order. The dict is never changed."""
    outlines: dict[str, Mark] = field(default_factory=dict)
    """Removed marks that others are still painted within or around."""
    ledger: Ledger = field(default_factory=Ledger, compare=False)

    def edited(
        self,
        *,
        sheet: Sheet | None = None,
        put: Iterable[Mark] = (),
        drop: Iterable[str] = (),
        outlines: Iterable[Mark] = (),
    ) -> Painting:
        """This painting with marks added or replaced, and others dropped by id.

        The outlines that it then needs come from its own, from the dropped marks, and from `outlines`.
        """
        marks, next_number = dict(self.marks), self.ledger.next_number
        spare = self.outlines | {key: marks.pop(key) for key in drop if key in marks}
        spare |= {mark.id: mark for mark in outlines}
        top, in_order = next(reversed(marks.values())).order if marks else -1, True
        for mark in put:
            was, marks[mark.id] = marks.get(mark.id), mark
            in_order &= mark.order == was.order if was else mark.order > top
            top, next_number = max(top, mark.order), max(next_number, number_after(mark))
        if not in_order:
            marks = dict(sorted(marks.items(), key=lambda item: item[1].order))
        ledger = replace(self.ledger, next_number=next_number)
        return Painting(sheet or self.sheet, marks, _needed(spare, marks), ledger)

    def with_sheet(self, **changes: Any) -> Painting:
        return Painting(replace(self.sheet, **changes), self.marks, self.outlines, self.ledger)

    def with_ledger(self, **changes: Any) -> Painting:
        return Painting(self.sheet, self.marks, self.outlines, replace(self.ledger, **changes))

    def at_time(self, clock: float | None) -> Painting:
        return self if clock is None else self.with_sheet(clock=clock)

    def later(self, seconds: float) -> Painting:
        """The painting after so many seconds have passed on every layer."""
        return self.at_time(round(self.sheet.clock + seconds, 2))

    @property
    def next_order(self) -> int:
        """The order key of the next mark, which is above every other."""
        return self.ledger.next_number * ORDER_GAP

    @property
    def duet(self) -> Duet | None:
        score = self.sheet.duet
        return Duet(**asdict(score), claims=self.ledger.claims[score.key]) if score else None

    def painter(self, key: str) -> Painter:
        return next(painter for painter in self.ledger.painters if painter.id == key)

    def differences(self, other: Painting) -> dict[str, None]:
        """The ids of the marks and outlines that differ: this painting's in order, then any that it lacks."""
        return _differences(self.marks, other.marks) | _differences(self.outlines, other.outlines)

    def named(self, name: str, place: str) -> list[Mark]:
        """The mark that a painter means by "m12", "M12" or "12", or else every mark with that note."""
        word = name_key(name)
        if mark := self.marks.get("m" + word.removeprefix("m")):
            return [mark]
        noted = (mark for mark in self.marks.values() if mark.note)
        if found := [mark for mark in noted if name_key(mark.note) == word]:
            return found
        ids, notes = list(self.marks), dict.fromkeys(mark.note for mark in self.marks.values() if mark.note)
        known = ", ".join(ids) if len(ids) <= 4 else f"{ids[0]} to {ids[-1]}"
        there = f"the marks on the sheet are {known}" if ids else "the sheet has no marks"
        why = f"{place} is {shown(name)}, which is no mark's id or whole note"
        raise Refusal(f"{why}; {there}.{nearest(name, list(notes)[-_MOST_SUGGESTED_FROM:])}")

    def limits(self, ids: Iterable[str]) -> list[Mark]:
        """The marks or outlines that a mark's `within` or `around` names."""
        found = (self.marks.get(key) or self.outlines.get(key) for key in dict.fromkeys(ids))
        return [mark for mark in found if mark]

    def pick(self, names: Sequence[str], place: str = "ids") -> list[Mark]:
        """The marks with these ids or notes, each once."""
        places = {name: f"{place}[{i}]" for i, name in reversed(list(enumerate(names)))}
        found = (mark for name in dict.fromkeys(names) for mark in self.named(name, places[name]))
        return list(dict.fromkeys(found))


def number_after(mark: Mark) -> int:
    """The lowest number that a new mark can have, to lie above this one and miss it if it is peeled."""
    return max(mark.number + 1, mark.order // ORDER_GAP + 1, -(-(mark.peeled_before or 0) // ORDER_GAP))


def _needed(spare: Mapping[str, Mark], marks: Mapping[str, Mark]) -> dict[str, Mark]:
    """The outlines that marks name, and those that these name in turn. Renderers follow them no further."""
    if not spare:
        return {}
    named = {key for m in marks.values() if m.within or m.around for key in m.within + m.around}
    named = (named & spare.keys()).difference(marks)
    named |= {key for each in named for key in spare[each].within + spare[each].around if key not in marks}
    # A removed mark's note would otherwise travel in every link.
    return {key: replace(spare[key], note="") for key in sorted(named & spare.keys())}


def _differences(mine: Mapping[str, Mark], theirs: Mapping[str, Mark]) -> dict[str, None]:
    if mine is theirs:
        return {}
    # Every edit comes through here, so the marks that are the very same are passed over outside Python.
    suspects = compress(mine, map(is_not, mine.values(), map(theirs.get, mine)))
    found = dict.fromkeys(key for key in suspects if mine[key] != theirs.get(key))
    if len(theirs) > len(mine) - sum(key not in theirs for key in found):
        found |= dict.fromkeys(filterfalse(mine.__contains__, theirs))
    return found
