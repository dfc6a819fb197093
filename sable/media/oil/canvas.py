"""The pixels of an oil painting, kept up to date as its marks change."""

from collections.abc import Iterable, Iterator
from copy import copy
from itertools import islice
from typing import NamedTuple

from sable.document.mark import Mark
from sable.document.painting import Painting
from sable.document.sheet import Sheet
from sable.geometry.box import Box
from sable.imaging.picture import Picture
from sable.media.field import CELL, Field
from sable.media.oil.compositing.light import lit
from sable.media.oil.compositing.repainting import Repainting
from sable.media.oil.materials.textures import GROUNDS
from sable.media.oil.touches import shapes
from sable.media.oil.touches.handlings import action_of, drying_s
from sable.media.oil.touches.loading import MARK_BITS, bounds_of, first_order, touches
from sable.media.oil.touches.shapes import Bounds
from sable.media.pixel_cache import PixelCache
from sable.media.reports import MarkReport

_MOST_MET = 16
"""Of the open paint near a mark, only so many of the latest marks are looked at to say what it met."""


class _Place(NamedTuple):
    """All that a mark's touches depend on."""

    bounds: Bounds
    layer: int
    strength: float

    @property
    def order(self) -> int:
        return first_order(self.bounds.mark, self.layer)


class OilCanvas:
    def __init__(self, sheet: Sheet, scale: float, window: Box) -> None:
        self._painting = Painting(sheet)
        self._places: dict[str, _Place] = {}
        self._unloaded: dict[int, _Place] = {}
        """By their order, the marks whose touches have yet to be worked out."""
        self._orders: dict[str, list[int]] = {}
        self.repainting = Repainting(GROUNDS[sheet.paper], Box(0, 0, *sheet.size))
        self._look(scale, window)

    @property
    def backlog(self) -> int:
        return len(self.repainting.agenda.waiting)

    def show(self, painting: Painting) -> None:
        sheet, before, looks = painting.sheet, self._painting, _looks(painting.sheet)
        edited, self._painting = painting.differences(before), painting
        if sheet.aged != before.sheet.aged:
            self._proof.spoil(self.window)
        if looks != _looks(before.sheet):
            edited |= dict.fromkeys(painting.marks)
        elif any(key in before.marks for key in edited):
            edited |= dict.fromkeys(key for key, mark in painting.marks.items() if mark.within or mark.around)
        for key in edited:
            mark, place = painting.marks.get(key), None
            if mark and not sheet.hides(mark):
                place = _Place(bounds_of(mark, painting), *looks[mark.layer][:2])
            if place != (was := self._places.get(key)):
                if was:
                    self._unloaded.pop(self._places.pop(key).order, None)
                    self.repainting.remove(self._orders.pop(key, []))
                if place:
                    self._places[key] = self._unloaded[place.order] = place
                    self.repainting.agenda.ask_for([place.order])
        self._show_changes()

    def work(self) -> bool:
        agenda = self.repainting.agenda
        if not agenda.waiting:
            return False
        if place := self._unloaded.pop(order := agenda.take(), None):
            made = touches(*place, self._painting.sheet.paper)
            self._orders[place.bounds.mark.id] = [touch.order for touch in made]
            self.repainting.add(made)
        elif touch := agenda.touches.get(order):
            latest = self._orders.get(next(reversed(self._painting.marks)), [])
            self.repainting.lay(touch, undoable=order in latest[:1])
        self._show_changes()
        return True

    def owes(self, mark: Mark) -> bool:
        waiting, place = self.repainting.agenda.waiting, self._places.get(mark.id)
        if not (waiting and place):
            return False
        return self.repainting.gone_back or waiting[0] >> MARK_BITS <= place.order >> MARK_BITS

    def take_changes(self) -> list[Box]:
        return self._proof.take_changes()

    def pixels(self, box: Box) -> Picture:
        surface, aged = self.repainting.seen, self._painting.sheet.aged
        return self._proof.pixels(box, lambda part: lit(surface, part, aged))

    def copy(self, *, unseen: bool = False) -> "OilCanvas":
        other = copy(self)
        other._places, other._unloaded = self._places.copy(), self._unloaded.copy()
        other._orders, other._proof = self._orders.copy(), self._proof.copy()
        other.repainting = self.repainting.copy(unseen=unseen)
        return other

    def anew(self, scale: float, window: Box) -> "OilCanvas":
        other = self.copy(unseen=True)
        other._look(scale, window)
        return other

    def snapshot(self) -> None:
        """An edit needs what every touch picked up, and finding that is drawing it all again."""

    def resume(self, painting: Painting, snapshot: object) -> None:
        self.show(painting)

    def covers(self, marks: Iterable[Mark], nodes: Box) -> Iterator[tuple[Mark, Field]]:
        units = nodes.times(CELL)
        for mark in marks:
            if (place := self._places.get(mark.id)) and place.bounds.box.meets(units):
                cover = shapes.covers[place.bounds]
                if shared := cover.box & nodes:
                    yield mark, Field(shared, cover.over(shared))

    def account(self, mark: Mark) -> MarkReport | None:
        if not (place := self._places.get(mark.id)) or not place.bounds.box:
            return None
        own, agenda = shapes.covers[place.bounds], self.repainting.agenda
        if (mark.within or mark.around) and not own.grid.any():
            return MarkReport([], [], "within or around leaves it no room")
        earlier = {at >> MARK_BITS: at for at in agenda.near([place.bounds.box]) if at < place.order}
        near = (agenda.touches[order].manner.bounds.mark for order in sorted(earlier.values(), reverse=True))
        wet = (m for m in near if m.layer == mark.layer and mark.layer_time - m.layer_time < drying_s(m))
        covers = list(self.covers(islice(wet, _MOST_MET), own.box))
        met = [m.id for m, cover in reversed(covers) if (cover.grid * own.over(cover.box)).max() > 0.3]
        idle = not covers and action_of(mark) in ("blend", "wipe")
        why_unseen = "there is no open paint on its layer to move" if idle else None
        return MarkReport([] if mark.handling == "glaze" else met, [], why_unseen)

    def edges(self, mark: Mark) -> None:
        """Oil stays where it is put."""

    def _look(self, scale: float, window: Box) -> None:
        self.scale, self.window, self._proof = scale, window, PixelCache(window)
        self.repainting.look(scale, window)

    def _show_changes(self) -> None:
        """Not while later paint has yet to be laid again, or every edit would flicker."""
        repainting = self.repainting
        if not (repainting.gone_back and self.backlog):
            for box in repainting.changed:
                self._proof.spoil(box.grown(1))
            repainting.changed, repainting.gone_back = [], False


def _looks(sheet: Sheet) -> dict[str, tuple[int, float, bool, bool]]:
    layers = enumerate(sheet.layers)
    return {layer.id: (i, layer.opacity, layer.visible, sheet.show_pencil) for i, layer in layers}
