"""The history as the person reads it: the Log, and the undo and redo buttons."""

from collections.abc import Callable, Sequence
from itertools import islice
from typing import Any
from weakref import WeakKeyDictionary

from sable.commands.command import counted
from sable.document.names import isolated
from sable.session.describing import conflicts_in_words, step_in_words, whose
from sable.session.history import History, Step, number
from sable.session.undo import Outcome
from sable.ui.actions import Undo
from sable.ui.editor import OPTIONS, Editor
from sable.ui.panels.controls import Control, button, change
from sable.ui.view_options import LOG_PAGE

_words = WeakKeyDictionary[History, dict[int, str]]()


def buttons(editor: Editor) -> list[Control]:
    """Undo and redo for the person's own steps, after one for the newest step if that is someone else's."""
    history, me = editor.session.history, editor.hand

    def walk(verb: str, index: int | None, action: Undo) -> Control:
        if index is None:
            return button(f"Nothing of yours to {verb}", action, enabled=False, icon=verb)
        owner = whose(editor.name_of(history.steps[index].painter)).replace("'", "’")
        label = f"{verb.capitalize()} {owner} step: {history.steps[index].label}"
        return button(label, action, icon=verb, text="" if owner == "your" else owner.removeprefix("the "))

    newest, own = history.to_undo(), history.to_undo(me)
    theirs = [] if newest is None or newest == own else [walk("undo", newest, Undo(number(newest)))]
    return [*theirs, walk("undo", own, Undo()), walk("redo", history.to_redo(me), Undo(redo=True))]


def panel(editor: Editor) -> dict[str, Any]:
    """The steps that led to the painting, the latest first. See the typedef Log in web/panels/view.js."""
    history, most = editor.session.history, editor.options.log_length
    shown, entries = list(islice(history.states(), most + 1)), list[dict[str, Any]]()
    for index, state in shown[:most]:
        step, verb = number(index), {"standing": "Undo", "kept": "Undo", "undone": "Redo"}.get(state)
        take = verb and button(verb, Undo(step, redo=verb == "Redo"), name=f"{verb} step {step}")
        entries.append(logged(editor, index) | {"number": step, "state": state, "button": take})
    more = change("Show earlier steps", OPTIONS, {"log_length": most + LOG_PAGE}) if shown[most:] else None
    return {"entries": entries, "more": more}


def logged(editor: Editor, index: int) -> dict[str, Any]:
    history = editor.session.history
    step, known = history.steps[index], _words.setdefault(history, {})
    if index not in known:
        known[index] = step_in_words(step, _naming(editor, step))
    who, kind = editor.name_of(step.painter), history.painting.painter(step.painter).kind
    return {"who": who[0].upper() + who[1:], "kind": kind, "what": known[index]}


def outcome_in_words(editor: Editor, outcome: Outcome) -> str:
    """What the person must know of an undo or a redo, which is nothing if all of it was done."""
    step = editor.session.history.steps[outcome.step]
    if kept := conflicts_in_words(outcome.conflicts, editor.name_of, _naming(editor, step)):
        done = "undone" if outcome.verb == "undid" else "redone"
        return f"{kept} The rest was {done}." if outcome.changed else kept
    return "" if outcome.changed else "That step makes no difference any more, so nothing changed."


def _naming(editor: Editor, step: Step) -> Callable[[Sequence[str]], str]:
    """Names marks with their notes, which the page shows only as text."""
    own = {mark.id: mark for mark in step.change.marks.added + step.change.marks.removed}

    def name(ids: Sequence[str]) -> str:
        on_sheet = editor.session.history.painting.marks
        marks = [mark for key in ids if (mark := own.get(key) or on_sheet.get(key))]
        if len(ids) > 1 or not marks:
            notes = list(dict.fromkeys(isolated(mark.note[:40]) for mark in marks if mark.note))
            return counted(len(ids)) + (f": {', '.join(notes[:4])}{'…' * bool(notes[4:])}" if notes else "")
        mark = marks[0]
        of = f" of {mark.pigment.replace('-', ' ')}" if mark.colours and ":" not in mark.pigment else ""
        return f"“{isolated(mark.note[:80])}”" if mark.note else f"a {mark.kind}{of}"

    return name
