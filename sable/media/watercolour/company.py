"""Everything that a mark's paint depends on besides itself, found among the marks around it.

It depends on their shapes, water and times, never on their finished pixels. So marks can be drawn
in any order, and a change reaches no further than the marks whose company it was in.
"""

from collections.abc import Iterable

import numpy as np

from sable.document.mark import Mark
from sable.document.painting import Painting
from sable.document.settings import Record
from sable.geometry.box import Box
from sable.media.watercolour.brushes import PENCIL
from sable.media.watercolour.drying import drying_s, is_wet, openness
from sable.media.watercolour.footprint import Shape, Stencil
from sable.media.watercolour.form import Ground, form_of
from sable.media.watercolour.meeting import Lift, Meeting, reach

_NO_STENCIL = Stencil()
_TOUCHING = 0.2
"""The share of a cell that both of two marks must wet for their water to join."""


class Company(Record):
    mark: Mark
    shape: Shape
    strength: float
    """Its layer's opacity."""
    pool: tuple[Meeting, ...]
    """The marks whose water joined its own."""
    beyond: tuple[Shape, ...]
    """Other water within reach, into which its pigment can pass through the pool."""
    salt: tuple[Meeting, ...]
    lifts: tuple[Lift, ...]

    @property
    def wet(self) -> bool:
        return is_wet(self.mark)


class Neighbourhood:
    """The visible marks of a painting, in a table that can be searched by place and time."""

    def __init__(self, ground: Ground) -> None:
        self._ground = ground
        self._painting = Painting()
        self._strengths: dict[str, float] = {}
        self._marks: dict[str, Mark] = {}
        self._columns: dict[str, int] = {}
        self._ids: list[str] = []
        self._spare: list[int] = []
        self._layer_codes: dict[str, int] = {}
        self._boxes = np.zeros((4, 0), np.int32)
        self._sights = np.zeros((4, 0), np.int32)
        """The box in which each mark last looked for company."""
        self._spells = np.zeros((3, 0))
        """Layer (-1 for a lift or mask, which reach through them all), and when wet from and until."""
        self._stencilled: set[str] = set()
        self._masks: dict[str, Mark] = {}
        self._shapes: dict[str, Shape] = {}

    def update(self, painting: Painting) -> list[str]:
        """Take on a painting, and name every mark whose company may have changed, those that did last."""
        sheet, before = painting.sheet, self._painting.marks
        strengths = {layer.id: layer.opacity for layer in sheet.layers if layer.visible and layer.opacity}
        marks = {
            key: mark
            for key, mark in painting.marks.items()
            if mark.layer in strengths and (sheet.show_pencil or mark.brush != PENCIL)
        }
        old, thinned = (
            self._marks,
            {key for key, value in strengths.items() if self._strengths.get(key) != value},
        )
        changed = [key for key, mark in marks.items() if old.get(key) is not mark or mark.layer in thinned]
        changed += sorted(old.keys() - marks.keys())
        reshaped = [
            key
            for key in sorted(self._stencilled.intersection(marks))
            if any(before.get(k) is not painting.marks.get(k) for k in marks[key].within + marks[key].around)
        ]
        self._painting, self._strengths, self._marks = painting, strengths, marks

        masks = [mark for key in changed for mark in (old.get(key), marks.get(key)) if mark and mark.mask]
        for mask in masks:
            reshaped += self._found(self._overlapping(self._boxes, form_of(mask, self._ground).box))
        moved = [*reshaped, *changed]
        watching = np.zeros(self._boxes.shape[1], np.bool_)
        for key in moved if old else ():
            for mark in {old.get(key), marks.get(key)}:
                if mark:
                    watching |= self._overlapping(
                        self._sights, form_of(mark, self._ground).box
                    ) & self._meets(mark)
        watchers = self._found(watching)
        for key in moved:
            self._shapes.pop(key, None)
        for key in changed:
            self._enter(key, marks.get(key))
        return watchers + moved[::-1]

    def company(self, key: str) -> Company | None:
        """None for a mark that is gone, hidden, or leaves no pigment of its own."""
        mark = self._marks.get(key)
        if mark is None or mark.lift or mark.salt or (mark.mask and mark.peeled_before is not None):
            return None
        shape, meets = self._shape(mark), self._meets(mark)
        water = shape.water
        near = self._near(mark, water.box, meets)
        pool = tuple(
            self._meeting(mark, other)
            for other in near
            if self._can_fuse(mark, other) and water.overlaps(self._shape(other).water, _TOUCHING)
        )
        sight, beyond = water.box.grown(reach(mark, pool, self._ground.paper)), []
        near = self._near(mark, sight, meets)
        if any(meeting.carries_far for meeting in pool):
            joined = {meeting.shape for meeting in pool}
            beyond = [s for o in near if self._can_fuse(mark, o) and (s := self._shape(o)) not in joined]
        self._sights[:, self._columns[key]] = sight
        later = [other for other in near if other.number > mark.number]
        return Company(
            mark=mark,
            shape=shape,
            strength=self._strengths[mark.layer],
            pool=pool,
            beyond=tuple(beyond),
            salt=tuple(self._meeting(mark, other) for other in later if other.salt and is_wet(mark)),
            lifts=tuple(self._lift(mark, other) for other in later if other.lift and is_wet(mark)),
        )

    def _shape(self, mark: Mark) -> Shape:
        if shape := self._shapes.get(key := mark.id):
            return shape
        form, stencil = form_of(mark, self._ground), _NO_STENCIL
        if mark.within or mark.around or self._masks:
            kept = {outline.id: outline for outline in mark.outlines}
            within, around = (
                [other for name in names if (other := self._painting.marks.get(name) or kept.get(name))]
                for names in (mark.within, mark.around)
            )
            around += [
                mask
                for mask in sorted(self._masks.values(), key=lambda mask: mask.number)
                if mask.number < mark.number < (mask.peeled_before or mark.number + 1)
                and form_of(mask, self._ground).box & form.box
            ]
            stencil = Stencil(
                within=tuple(form_of(other, self._ground) for other in within),
                outside=tuple(form_of(other, self._ground) for other in around),
            )
        self._shapes[key] = shape = Shape(form=form, stencil=stencil)
        return shape

    @staticmethod
    def _can_fuse(mark: Mark, other: Mark) -> bool:
        # Painting around a shape leaves a thread of dry paper between the two.
        apart = (mark.around or other.around) and (other.id in mark.around or mark.id in other.around)
        return is_wet(mark) and is_wet(other) and not apart

    def _meeting(self, mark: Mark, other: Mark) -> Meeting:
        came_later = (other.layer_time, other.number) > (mark.layer_time, mark.number)
        first = mark if came_later else other
        open_ = openness(first, abs(other.layer_time - mark.layer_time))
        return Meeting.of(mark.water, self._shape(other), came_later, open_)

    def _lift(self, mark: Mark, lift: Mark) -> Lift:
        age_s = lift.layer_time - mark.layer_time if lift.layer == mark.layer else lift.time - mark.time
        return Lift(
            shape=self._shape(lift),
            strength=lift.opacity * self._strengths[lift.layer],
            open=openness(mark, age_s),
        )

    def _near(self, mark: Mark, box: Box, meets: np.ndarray) -> list[Mark]:
        found = [self._marks[key] for key in self._found(self._overlapping(self._boxes, box) & meets)]
        return sorted((other for other in found if other is not mark), key=lambda other: other.number)

    def _meets(self, mark: Mark) -> np.ndarray:
        """Which marks were wet on its layer while it was, or act through the layers."""
        layer, start, end = self._spell(mark)
        layers, starts, ends = self._spells
        meets: np.ndarray = (layers == layer) & (starts < end) & (ends > start) | (layers < 0) | (layer < 0)
        return meets

    def _spell(self, mark: Mark) -> tuple[float, float, float]:
        layer = (
            -1 if mark.lift or mark.mask else self._layer_codes.setdefault(mark.layer, len(self._layer_codes))
        )
        return layer, mark.layer_time, mark.layer_time + drying_s(mark)

    @staticmethod
    def _overlapping(boxes: np.ndarray, box: Box) -> np.ndarray:
        left, top, right, bottom = boxes
        overlapping: np.ndarray = (
            (left < box.right) & (right > box.left) & (top < box.bottom) & (bottom > box.top)
        )
        return overlapping

    def _found(self, flags: np.ndarray) -> list[str]:
        columns: Iterable[int] = flags.nonzero()[0].tolist()
        return [self._ids[column] for column in columns]

    def _enter(self, key: str, mark: Mark | None) -> None:
        self._stencilled.discard(key)
        self._masks.pop(key, None)
        if mark is None:
            self._spare.append(column := self._columns.pop(key))
            self._boxes[:, column] = self._sights[:, column] = _ABSENT
            return
        if key not in self._columns:
            if not self._spare:
                self._widen()
            self._columns[key] = self._spare.pop()
        column = self._columns[key]
        self._ids[column] = key
        self._boxes[:, column] = self._sights[:, column] = form_of(mark, self._ground).box or _ABSENT
        self._spells[:, column] = self._spell(mark)
        if mark.within or mark.around:
            self._stencilled.add(key)
        if mark.mask:
            self._masks[key] = mark

    def _widen(self) -> None:
        size, more = len(self._ids), 64 + len(self._ids) // 4
        self._ids += [""] * more
        self._spare += range(size + more - 1, size - 1, -1)
        absent = np.array([_ABSENT] * more, np.int32).T
        self._boxes, self._sights = np.hstack((self._boxes, absent)), np.hstack((self._sights, absent))
        self._spells = np.hstack((self._spells, np.zeros((3, more))))


_ABSENT = Box(10**6, 10**6, -(10**6), -(10**6))
