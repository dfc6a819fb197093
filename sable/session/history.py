"""One history for both painters, kept as a tree so that painting after an undo loses nothing."""

from collections.abc import Iterable

from msgspec.structs import replace

from sable.document.painting import Change, Painting
from sable.document.refusal import Refusal
from sable.document.settings import Author, Record


class Step(Record, frozen=True, kw_only=True):
    parent: int | None = None
    """The index of the step before, or None for one made on the painting that history began with."""
    author: Author
    label: str
    change: Change


class History:
    """Every step ever taken, and the painting as it stands after step `at`."""

    def __init__(
        self,
        painting: Painting | None = None,
        steps: Iterable[Step] = (),
        at: int | None = None,
        tip: int | None = None,
    ) -> None:
        self.painting = painting or Painting()
        self.steps = list(steps)
        self.at = at
        self._ahead = self._way_on(tip)
        """The steps that redo would take, the next one last."""
        ever = [*self.painting.marks.values(), *(m for s in self.steps for m in s.change.put + s.change.drop)]
        self.next_number = 1 + max((m.number for mark in ever for m in (mark, *mark.outlines)), default=0)

    @property
    def tip(self) -> int | None:
        """The step at which redoing would end, if there is any to redo."""
        return self._ahead[0] if self._ahead else None

    @property
    def to_undo(self) -> Step | None:
        return None if self.at is None else self.steps[self.at]

    @property
    def to_redo(self) -> Step | None:
        return self.steps[self._ahead[-1]] if self._ahead else None

    def record(
        self, before: Painting, painting: Painting, author: Author, label: str, *, another: bool = False
    ) -> Step:
        """`before` is the painting as it stands, with any time since the last step on its clock."""
        change = replace(Change.between(before, painting), another=another)
        step = Step(parent=self.at, author=author, label=label, change=change)
        self.at, self._ahead = len(self.steps), []
        self.steps.append(step)
        self.painting = painting
        self.next_number = max([self.next_number, *(mark.number + 1 for mark in step.change.put)])
        return step

    def undo(self) -> Step:
        if self.at is None:
            raise Refusal("There is nothing to undo.")
        step = self.steps[self.at]
        self._ahead.append(self.at)
        self.painting, self.at = step.change.reverse().apply(self.painting), step.parent
        return step

    def redo(self) -> Step:
        if (step := self.to_redo) is None:
            raise Refusal("There is nothing to redo.")
        self.painting, self.at = step.change.apply(self.painting), self._ahead.pop()
        return step

    def go_to(self, at: int | None, tip: int | None = None) -> None:
        """Redo then leads to `tip`, or back to where it was leading, if that lies ahead."""
        tip = next((each for each in (tip, self.tip, self.at) if each is not None), None)
        self.painting, self.at = self.painting_at(at), at
        self._ahead = self._way_on(tip)

    def painting_at(self, at: int | None) -> Painting:
        back, on = self.line(self.at), self.line(at)
        while back and on and back[-1] == on[-1]:
            del back[-1], on[-1]
        changes = [self.steps[i].change.reverse() for i in back] + [self.steps[i].change for i in on[::-1]]
        marks = dict(self.painting.marks)
        for change in changes:
            for mark in change.drop:
                marks.pop(mark.id, None)
            marks.update((mark.id, mark) for mark in change.put)
        return Painting(changes[-1].sheets[1]).edited(put=marks.values()) if changes else self.painting

    def line(self, at: int | None) -> list[int]:
        """That step and those that led to it, the latest first."""
        found = []
        while at is not None:
            found.append(at)
            at = self.steps[at].parent
        return found

    def _way_on(self, tip: int | None) -> list[int]:
        """To `tip` if that lies ahead, and otherwise along the newest branches."""
        line = self.line(tip)
        if tip is not None and self.at in (*line, None):
            return line[: (*line, None).index(self.at)]
        newest, way = {step.parent: index for index, step in enumerate(self.steps)}, [self.at]
        while way[-1] in newest:
            way.append(newest[way[-1]])
        return [index for index in way[:0:-1] if index is not None]
