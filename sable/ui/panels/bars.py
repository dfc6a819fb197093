"""The strips round the sheet: history, wetness, ways of looking, and who has the brush."""

import math
from collections.abc import Sequence
from functools import lru_cache
from typing import Any

from sable.commands.command import counted
from sable.document.mark import Mark
from sable.document.settings import Author
from sable.session.describing import change_in_words
from sable.session.history import Step
from sable.session.session import Session, wet_marks
from sable.ui.editor import BRUSH, LOOKS, Editor
from sable.ui.panels.controls import Control, ControlFactory, button
from sable.ui.view_options import ViewOptions

_WHOSE: dict[Author, str] = {"human": "your", "agent": "the agent’s"}
_WHO: dict[Author, str] = {"human": "You", "agent": "The agent"}
_STEPS_LOGGED = 100


def top(editor: Editor) -> dict[str, Any]:
    session = editor.session
    return {
        "title": session.sheet.title,
        "unsaved": editor.unsaved,
        "undo": _walk("Undo", session.history.to_undo),
        "redo": _walk("Redo", session.history.to_redo),
        "wet": _wetness(session),
    }


def _walk(verb: str, step: Step | None) -> dict[str, Any]:
    label = f"{verb} {_WHOSE[step.author]} step: {step.label}" if step else f"Nothing to {verb.lower()}"
    return {"label": label, "enabled": step is not None, "byAgent": bool(step and step.author == "agent")}


def _wetness(session: Session) -> dict[str, Any]:
    wet, sheet = wet_marks(session.painting), session.sheet
    wet_layers = {mark.layer for mark in wet}
    names = ", ".join(layer.name for layer in sheet.layers if layer.id in wet_layers)
    left_s = math.ceil(max(wet.values(), default=0))
    time_left = "held" if sheet.held else f"{left_s} s" if left_s <= 120 else f"{math.ceil(left_s / 60)} min"
    dry = button("Dry now", "change", bool(wet), command="wait", arguments={"until": "dry"})
    return {
        "label": f"Wet: {names}" if wet else "Dry",
        "timeLeft": time_left if wet else "",
        "dry": dry | {"key": "D"},
    }


def dock(editor: Editor) -> dict[str, Any]:
    form = ControlFactory(ViewOptions, editor.looks, LOOKS)
    ways = [
        form.button(name.capitalize(), name, not on, pressed=on, key=key, hint=form.control(name, "")["hint"])
        for name, key in (("squint", "Q"), ("values", "G"), ("mirror", "M"))
        for on in [getattr(editor.looks, name)]
    ]
    replay = button("Replay", "play_replay", bool(editor.session.painting.marks)) | {"key": "R"}
    return {"buttons": [*ways, replay | {"hint": "Watch it being painted, mark by mark"}]}


def hand(editor: Editor) -> list[Control]:
    hint = "For an agent that can only use the mouse: what the pointer paints is then recorded as its work"
    return (
        [button("Hand the brush to the agent", "hand_over", to="agent") | {"hint": hint}]
        if editor.hand == "human"
        else []
    )


def banners(editor: Editor) -> list[dict[str, Any]]:
    """What the person must not miss."""
    found = []
    if editor.hand == "agent":
        text = "Whatever the pointer does is recorded as its work."
        back = button("Take the brush back", "hand_over", to="human")
        found.append({"heading": "The agent has the brush.", "text": text, "buttons": [back], "loud": True})
    if (field := editor.looks.picking) != "nothing":
        stop = ControlFactory(ViewOptions, editor.looks, LOOKS).button("Cancel", "picking", "nothing")
        found.append(
            {"heading": f"Click the mark to paint {field}.", "text": "", "buttons": [stop], "loud": True}
        )
    brush = editor.brush
    if editor.paints and (why := editor.session.sheet.hides(brush)):
        found.append(
            {
                "heading": f"Your next mark will not show, because {why}.",
                "text": "",
                "buttons": [],
                "loud": True,
            }
        )
    if editor.paints and (limits := [field for field in ("within", "around") if getattr(brush, field)]):
        stop = ControlFactory(Mark, brush, BRUSH).sending("Stop", dict.fromkeys(limits, ()))
        heading = f"Painting only {' and '.join(limits)} what is outlined."
        found.append({"heading": heading, "text": "", "buttons": [stop], "loud": False})
    return found


def log(session: Session) -> list[dict[str, Any]]:
    """The steps that made the painting, the latest first."""
    history, entries = session.history, list[dict[str, Any]]()
    at = history.at
    while at is not None and len(entries) < _STEPS_LOGGED:
        step = history.steps[at]
        entries.append(logged(step) | {"number": at + 1})
        at = step.parent
    return entries


@lru_cache(maxsize=2 * _STEPS_LOGGED)
def logged(step: Step) -> dict[str, Any]:
    what = change_in_words(step.change, _in_brief)
    return {"who": _WHO[step.author], "byAgent": step.author == "agent", "what": what}


def _in_brief(marks: Sequence[Mark]) -> str:
    """With notes, which the page shows only as text."""
    if marks[1:]:
        notes = list(dict.fromkeys(mark.note[:40] for mark in marks if mark.note))
        return counted(len(marks)) + (f": {', '.join(notes[:4])}{'…' * bool(notes[4:])}" if notes else "")
    mark = marks[0]
    of = f" of {mark.pigment.replace('-', ' ')}" if mark.colours and ":" not in mark.pigment else ""
    return f"“{mark.note[:80]}”" if mark.note else f"a {mark.kind}{of}"
