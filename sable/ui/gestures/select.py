"""Reaching into the painting: selecting marks, and dragging them or their handles."""

from collections.abc import Iterable
from dataclasses import dataclass
from typing import NamedTuple

from msgspec.structs import replace

from sable.document.mark import Mark
from sable.document.refusal import Refusal
from sable.geometry.box import Box
from sable.geometry.path import flatten
from sable.ui.editor import BRUSH, SELECTED, Editor
from sable.ui.gestures.handles import Handle, dragged, handles

DUPLICATE = {"copy": True, "dx": 20, "dy": 20}

_SLACK_PX = 4


class _Carry(NamedTuple):
    start: complex


class _Grip(NamedTuple):
    start: complex
    handle: Handle
    marks: list[Mark]
    """As they were at the press."""


@dataclass
class Marquee:
    start: complex
    end: complex
    before: tuple[str, ...]
    """The selection that it adds to."""

    @property
    def box(self) -> Box:
        (left, right), (top, bottom) = (
            sorted([self.start.real, self.end.real]),
            sorted([self.start.imag, self.end.imag]),
        )
        return Box.around(left, top, right, bottom)


class SelectGesture:
    """Places are in sheet units, and `pixel` is the size of a screen pixel in those units."""

    def __init__(self, editor: Editor) -> None:
        self._editor = editor
        self._clicked: list[str] = []
        self._copied: tuple[object, list[str]] = None, []

    def click(self, x: float, y: float, pixel: float, add: bool = False) -> None:
        """Select the top mark here, or on a second click the one beneath. `add` toggles it."""
        under, selection = self._under(x, y, pixel), self._editor.session.table.selection
        if self._editor.looks.picking != "nothing":
            self._pick(under)
        elif add:
            chosen = [key for key in under if key in selection][:1] or under[:1]
            self._select(key for key in (*selection, *chosen) if (key in selection) != (key in chosen))
        else:
            now = self._only_selected()
            index = under.index(now) + 1 if under == self._clicked and now in under else 0
            self._select([under[index % len(under)]] if under else [])
            self._clicked = under

    def step(self, by: int) -> None:
        """Select a later or an earlier mark: the way to one without a pointer."""
        if ids := list(self._editor.session.painting.marks):
            at = ids.index(now) + by if (now := self._only_selected()) else min(by, 0)
            self._select([ids[at % len(ids)]])

    def select_all(self) -> None:
        painting = self._editor.session.painting
        self._select(mark.id for mark in painting.marks.values() if not painting.sheet.hides(mark))

    def copy(self) -> None:
        self._copied = self._editor.session, [mark.id for mark in self._editor.session.selection]

    def paste(self) -> None:
        session, ids = self._copied
        there = [key for key in ids if key in self._editor.session.painting.marks]
        if session is not self._editor.session or not there:
            raise Refusal("There is nothing to paste. Copy marks that are on this sheet, or a photo.")
        self._select(there)
        self._editor.act("transform", DUPLICATE)
        self.copy()  # So that the next lands further on.

    def deselect(self) -> None:
        """Or, first, stop picking."""
        if self._editor.looks.picking == "nothing":
            self._select([])
        self._editor.looks = replace(self._editor.looks, picking="nothing")

    def grab(self, x: float, y: float, pixel: float, add: bool = False, handle: str = "") -> None:
        """Begin a drag: of a handle, of the selection, or else of a box, so as not to move the sky."""
        editor, at = self._editor, complex(x, y)
        marks, selection = editor.session.selection, editor.session.table.selection
        offered = handles(marks, editor.session.medium, points=editor.looks.points) if marks else []
        if found := [each for each in offered if f"{each.kind} {each.number}" == handle]:
            editor.gesture = _Grip(at, found[0], marks)
        elif not add and not set(self._under(x, y, pixel)).isdisjoint(selection):
            editor.gesture = _Carry(at)
        else:
            editor.gesture = Marquee(at, at, selection if add else ())

    def drag(self, x: float, y: float, done: bool, snap: bool = False) -> None:
        editor, at = self._editor, complex(x, y)
        gesture = editor.gesture
        if done:
            editor.cancel()
        match gesture:
            case _Carry(start):
                self.nudge(round((at - start).real, 1), round((at - start).imag, 1), done)
            case _Grip(start, handle, marks):
                if handle.kind not in ("corner", "turn"):
                    handle, marks = self._as_it_is_now(handle)
                command, arguments = dragged(handle, marks, editor.session.medium, start, at, snap)
                (editor.change if command == SELECTED else editor.act)(command, arguments, done)
            case Marquee():
                gesture.end = at
                if done:
                    self._select(dict.fromkeys([*gesture.before, *self._inside(gesture.box)]))

    def nudge(self, dx: float, dy: float, done: bool) -> None:
        """Carry the selected marks this far from where they lie."""
        if self._editor.session.table.selection:
            self._editor.act("transform", {"dx": dx, "dy": dy}, done)

    def _as_it_is_now(self, handle: Handle) -> tuple[Handle, list[Mark]]:
        """A point's drag sends the whole path, which must not put back what the agent has since changed."""
        editor, marks = self._editor, self._editor.session.selection
        for now in handles(marks, editor.session.medium, points=editor.looks.points) if marks else []:
            if now[:2] == handle[:2]:
                return now, marks
        editor.cancel()
        raise Refusal("The agent has taken away what you were holding.")

    def _pick(self, under: list[str]) -> None:
        editor, field = self._editor, self._editor.looks.picking
        if own := editor.picking_for:
            self._select(own)
            if not editor.selected:
                self.deselect()
                raise Refusal("That mark is no longer on the sheet.")
        command, mark = (SELECTED, editor.selected[0]) if own else (BRUSH, editor.brush)
        others = [key for key in under if key not in own and key not in getattr(mark, field)]
        if not others:
            raise Refusal("There is no other mark there. Click one, or press Escape.")
        editor.looks = replace(editor.looks, picking="nothing")
        editor.change(command, {field: [*getattr(mark, field), others[0]]})

    def _select(self, ids: Iterable[str]) -> None:
        self._editor.session.set_table(self._editor.hand, selection=tuple(ids))
        self._clicked = []

    def _only_selected(self) -> str:
        selection = self._editor.session.selection
        return selection[0].id if len(selection) == 1 else ""

    def _under(self, x: float, y: float, pixel: float) -> list[str]:
        return [mark.id for mark in self._editor.session.marks_at(complex(x, y), _SLACK_PX * pixel)]

    def _inside(self, box: Box) -> list[str]:
        """Wholly inside, or every box would catch the sky."""
        painting = self._editor.session.painting
        sheet = Box(0, 0, *painting.sheet.size)
        spans = ((mark, flatten(mark.path).box.grown(1) & sheet) for mark in painting.marks.values())
        return [
            mark.id
            for mark, span in spans
            if span and span & box.grown(1) == span and not painting.sheet.hides(mark)
        ]
