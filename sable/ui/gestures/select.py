"""Selecting marks, and dragging them or their handles."""

from collections.abc import Iterable
from dataclasses import dataclass
from typing import NamedTuple

from msgspec.structs import replace

from sable.document.mark import Mark
from sable.document.refusal import Refusal
from sable.geometry.box import Box
from sable.geometry.path import flatten
from sable.ui.actions import Drag, Press, Select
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
    """The selected marks, as they were at the press."""


@dataclass
class Marquee:
    start: complex
    end: complex
    before: tuple[str, ...]
    """The selection that it adds to."""

    @property
    def box(self) -> Box:
        left, right = sorted([self.start.real, self.end.real])
        top, bottom = sorted([self.start.imag, self.end.imag])
        return Box.around(left, top, right, bottom)


class SelectGesture:
    def __init__(self, editor: Editor) -> None:
        self._editor = editor
        self._clicked: list[str] = []
        self._copied: tuple[object, list[str]] = None, []

    def click(self, press: Press) -> None:
        """Select the top mark here, or on a second click the one beneath. `add` toggles it."""
        under, selection = self._under(press), self._editor.state.selection
        if self._editor.options.picking != "nothing":
            self._pick(under)
        elif press.add:
            chosen = [key for key in under if key in selection][:1] or under[:1]
            self._select(key for key in (*selection, *chosen) if (key in selection) != (key in chosen))
        else:
            now = self._only_selected()
            index = under.index(now) + 1 if under == self._clicked and now in under else 0
            self._select([under[index % len(under)]] if under else [])
            self._clicked = under

    def choose(self, action: Select) -> None:
        editor, painting = self._editor, self._editor.session.painting
        match action.what:
            case "next" | "previous" if ids := list(painting.marks):
                by = 1 if action.what == "next" else -1
                at = ids.index(now) + by if (now := self._only_selected()) else min(by, 0)
                self._select([ids[at % len(ids)]])
            case "all":
                self._select(mark.id for mark in painting.marks.values() if not painting.sheet.hides(mark))
            case "none":  # Picking stops first.
                if editor.options.picking == "nothing":
                    self._select([])
                editor.options = replace(editor.options, picking="nothing")
            case "pointed" | "hide_pointed":
                if action.what == "pointed":
                    editor.take_up("select")
                    self._select(dict.fromkeys(m.id for marks in editor.pointed.values() for m in marks))
                editor.dismissed = [state.selection for state in editor.session.workspace.painters.values()]
            case "copy":
                self._copied = editor.session.openings, [mark.id for mark in editor.selection]
            case "paste":
                opening, copied = self._copied
                there = [key for key in copied if key in painting.marks]
                if opening != editor.session.openings or not there:
                    raise Refusal("There is nothing to paste. Copy marks that are on this sheet, or a photo.")
                self._select(there)
                editor.act("transform", DUPLICATE)
                self.choose(Select("copy"))  # So that the next lands further on.

    def grab(self, press: Press) -> None:
        """Begin a drag: of a handle, of the selection, or else of a box, so as not to move the sky."""
        editor, at = self._editor, complex(press.x, press.y)
        marks, selection = editor.selection, editor.state.selection
        offered = handles(marks, editor.session.medium, points=editor.options.points) if marks else []
        if found := [each for each in offered if f"{each.kind} {each.number}" == press.handle]:
            editor.gesture = _Grip(at, found[0], marks)
        elif not press.add and not set(self._under(press)).isdisjoint(selection):
            editor.gesture = _Carry(at)
        else:
            editor.gesture = Marquee(at, at, selection if press.add else ())

    def drag(self, drag: Drag) -> None:
        editor, at, done = self._editor, complex(drag.x, drag.y), drag.done
        gesture = editor.gesture
        if done:
            editor.cancel()
        match gesture:
            case _Carry(start):
                shift = at - start
                editor.act("transform", {"dx": round(shift.real, 1), "dy": round(shift.imag, 1)}, done)
            case _Grip(start, handle, marks):
                if handle.kind not in ("corner", "turn"):
                    handle, marks = self._as_it_is_now(handle)
                command, arguments = dragged(handle, marks, editor.session.medium, start, at, drag.snap)
                (editor.change if command == SELECTED else editor.act)(command, arguments, done)
            case Marquee():
                gesture.end = at
                if done:
                    self._select(dict.fromkeys([*gesture.before, *self._inside(gesture.box)]))

    def _as_it_is_now(self, handle: Handle) -> tuple[Handle, list[Mark]]:
        """The handle and marks afresh. A drag sends the whole path, and must keep the agent's changes."""
        editor, marks = self._editor, self._editor.selection
        for now in handles(marks, editor.session.medium, points=editor.options.points) if marks else []:
            if now[:2] == handle[:2]:
                return now, marks
        editor.cancel()
        raise Refusal("Another painter has taken away what you were holding.")

    def _pick(self, under: list[str]) -> None:
        editor, field = self._editor, self._editor.options.picking
        if own := editor.picking_for:
            self._select(own)
            if not editor.selected:
                self.choose(Select("none"))
                raise Refusal("That mark is no longer on the sheet.")
        command, mark = (SELECTED, editor.selected[0]) if own else (BRUSH, editor.brush)
        others = [key for key in under if key not in own and key not in getattr(mark, field)]
        if not others:
            raise Refusal("There is no other mark there. Click one, or press Escape.")
        editor.options = replace(editor.options, picking="nothing")
        editor.change(command, {field: [*getattr(mark, field), others[0]]})

    def _select(self, ids: Iterable[str]) -> None:
        self._editor.select(ids)
        self._clicked = []

    def _only_selected(self) -> str:
        selection = self._editor.selection
        return selection[0].id if len(selection) == 1 else ""

    def _under(self, press: Press) -> list[str]:
        return [m.id for m in self._editor.cache.marks_at(complex(press.x, press.y), _SLACK_PX * press.pixel)]

    def _inside(self, box: Box) -> list[str]:
        """The marks that lie wholly inside a box. Otherwise every box would catch the sky."""
        painting = self._editor.session.painting
        sheet = Box(0, 0, *painting.sheet.size)
        spans = ((mark, flatten(mark.path).box.grown(1) & sheet) for mark in painting.marks.values())
        inside = (mark for mark, span in spans if span and span & box.grown(1) == span)
        return [mark.id for mark in inside if not painting.sheet.hides(mark)]
