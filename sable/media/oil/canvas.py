"""The pixels of an oil painting, kept up to date as its marks change."""

from collections.abc import Iterable, Iterator
from copy import copy
from itertools import islice
from typing import NamedTuple

from sable.document.mark import Mark
from sable.document.painting import Painting
from sable.document.settings import MAX_LAYERS
from sable.document.sheet import Sheet
from sable.geometry.box import Box
from sable.imaging.picture import Picture
from sable.media.field import CELL, Field
from sable.media.oil.compositing.light import lit
from sable.media.oil.compositing.repainting import Repainting
from sable.media.oil.materials.textures import GROUNDS
from sable.media.oil.touches import shapes
from sable.media.oil.touches.handlings import action_of, drying_s
from sable.media.oil.touches.loading import LAYER_BITS, MARK_BITS, bounds_of, first_order, lines_of, touches
from sable.media.oil.touches.shapes import Bounds
from sable.media.oil.touches.strokes import Line
from sable.media.pausing import Steps, completed
from sable.media.pixel_cache import PixelCache
from sable.media.reports import MarkReport
from sable.media.wetness import wetness

_MOST_MET = 16
"""A mark's report looks at only this many of the latest open marks near it."""
_LOADED_AT_ONCE = 24


class _PlacedMark(NamedTuple):
    """All that a mark's touches depend on."""

    bounds: Bounds
    layer: int
    strength: float

    @property
    def order(self) -> int:
        return first_order(self.bounds.mark, self.layer)


class _Unloaded(NamedTuple):
    placed: _PlacedMark
    order: int
    """That of the next touch to be worked out."""
    lines: list[Line] | None = None


class OilCanvas:
    def __init__(self, sheet: Sheet, scale: float, window: Box) -> None:
        self._painting = Painting(sheet)
        self._placed: dict[str, _PlacedMark] = {}
        self._unloaded: dict[int, _Unloaded] = {}
        """The marks that have touches yet to be worked out, by the part of an order that is the mark's."""
        self._orders: dict[str, tuple[int, ...]] = {}
        self._begun: tuple[int, Steps[None]] | None = None
        """The order at the head of the queue, if it is half done, and the steps that finish it."""
        self.repainting = Repainting(GROUNDS[sheet.paper], Box(0, 0, *sheet.size))
        self._set_view(scale, window)

    @property
    def backlog(self) -> int:
        return len(self.repainting.queue.waiting) + _LOADED_AT_ONCE * len(self._unloaded)

    def show(self, painting: Painting) -> None:
        sheet, before, states = painting.sheet, self._painting, _layer_states(painting.sheet)
        edited, self._painting = painting.differences(before), painting
        if sheet.aged != before.sheet.aged:
            self._cache.invalidate(self.window)
        if states != _layer_states(before.sheet):
            edited |= dict.fromkeys(painting.marks)
        elif any(key in before.marks or key in before.outlines for key in edited):
            edited |= dict.fromkeys(key for key, mark in painting.marks.items() if mark.within or mark.around)
        for key in edited:
            mark, placed = painting.marks.get(key), None
            if mark and not sheet.hides(mark):
                placed = _PlacedMark(bounds_of(mark, painting), *states[mark.layer][:2])
            if placed != (was := self._placed.get(key)):
                first = min(each.order for each in (was, placed) if each)
                if self._begun and (first <= self._begun[0] or key in self._orders):
                    self._interrupt()
                if was:
                    self._unloaded.pop(self._placed.pop(key).order >> MARK_BITS, None)
                    self.repainting.remove(self._orders.pop(key, ()))
                if placed:
                    self._placed[key] = placed
                    self._load_later(_Unloaded(placed, placed.order))
        self._show_changes()

    def work(self) -> bool:
        queue = self.repainting.queue
        if not queue.waiting:
            return False
        order = queue.pop()
        steps, self._begun = self._begun[1] if self._begun else self._steps(order), None
        if order >> LAYER_BITS == MAX_LAYERS:  # A stroke under the hand would be interrupted at every move.
            completed(steps)
        elif not next(steps, True):
            self._begun = order, steps
            queue.push([order])
        self._show_changes()
        return True

    def owes(self, mark: Mark) -> bool:
        waiting, placed = self.repainting.queue.waiting, self._placed.get(mark.id)
        if not (waiting and placed):
            return False
        return self.repainting.rewound or waiting[0] >> MARK_BITS <= placed.order >> MARK_BITS

    def take_changes(self) -> list[Box]:
        return self._cache.take_changes()

    def refresh(self) -> bool:
        return self._cache.refresh(self._rendered)

    def pixels(self, box: Box) -> Picture:
        return self._cache.pixels(box, self._rendered)

    def copy(self, *, without_view: bool = False) -> "OilCanvas":
        other = copy(self)
        other._placed, other._unloaded = self._placed.copy(), self._unloaded.copy()
        other._orders, other._cache = self._orders.copy(), self._cache.copy()
        other.repainting = self.repainting.copy(without_view=without_view)
        other._interrupt()
        return other

    def anew(self, scale: float, window: Box) -> "OilCanvas":
        other = self.copy(without_view=True)
        other._set_view(scale, window)
        return other

    def snapshot(self) -> None:
        """Oil has none: an edit needs what every touch picked up, and only drawing them all finds that."""

    def resume(self, painting: Painting, snapshot: object) -> None:
        self.show(painting)

    def covers(self, marks: Iterable[Mark], nodes: Box) -> Iterator[tuple[Mark, Field]]:
        units = nodes.times(CELL)
        for mark in marks:
            if (placed := self._placed.get(mark.id)) and placed.bounds.box.meets(units):
                cover = shapes.covers[placed.bounds]
                if shared := cover.box & nodes:
                    yield mark, Field(shared, cover.over(shared))

    def account(self, mark: Mark) -> MarkReport | None:
        if not (placed := self._placed.get(mark.id)) or not placed.bounds.box:
            return None
        own, queue = shapes.covers[placed.bounds], self.repainting.queue
        if (mark.within or mark.around) and not own.grid.any():
            return MarkReport([], [], "within or around leaves it no room")
        earlier = {at >> MARK_BITS: at for at in queue.near([placed.bounds.box]) if at < placed.order}
        near = (queue.touches[order].params.bounds.mark for order in sorted(earlier.values(), reverse=True))
        wet = (m for m in near if m.layer == mark.layer and wetness(m, mark.layer_time, drying_s(m)).share)
        covers = list(self.covers(islice(wet, _MOST_MET), own.box))
        met = [m.id for m, cover in reversed(covers) if (cover.grid * own.over(cover.box)).max() > 0.3]
        idle = not covers and action_of(mark) in ("blend", "wipe")
        why_unseen = "there is no open paint on its layer to move" if idle else None
        return MarkReport([] if mark.handling == "glaze" else met, [], why_unseen)

    def edges(self, mark: Mark) -> None:
        """Oil has no edges to report, because it stays where it is put."""

    def _rendered(self, box: Box) -> Picture:
        return lit(self.repainting.visible, box, self._painting.sheet.aged)

    def _steps(self, order: int) -> Steps[None]:
        """Work out the touches that begin at an order, or lay the one that has it."""
        if (unloaded := self._unloaded.get(order >> MARK_BITS)) and unloaded.order == order:
            yield from self._loading(*unloaded)
        elif touch := self.repainting.queue.touches.get(order):
            yield from shapes.preparing(touch.params.bounds)
            latest = self._orders.get(next(reversed(self._painting.marks)), ())
            yield from self.repainting.lay(touch, undoable=order in latest[:1])

    def _loading(self, placed: _PlacedMark, order: int, lines: list[Line] | None) -> Steps[None]:
        if lines is None:
            yield from shapes.preparing(placed.bounds)
            lines = lines_of(placed.bounds)
        key, done = placed.bounds.mark.id, order - placed.order
        made = touches(*placed, self._painting.sheet.paper, lines[done : done + _LOADED_AT_ONCE], order)
        self._orders[key] = (*self._orders.get(key, ()), *(touch.order for touch in made))
        self.repainting.add(made)
        del self._unloaded[order >> MARK_BITS]
        if done + _LOADED_AT_ONCE < len(lines):
            self._load_later(_Unloaded(placed, order + _LOADED_AT_ONCE, lines))

    def _load_later(self, unloaded: _Unloaded) -> None:
        self._unloaded[unloaded.order >> MARK_BITS] = unloaded
        self.repainting.queue.push([unloaded.order])

    def _interrupt(self) -> None:
        """Drop the steps that were begun. Their order is still in the queue, and will be begun again."""
        if self._begun and (touch := self.repainting.queue.touches.get(self._begun[0])):
            self.repainting.abandon(touch)
        self._begun = None

    def _set_view(self, scale: float, window: Box) -> None:
        self.scale, self.window, self._cache = scale, window, PixelCache(window)
        self.repainting.set_view(scale, window)

    def _show_changes(self) -> None:
        """Invalidate changed pixels, but not while rewound paint is still to be laid, or edits flicker."""
        repainting = self.repainting
        if not (repainting.rewound and self.backlog):
            for box in repainting.changed:
                self._cache.invalidate(box.grown(1))
            repainting.changed, repainting.rewound = [], False


def _layer_states(sheet: Sheet) -> dict[str, tuple[int, float, bool, bool]]:
    layers = enumerate(sheet.layers)
    return {layer.id: (i, layer.opacity, layer.visible, sheet.show_pencil) for i, layer in layers}
