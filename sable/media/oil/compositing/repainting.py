"""Laying touches in order, and laying again as few as possible when one comes, goes or changes.

An edit takes the tiles under it back to a checkpoint, and asks for the touches that they lose. Most are laid
again just as they were. Those that crossed the changed paint on its own layer pick up afresh, and only if
that comes out differently does the edit spread to their tiles.
"""

from copy import copy

import numpy as np

from sable.document.settings import MAX_LAYERS
from sable.geometry.box import Box
from sable.media.oil.compositing.replay_queue import ReplayQueue
from sable.media.oil.compositing.surface import BARE, Surface
from sable.media.oil.laying.carrying import Pickup, carried, pickup
from sable.media.oil.laying.contact import Contact
from sable.media.oil.materials.textures import Ground
from sable.media.oil.touches.loading import LAYER_BITS
from sable.media.oil.touches.touch import ROW, Piece, Touch

_STRAY_ROWS = 6
"""How far from its own row a hair may be."""


class Repainting:
    """Every touch that a tile does not have yet is waiting on the agenda."""

    def __init__(self, ground: Ground, sheet: Box) -> None:
        self.agenda, self._sheet = ReplayQueue(), sheet
        self._felt = Surface(ground, 1, sheet, sheet)
        """What tools pick up from, so that a painting is the same at every scale."""
        self.seen = self._felt
        self.changed: list[Box] = []
        """Pixels that are seen."""
        self.gone_back = False
        """Whether what is seen has lost paint that it will get again. Its owner clears this and `changed`."""
        self._picked: dict[int, Pickup | None] = {}
        self._suspect: set[int] = set()
        """The touches that must pick up afresh."""
        self._latest = BARE

    def look(self, scale: float, window: Box) -> None:
        """From now on, these are the pixels that are seen."""
        self.seen, self.changed, self.gone_back = self._felt, [], False
        if scale != 1:
            self.seen = Surface(self._felt.ground, scale, window, self._sheet)
            self.agenda.ask_for(self.agenda.near([window.grown(1).scaled(1 / scale) & self._sheet]))

    def add(self, touches: list[Touch]) -> None:
        for touch in touches:
            if touch.order <= self._latest:
                self._disturb(touch, touch.pieces)
        for touch in touches:
            self.agenda.add(touch)
            self._latest = max(self._latest, touch.order)
        self._suspect.update(touch.order for touch in touches if _picks_up(touch))
        self.agenda.ask_for(touch.order for touch in touches)

    def remove(self, orders: list[int]) -> None:
        for touch in [self.agenda.remove(order) for order in orders]:
            self._picked.pop(touch.order, None)
            self._suspect.discard(touch.order)
            self._disturb(touch, touch.pieces)
            self.changed += [piece.box.scaled(self.seen.scale) for piece in touch.pieces]

    def lay(self, touch: Touch, *, undoable: bool) -> None:
        """The earliest that is waiting. It may find that others must come first, and go on waiting."""
        order, met, waiting = touch.order, None, self.agenda.waiting
        if order in self._suspect:
            for piece in touch.pieces:
                self._take_back(self._felt, piece.box, order)
            if not (waiting and waiting[0] < order):
                met = self._pick_up(touch)
            if waiting and waiting[0] < order:
                self.agenda.ask_for([order])
                return
        paint = carried(touch, self._picked.get(order))
        changed = self._felt.lay(touch, paint, met, undoable=undoable)
        if self.seen is not self._felt:
            changed = self.seen.lay(touch, paint, None, undoable=undoable)
        self.changed += changed

    def copy(self, *, unseen: bool = False) -> "Repainting":
        """If it is `unseen`, it is yet to be told where to look."""
        other = copy(self)
        other.agenda, other._felt, other.changed = self.agenda.copy(), self._felt.copy(), self.changed.copy()
        other.seen = other._felt if unseen or self.seen is self._felt else self.seen.copy()
        other._picked, other._suspect = self._picked.copy(), self._suspect.copy()
        return other

    def _pick_up(self, touch: Touch) -> list[Contact]:
        met = [self._felt.meet(touch, piece) for piece in touch.pieces]
        new = pickup(touch, [(self._felt.over(each.box), each) for each in met])
        if (old := self._picked.get(touch.order, new)) is not new:
            differs = np.not_equal(0 if old is None else old, 0 if new is None else new)
            if (rows := np.flatnonzero(np.any(differs, axis=(0, 2)))).size:
                first, last = (rows[0] - _STRAY_ROWS) * ROW, (rows[-1] + _STRAY_ROWS) * ROW
                at = touch.along
                self._disturb(touch, [p for p in touch.pieces if at[p.last] >= first and at[p.first] <= last])
        self._picked[touch.order] = new
        self._suspect.remove(touch.order)
        return met

    def _disturb(self, touch: Touch, pieces: list[Piece]) -> None:
        for piece in pieces:
            for surface in {self._felt, self.seen}:
                self._take_back(surface, piece.box, touch.order)
        end_of_layer = (touch.order >> LAYER_BITS) + 1 << LAYER_BITS
        for order in self.agenda.near(piece.box for piece in pieces) - self._suspect:
            if touch.order < order and (order < end_of_layer or order >> LAYER_BITS == MAX_LAYERS):
                later = self.agenda.touches[order]
                if _picks_up(later) and any(a.box.meets(b.box) for a in pieces for b in later.pieces):
                    self._suspect.add(order)

    def _take_back(self, surface: Surface, box: Box, order: int) -> None:
        for tile, last in surface.take_back(box, order):
            self.agenda.ask_again(tile, last)
            self.gone_back |= surface is self.seen


def _picks_up(touch: Touch) -> bool:
    return touch.manner.take > 0 and not touch.rubbed and touch.manner.action in ("paint", "blend")
