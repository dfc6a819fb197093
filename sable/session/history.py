"""One history for all painters, kept as a tree so that painting after an undo loses nothing.

Undoing the newest step moves back along the tree. Undoing any other records its inverse as a new step.
"""

from collections.abc import Iterable, Iterator
from itertools import takewhile
from typing import Literal, NamedTuple

from sable.document.change import Change, WorkingCopy
from sable.document.painter import PainterId
from sable.document.painting import Painting, number_after
from sable.document.settings import Record


class Step(Record, frozen=True, kw_only=True):
    parent: int | None = None
    """The index of the step before, or None for one made on the painting that history began with."""
    painter: PainterId
    label: str
    change: Change
    undoes: int | None = None
    """The index of the step that this one is the inverse of."""
    redoes: int | None = None
    """The index of the undone step that this one does again."""


class Undone(NamedTuple):
    """A step that is waiting to be redone."""

    step: int
    by: PainterId


State = Literal["standing", "undone", "kept", "redone", "inverse"]
"""The state of a step on the way to the present painting.

One is `kept` if later work left nothing of it to undo, and one that was `redone` stands as a later step.
"""


class History:
    """Every step ever taken, and the painting as it stands after step `at`."""

    def __init__(
        self,
        painting: Painting | None = None,
        steps: Iterable[Step] = (),
        at: int | None = None,
        undone: Iterable[Undone] = (),
    ) -> None:
        self.painting, self.steps, self.at = painting or Painting(), list(steps), at
        self.undone = list(undone)
        """The steps that wait to be redone, the latest last."""
        ever = [m for step in self.steps for m in step.change.marks.added + step.change.marks.removed]
        numbers = map(number_after, (*ever, *self.painting.marks.values(), *self.painting.outlines.values()))
        next_number = max([self.painting.ledger.next_number, *numbers])
        self.painting = self.painting.with_ledger(next_number=next_number)

    def record(self, step: Step, painting: Painting) -> int:
        """Add a step whose parent is `at`, and give its index. `painting` is what it made."""
        self.steps.append(step)
        self.painting, self.at = painting, len(self.steps) - 1
        return self.at

    def go_to(self, at: int | None) -> None:
        self.painting, self.at = self.painting_at(at), at

    def painting_at(self, at: int | None) -> Painting:
        back, on, here, there = list[Change](), list[Change](), number(self.at), number(at)
        while here != there:  # A parent comes before its child, so the later of the two is never shared.
            step = self.steps[max(here, there) - 1]
            if here > there:
                back.append(step.change.reverse())
                here = number(step.parent)
            else:
                on.append(step.change)
                there = number(step.parent)
        copy = WorkingCopy(self.painting)
        for change in back + on[::-1]:
            copy.apply(change)
        return copy.painting()

    def line(self, at: int | None) -> Iterator[int]:
        """A step and those that led to it, the latest first."""
        while at is not None:
            yield at
            at = self.steps[at].parent

    def states(self) -> Iterator[tuple[int, State]]:
        """The steps that led to the present painting, the latest first."""
        undone, redone = dict[int, State](), set[int]()
        for index in self.line(self.at):
            step = self.steps[index]
            if step.undoes is not None:
                undone.setdefault(step.undoes, "undone" if step.change else "kept")
                yield index, "inverse"
            elif (first := self.first_doing(index)) in redone:
                yield index, "redone"
            else:
                redone.add(first)
                yield index, undone.get(index, "standing")

    def standing(self, after: int = -1) -> Iterator[int]:
        """The steps past an index that still count, the latest first."""
        states = takewhile(lambda each: each[0] > after, self.states())
        return (index for index, state in states if state == "standing")

    def first_doing(self, index: int) -> int:
        """The step itself, or the one that it redoes."""
        return index if (first := self.steps[index].redoes) is None else first

    def to_undo(self, painter: str | None = None) -> int | None:
        """A painter's latest standing step, or anyone's."""
        return next((i for i in self.standing() if painter in (None, self.steps[i].painter)), None)

    def to_redo(self, painter: str | None = None) -> int | None:
        """The step that a painter, or anyone, last undid."""
        return next((each.step for each in reversed(self.undone) if painter in (None, each.by)), None)

    def tip(self) -> int | None:
        """The step at which redoing along the tree would end."""
        tip = self.at
        for each in reversed(self.undone):
            tip = each.step if self.steps[each.step].parent == tip else tip
        return tip

    def way_on(self, tip: int | None) -> list[int]:
        """The steps ahead, the farthest first: to `tip` if it is ahead, or else along the newest branches."""
        if tip is not None and self.at in (line := [*self.line(tip), None]):
            return list(self.line(tip))[: line.index(self.at)]
        newest, way = {step.parent: index for index, step in enumerate(self.steps)}, [self.at]
        while way[-1] in newest:
            way.append(newest[way[-1]])
        return [index for index in way[:0:-1] if index is not None]


def number(at: int | None) -> int:
    """Painters count steps from 1, and call the sheet as its history began step 0."""
    return 0 if at is None else at + 1
