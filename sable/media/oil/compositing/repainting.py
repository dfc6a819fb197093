"""Laying touches in order, and laying again as few as possible when one comes, goes or changes.

An edit rewinds the tiles under it to a checkpoint, and queues the touches that they lose. Most are laid
again just as they were. Those that crossed the changed paint on its own layer pick up afresh, and only if
that comes out differently does the edit spread to their tiles.
"""

from collections.abc import Iterable, Iterator
from copy import copy
from functools import reduce
from operator import or_

import numpy as np

from sable.document.settings import MAX_LAYERS
from sable.geometry.box import Box
from sable.media.oil.compositing.replay_queue import ReplayQueue
from sable.media.oil.compositing.surface import BARE, STEP_PX, Contacts, PaintSurface, steps_over
from sable.media.oil.laying.paint import UNTIL
from sable.media.oil.laying.pickup import Pickup, carried, gather, pickup
from sable.media.oil.materials.textures import PrimedGround
from sable.media.oil.touches.loading import LAYER_BITS
from sable.media.oil.touches.touch import ROW, Touch, TouchPiece
from sable.media.pausing import Steps

_STRAY_ROWS = 6
"""How far from its own row a hair may be."""
_KEPT_CONTACT_PX = 600_000
_CALLS_PX = 4_000
"""The calls that work one box cost as much as this many pixels."""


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

    def remove(self, orders: Iterable[int]) -> None:
        for touch in [self.queue.remove(order) for order in orders]:
            self._picked.pop(touch.order, None)
            self._stale.discard(touch.order)
            self._invalidate(touch, touch.pieces)
            self.changed += [piece.box.scaled(self.visible.scale) for piece in touch.pieces]

    def lay(self, touch: Touch, *, undoable: bool) -> Steps[None]:
        """Lay the earliest waiting touch, or queue it again if it turns out that others must come first.

        Between steps nothing may change, unless the steps are dropped and `abandon` is called.
        """
        order, met, waiting = touch.order, Contacts(), self.queue.waiting
        if order in self._stale:
            for piece in touch.pieces:
                self._rewind(self._base, piece.box, order)
            if not (waiting and waiting[0] < order):
                yield from _paced(self._pick_up(touch, met))
            if waiting and waiting[0] < order:
                self.queue.push([order])
                return
        yield from _paced(self._laying(touch, met, undoable=undoable))

    def abandon(self, touch: Touch) -> None:
        """Take off whatever has been laid of a touch, so that it can be begun again."""
        self._rewind_all(touch.pieces, touch.order)

    def copy(self, *, without_view: bool = False) -> "Repainting":
        """A copy made `without_view` needs a call to `set_view`."""
        other = copy(self)
        other.queue, other._base, other.changed = self.queue.copy(), self._base.copy(), self.changed.copy()
        other.visible = other._base if without_view or self.visible is self._base else self.visible.copy()
        other._picked, other._stale = self._picked.copy(), self._stale.copy()
        return other

    def _laying(self, touch: Touch, met: Contacts, *, undoable: bool) -> Iterator[Box]:
        paint = carried(touch, self._picked.get(touch.order))
        if self.visible is not self._base:
            yield from self._base.lay(touch, paint, met, undoable=undoable)
            met = {}
        for box in self.visible.lay(touch, paint, met, undoable=undoable):
            self.changed.append(box)
            yield box

    def _pick_up(self, touch: Touch, met: Contacts) -> Iterator[Box]:
        """Find what a touch picks up, yielding each box that is read. Its first contacts go in `met`."""
        sums, room = np.zeros((6, touch.rows * touch.tufts)), _KEPT_CONTACT_PX
        if (
            self._base.over(reduce(or_, (piece.box for piece in touch.pieces)))[UNTIL].max()
            > touch.params.now
        ):
            for piece in touch.pieces:
                for box in steps_over(piece.box):
                    gather(
                        sums, touch, self._base.over(box), each := self._base.contact_of(touch, piece, box)
                    )
                    if (room := room - box.area) > 0:
                        met[piece, box] = each
                    yield box
        new = pickup(touch, sums)
        if (old := self._picked.get(touch.order, new)) is not new:
            differs, along = np.not_equal(0 if old is None else old, 0 if new is None else new), touch.along
            if (rows := np.flatnonzero(np.any(differs, axis=(0, 2)))).size:
                first, last = (rows[0] - _STRAY_ROWS) * ROW, (rows[-1] + _STRAY_ROWS) * ROW
                pieces = [p for p in touch.pieces if along[p.last] >= first and along[p.first] <= last]
                self._invalidate(touch, pieces)
        self._picked[touch.order] = new
        self._stale.remove(touch.order)

    def _invalidate(self, touch: Touch, pieces: list[TouchPiece]) -> None:
        self._rewind_all(pieces, touch.order)
        end_of_layer = (touch.order >> LAYER_BITS) + 1 << LAYER_BITS
        for order in self.queue.near(piece.box for piece in pieces) - self._stale:
            if touch.order < order and (order < end_of_layer or order >> LAYER_BITS == MAX_LAYERS):
                later = self.queue.touches[order]
                if _picks_up(later) and any(a.box.meets(b.box) for a in pieces for b in later.pieces):
                    self._stale.add(order)

    def _rewind_all(self, pieces: list[TouchPiece], order: int) -> None:
        for piece in pieces:
            for surface in {self._base, self.visible}:
                self._rewind(surface, piece.box, order)

    def _rewind(self, surface: PaintSurface, box: Box, order: int) -> None:
        for tile, last in surface.rewind(box, order):
            self.queue.push_after(tile, last)
            self.rewound |= surface is self.visible


def _paced(worked: Iterator[Box]) -> Steps[None]:
    """One step for each STEP_PX of the boxes that are worked, so that a small touch takes only one."""
    pixels = 0
    for box in worked:
        if (pixels := pixels + box.area + _CALLS_PX) > STEP_PX:
            pixels = 0
            yield


def _picks_up(touch: Touch) -> bool:
    return touch.params.take > 0 and not touch.rubbed and touch.params.action in ("paint", "blend")
