"""Laying touches in order, and laying again as few as possible when one comes, goes or changes.

An edit rewinds the tiles under it to a checkpoint, and queues the touches that they lose. Most are laid
again just as they were. Those that crossed the changed paint on its own layer pick up afresh, and only if
that comes out differently does the edit spread to their tiles.
"""

from copy import copy

import numpy as np

from sable.document.settings import MAX_LAYERS
from sable.geometry.box import Box
from sable.media.oil.compositing.replay_queue import ReplayQueue
from sable.media.oil.compositing.surface import BARE, PaintSurface
from sable.media.oil.laying.carrying import Pickup, carried, pickup
from sable.media.oil.laying.contact import Contact
from sable.media.oil.materials.textures import PrimedGround
from sable.media.oil.touches.loading import LAYER_BITS
from sable.media.oil.touches.touch import ROW, Touch, TouchPiece

_STRAY_ROWS = 6
"""How far from its own row a hair may be."""


class Repainting:
    """Keeps the paint up to date with the touches. Any touch that a tile lacks is in the queue."""

    def __init__(self, ground: PrimedGround, sheet: Box) -> None:
        self.queue, self._sheet = ReplayQueue(), sheet
        self._base = PaintSurface(ground, 1, sheet, sheet)
        """The paint at scale 1, which tools pick up from, so that a painting is the same at any scale."""
        self.visible = self._base
        self.changed: list[Box] = []
        """The boxes of `visible` whose pixels have changed."""
        self.rewound = False
        """Whether `visible` has lost paint that it will get again. The canvas clears this and `changed`."""
        self._picked: dict[int, Pickup | None] = {}
        self._stale: set[int] = set()
        """The touches that must pick up afresh."""
        self._latest = BARE

    def set_view(self, scale: float, window: Box) -> None:
        """Make `visible` hold this window at this scale, and queue the touches that it needs."""
        self.visible, self.changed, self.rewound = self._base, [], False
        if scale != 1:
            self.visible = PaintSurface(self._base.ground, scale, window, self._sheet)
            self.queue.push(self.queue.near([window.grown(1).scaled(1 / scale) & self._sheet]))

    def add(self, touches: list[Touch]) -> None:
        for touch in touches:
            if touch.order <= self._latest:
                self._invalidate(touch, touch.pieces)
        for touch in touches:
            self.queue.add(touch)
            self._latest = max(self._latest, touch.order)
        self._stale.update(touch.order for touch in touches if _picks_up(touch))
        self.queue.push(touch.order for touch in touches)

    def remove(self, orders: list[int]) -> None:
        for touch in [self.queue.remove(order) for order in orders]:
            self._picked.pop(touch.order, None)
            self._stale.discard(touch.order)
            self._invalidate(touch, touch.pieces)
            self.changed += [piece.box.scaled(self.visible.scale) for piece in touch.pieces]

    def lay(self, touch: Touch, *, undoable: bool) -> None:
        """Lay the earliest waiting touch, or queue it again if it turns out that others must come first."""
        order, met, waiting = touch.order, None, self.queue.waiting
        if order in self._stale:
            for piece in touch.pieces:
                self._rewind(self._base, piece.box, order)
            if not (waiting and waiting[0] < order):
                met = self._pick_up(touch)
            if waiting and waiting[0] < order:
                self.queue.push([order])
                return
        paint = carried(touch, self._picked.get(order))
        changed = self._base.lay(touch, paint, met, undoable=undoable)
        if self.visible is not self._base:
            changed = self.visible.lay(touch, paint, None, undoable=undoable)
        self.changed += changed

    def copy(self, *, without_view: bool = False) -> "Repainting":
        """A copy made `without_view` needs a call to `set_view`."""
        other = copy(self)
        other.queue, other._base, other.changed = self.queue.copy(), self._base.copy(), self.changed.copy()
        other.visible = other._base if without_view or self.visible is self._base else self.visible.copy()
        other._picked, other._stale = self._picked.copy(), self._stale.copy()
        return other

    def _pick_up(self, touch: Touch) -> list[Contact]:
        met = [self._base.contact_of(touch, piece) for piece in touch.pieces]
        new = pickup(touch, [(self._base.over(each.box), each) for each in met])
        if (old := self._picked.get(touch.order, new)) is not new:
            differs, along = np.not_equal(0 if old is None else old, 0 if new is None else new), touch.along
            if (rows := np.flatnonzero(np.any(differs, axis=(0, 2)))).size:
                first, last = (rows[0] - _STRAY_ROWS) * ROW, (rows[-1] + _STRAY_ROWS) * ROW
                pieces = [p for p in touch.pieces if along[p.last] >= first and along[p.first] <= last]
                self._invalidate(touch, pieces)
        self._picked[touch.order] = new
        self._stale.remove(touch.order)
        return met

    def _invalidate(self, touch: Touch, pieces: list[TouchPiece]) -> None:
        for piece in pieces:
            for surface in {self._base, self.visible}:
                self._rewind(surface, piece.box, touch.order)
        end_of_layer = (touch.order >> LAYER_BITS) + 1 << LAYER_BITS
        for order in self.queue.near(piece.box for piece in pieces) - self._stale:
            if touch.order < order and (order < end_of_layer or order >> LAYER_BITS == MAX_LAYERS):
                later = self.queue.touches[order]
                if _picks_up(later) and any(a.box.meets(b.box) for a in pieces for b in later.pieces):
                    self._stale.add(order)

    def _rewind(self, surface: PaintSurface, box: Box, order: int) -> None:
        for tile, last in surface.rewind(box, order):
            self.queue.push_after(tile, last)
            self.rewound |= surface is self.visible


def _picks_up(touch: Touch) -> bool:
    return touch.params.take > 0 and not touch.rubbed and touch.params.action in ("paint", "blend")
