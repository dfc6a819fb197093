"""Undo and redo for one painter among several."""

from collections.abc import Callable
from typing import Literal, NamedTuple

from msgspec.structs import replace

from sable.document.change import Change
from sable.document.painting import Painting
from sable.document.refusal import Refusal
from sable.session.conflicts import Conflict, rebased
from sable.session.history import History, State, Step, Undone, number


class Outcome(NamedTuple):
    verb: Literal["undid", "redid"]
    step: int
    """The index of the step that was undone or redone."""
    conflicts: list[Conflict]
    """What stayed as it was, because of later work."""
    changed: bool = True


class Undoer(NamedTuple):
    """Takes steps back, and brings them back, for `painter`."""

    history: History
    painting: Painting
    """The history's painting, with any real time since the last step on its clock."""
    painter: str
    check: Callable[[Painting, Painting], None]
    """Raises Refusal if a painting may not become the next one."""

    def undo(self, index: int) -> Outcome:
        history = self.history
        if (undone := history.steps[index].undoes) is not None:
            return self.redo(undone)
        index, state = self._latest_doing(index)
        if state not in ("standing", "kept"):
            why = "has been undone already" if state else "is not one of those that led to this painting"
            raise Refusal(f"Step {number(index)} {why}; use one that still stands.")
        step, outcome = history.steps[index], Outcome("undid", index, [])
        if index == history.at and not step.change.puts_duet_away:
            history.go_to(step.parent)
        else:
            inverse = replace(step, painter=self.painter, undoes=index, redoes=None)
            outcome = self._record(outcome, inverse, step.change.reverse(), list(history.standing(index)))
        others = [each for each in history.undone if each.step != index]
        history.undone = [*others, Undone(index, self.painter)]
        return outcome

    def redo(self, index: int) -> Outcome:
        history, asked = self.history, index
        if history.steps[index].parent != history.at:
            index, state = self._latest_doing(index)
            if state in ("standing", "inverse"):
                raise Refusal(f"Step {number(index)} has not been undone; use one that has.")
        step, outcome = history.steps[index], Outcome("redid", index, [])
        inverse = next((i for i in history.line(history.at) if history.steps[i].undoes == index), None)
        again = replace(step, undoes=None, redoes=history.first_doing(index))
        if inverse is None and step.parent == history.at:
            history.go_to(index)
        elif inverse is None:
            shared = set(history.line(index))
            later = [i for i in history.standing() if i not in shared]
            outcome = self._record(outcome, again, step.change, later)
        elif inverse == history.at:
            history.go_to(history.steps[inverse].parent)
        else:
            change = history.steps[inverse].change.reverse()
            outcome = self._record(outcome, again, change, list(history.standing(inverse)))
        history.undone = [each for each in history.undone if each.step not in (index, asked)]
        return outcome

    def _latest_doing(self, index: int) -> tuple[int, State | None]:
        """The step that now does the work of this one, and its state. None if that is on another branch."""
        history, first = self.history, self.history.first_doing(index)
        doings = (each for each in history.states() if history.first_doing(each[0]) == first)
        return next(doings, (index, None))

    def _drops_claims(self, step: Step) -> bool:
        """Whether undoing the step would put away a duet in which another painter has taken a part."""
        claims = duet.claims if step.change.puts_duet_away and (duet := self.painting.duet) else ()
        return any(claim.holder not in (None, self.painter) for claim in claims)

    def _record(self, outcome: Outcome, step: Step, change: Change, later: list[int]) -> Outcome:
        """Record what can be done of a change, even if that is nothing, so the next undo goes further."""
        history, before = self.history, self.painting
        after, conflicts = rebased(change, before, [history.steps[i] for i in later])
        if step.undoes is not None and self._drops_claims(step):
            after, conflicts = before, [Conflict("sheet", before.sheet.id, "duet")]
        self.check(before, after := self._with_lost_outlines(after))
        made = Change.between(before, after, another=change.another and after is not before)
        history.record(replace(step, parent=history.at, change=made), after)
        return outcome._replace(conflicts=conflicts, changed=after != before)

    def _with_lost_outlines(self, painting: Painting) -> Painting:
        """Recover outlines from the history: a restored `within` may name one that has been dropped."""
        marks = [*painting.marks.values(), *painting.outlines.values()]
        named = {key for mark in marks for key in mark.within + mark.around}
        if not named.difference(painting.marks, painting.outlines):
            return painting
        changes = (step.change.marks for step in self.history.steps)
        ever = (mark for each in changes for mark in each.added + each.removed)
        return painting.edited(outlines=(*ever, *painting.outlines.values()))
