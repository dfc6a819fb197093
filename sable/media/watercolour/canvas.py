"""The pixels of a watercolour: the sum of its marks' densities, kept up to date by exact arithmetic."""

from collections.abc import Iterable, Iterator
from copy import copy

import numpy as np

from sable.document.mark import Mark
from sable.document.painting import Painting
from sable.geometry.box import NOWHERE, Box
from sable.imaging.picture import Picture
from sable.media.field import CELL, Field
from sable.media.pausing import Attempts, Paused
from sable.media.pixel_cache import PixelCache
from sable.media.reports import Edges, MarkReport
from sable.media.watercolour import measure
from sable.media.watercolour.compositing.density import Density, levels
from sable.media.watercolour.compositing.pixels import hairline_px, laying, prepare
from sable.media.watercolour.interaction.index import InteractionIndex
from sable.media.watercolour.interaction.wet_context import FARTHEST_REACH, WetContext
from sable.media.watercolour.materials.papers import bare, surface
from sable.media.watercolour.outline.footprint import Viewport
from sable.media.watercolour.outline.footprint_key import Ground
from sable.media.watercolour.staining.stain import Stain
from sable.media.watercolour.staining.wash import stains


class WatercolourCanvas:
    """A watercolour's Canvas. Multiplying layers is adding their densities. The sum is in whole numbers, so
    taking a mark away is an exact subtraction that costs the mark's own area, and order cannot matter.
    """

    def __init__(self, ground: Ground, scale: float, window: Box) -> None:
        self._ground, self.scale, self.window = ground, scale, window
        self._cell_px = round(scale * CELL)
        self._cells = Box.around(*(side / self._cell_px for side in window))
        self._held = self._cells.times(self._cell_px)
        self._view = Viewport(scale, self._held.grown(hairline_px(scale)))
        self._surface = surface(ground.paper, scale, self._held)
        self.density = bare(ground.paper, scale, self._held)
        self._cache = PixelCache(window)
        self._in_reach = self._cells.grown(FARTHEST_REACH + 1)
        self._index = InteractionIndex(ground)
        self._laid: dict[str, WetContext | None] = {}
        self._resumed: InteractionIndex | None = None
        """The index as it stood at the snapshot, if any. It gives the contexts that `_laid` lacks."""
        self._waiting: dict[str, None] = {}
        self._attempts = Attempts()
        self._laying: tuple[str, Iterator[None]] | None = None
        """The id of a mark that is half laid, and the steps that finish it."""

    @property
    def backlog(self) -> int:
        return len(self._waiting) + bool(self._laying)

    def show(self, painting: Painting) -> None:
        for key in self._index.update(painting):
            self._waiting.pop(key, None)
            self._waiting[key] = None

    def work(self) -> bool:
        if not self._laying:
            if not self._waiting:
                return False
            try:
                key = next(reversed(self._waiting))
                context, old, new, cells = self._attempts.run(lambda: self._plan(key))
            except Paused:
                return True
            del self._waiting[key]
            self._laid[key] = context
            if not (context or self._resumed):
                del self._laid[key]
            self._laying = key, self._replacing(old, new, cells)
        if next(self._laying[1], True):
            self._laying = None
        return True

    def owes(self, mark: Mark) -> bool:
        return mark.id in self._waiting or bool(self._laying and self._laying[0] == mark.id)

    def take_changes(self) -> list[Box]:
        return self._cache.take_changes()

    def refresh(self) -> bool:
        return self._cache.refresh(self._rendered)

    def pixels(self, box: Box) -> Picture:
        return self._cache.pixels(box, self._rendered)

    def copy(self) -> "WatercolourCanvas":
        while self._laying:
            self.work()
        other = copy(self)
        other._attempts = Attempts()
        other.density, other._cache = self.density.copy(), self._cache.copy()
        other._index = self._index.copy()
        other._laid, other._waiting = self._laid.copy(), self._waiting.copy()
        return other

    def anew(self, scale: float, window: Box) -> "WatercolourCanvas":
        other = WatercolourCanvas(self._ground, scale, window)
        other._index = self._index.copy()
        other._waiting = dict.fromkeys(reversed(self._index.near(other._in_reach)))
        return other

    def snapshot(self) -> Density:
        return self.density

    def resume(self, painting: Painting, snapshot: Density) -> None:
        self._index.update(painting)
        self._index.assume_all_searched()
        self.density, self._resumed = snapshot, self._index.copy()

    def covers(self, marks: Iterable[Mark], nodes: Box) -> Iterator[tuple[Mark, Field]]:
        shape_of = self._index.shape
        for mark in marks:
            if (shape := shape_of(mark.id, nodes)) and (shared := shape.water.box & nodes):
                yield mark, Field(shared, shape.water.over(shared))

    def account(self, mark: Mark) -> MarkReport | None:
        if not (shape := self._index.shape(mark.id, self._cells)):
            return None
        if not shape.water.within(shape.water.box & self._cells or NOWHERE).any():
            return MarkReport([], [], "within, around or a mask leaves it no room") if shape.stencil else None
        if not (context := self._context(mark.id)):
            idle = f"there is no earlier paint to {mark.kind}"
            idle = "salt needs wet paint on its layer" if mark.salt else idle
            return MarkReport([], [], None if mark.mask or self._index.finds_paint(mark.id) else idle)
        fused = self._index.fused(mark.id) if context.wet else []
        if context.summed_reworks:  # Little is left to say of it, and its stain is dear to work out again.
            return MarkReport(fused, [], None)
        stain = stains[context]
        shows = not stain or mark.in_front or measure.shows(stain, shape.water, self.density, self._cell_px)
        return MarkReport(
            fused=fused,
            blooms=measure.blooms(context, filter(None, map(self._context, fused))),
            unseen=None if shows else "it is too pale for what lies there, and paint only darkens",
        )

    def edges(self, mark: Mark) -> Edges | None:
        context = self._context(mark.id)
        stain = stains[context] if context and context.wet and not context.mark.spatter else None
        return measure.edges(context, stain) if context and stain else None

    def _rendered(self, box: Box) -> Picture:
        return levels(self.density[:, *box.inside(self._held)])

    def _context(self, key: str) -> WetContext | None:
        return self._index.context(key, self._in_reach)

    def _plan(self, key: str) -> tuple[WetContext | None, Stain | None, Stain | None, Box]:
        """A mark's context, the stains to take away and to add, and the cells in which those differ."""
        resumed, context = self._resumed, self._context(key)
        was = self._laid[key] if key in self._laid else resumed and resumed.context(key, self._in_reach)
        if context == was:
            return context, None, None, NOWHERE
        old, new = stains[was] if was else None, stains[context] if context else None
        cells = self._cells & old.differs(new) if old and new else self._cells
        for stain in filter(None, (old, new)):
            prepare(stain, cells & stain.box, self._view)
        return context, old, new, cells

    def _replacing(self, old: Stain | None, new: Stain | None, cells: Box) -> Iterator[None]:
        """The pixels change only at the end, so that nobody sees a large wash go and come back."""
        changed = []
        for operation, stain in ((np.subtract, old), (np.add, new)):
            if stain and (part := cells & stain.box):
                yield from laying(stain, part, self._view, self._surface, self.density, operation)
                changed.append(part.times(self._cell_px))
        for box in changed:
            self._cache.invalidate(box)
