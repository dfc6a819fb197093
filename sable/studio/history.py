"""One history for both painters, kept as a tree so that painting after an undo loses nothing."""

from collections.abc import Iterable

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
        self, painting: Painting | None = None, steps: Iterable[Step] = (), at: int | None = None
    ) -> None:
        self.painting = painting or Painting()
        self.steps = list(steps)
        self.at = at
        # Only a new step leaves a branch, so the way forward is always to the newest child.
        self._newest_child = {step.parent: index for index, step in enumerate(self.steps)}
        ever = [*self.painting.marks.values(), *(m for s in self.steps for m in s.change.put + s.change.drop)]
        self.next_number = 1 + max((m.number for mark in ever for m in (mark, *mark.outlines)), default=0)

    @property
    def to_undo(self) -> Step | None:
        return None if self.at is None else self.steps[self.at]

    @property
    def to_redo(self) -> Step | None:
        return self.steps[self._newest_child[self.at]] if self.at in self._newest_child else None

    def record(self, before: Painting, painting: Painting, author: Author, label: str) -> Step:
        """`before` is the painting as it stands, with any time since the last step on its clock."""
        step = Step(parent=self.at, author=author, label=label, change=Change.between(before, painting))
        self.at = self._newest_child[step.parent] = len(self.steps)
        self.steps.append(step)
        self.painting = painting
        self.next_number = max([self.next_number, *(mark.number + 1 for mark in step.change.put)])
        return step

    def undo(self) -> Step:
        if (step := self.to_undo) is None:
            raise Refusal("There is nothing to undo.")
        self.painting, self.at = step.change.reverse().apply(self.painting), step.parent
        return step

    def redo(self) -> Step:
        if (step := self.to_redo) is None:
            raise Refusal("There is nothing to redo.")
        self.painting, self.at = step.change.apply(self.painting), self._newest_child[self.at]
        return step
