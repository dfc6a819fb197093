"""Hands each of the person's actions to the editor or a gesture, and gives what the page is to show."""

from collections.abc import Callable
from typing import Any, NamedTuple

from sable.document.painting import Painting
from sable.media.medium import Canvas
from sable.session.copies import copy_of
from sable.session.events import Event
from sable.storage import links
from sable.ui import actions as a
from sable.ui import panels
from sable.ui.editor import Editor
from sable.ui.gestures.paint import PaintGesture
from sable.ui.gestures.select import SelectGesture
from sable.ui.panels import log, versions
from sable.ui.replay import Replay


class Feedback(NamedTuple):
    """What an action gives when the person should be told how it went."""

    text: str


class Controller:
    def __init__(self, clock: Callable[[], float]) -> None:
        self._clock, self.editor = clock, Editor(clock)
        self.replay: Replay | None = None
        self._paint, self._select = PaintGesture(self.editor), SelectGesture(self.editor)
        self.editor.session.listeners.append(self._hear)

    def do(self, action: a.Action) -> object:
        editor = self.editor
        if isinstance(action, a.Act | a.Undo | a.Touch | a.Press | a.Select):
            self.replay = None  # These act on the painting as it is now.
        match action:
            case a.Change(command, arguments, done):
                editor.change(command, arguments, done)
            case a.Act(command, arguments, done):
                editor.act(command, arguments, done)
            case a.Undo(step, redo):
                walk = editor.session.redo if redo else editor.session.undo
                words = log.outcome_in_words(editor, walk(editor.hand, step and step - 1))
                return Feedback(words) if words else None
            case a.Do():
                return self._simply(action)
            case a.TakeUp(tool):
                editor.take_up(tool)
            case a.HandOver(to):
                editor.hand_over(to)
            case a.Touch(pointer, pixel):
                self._paint.touch(pointer, pixel)
            case a.Draw(samples, done):
                self._paint.draw(samples, done)
            case a.Press():
                (self._select.grab if action.drags else self._select.click)(action)
            case a.Drag():
                self._select.drag(action)
            case a.Select():
                self._select.choose(action)
            case a.Scrub(to) if self.replay:
                self.replay.scrub(to)
            case a.StartDuet(score):
                editor.start_duet(score)
            case a.Play(move, part):
                editor.play(move, part)
            case a.Versions():
                return versions.answer(editor, action)
        return None

    def view(self) -> dict[str, Any]:
        """See the typedef View in web/panels/view.js."""
        return panels.view(self.editor, self.replay)

    def shown(self) -> tuple[Canvas, Painting, object]:
        """The canvas on the screen, its painting, and something that changes whenever that does."""
        if self.replay:
            return self.replay.canvas, self.replay.painting, (id(self.replay), self.replay.at)
        return self.editor.cache.canvas(), self.editor.cache.shown, self.editor.session.revision

    def advance_replay(self) -> bool:
        """Whether the screen has changed. At its end, a replay gives way to any paint that came meanwhile."""
        moved = bool(self.replay and self.replay.advance())
        if self.replay and self.replay.finished and self.replay.outdated:
            self.replay, moved = None, True
        return moved

    def _hear(self, event: Event) -> None:
        if event.verb == "opened" or (event.verb == "switched" and event.painter == self.editor.hand):
            self.replay = None
        elif self.replay and event.verb in ("did", "undid", "redid", "switched"):
            self.replay.outdated = True

    def _simply(self, action: a.Do) -> object:
        editor, session = self.editor, self.editor.session
        match action.what:
            case "cancel":
                editor.cancel()
            case "drop_draft":
                editor.drop_draft()
            case "start_typing" | "stop_typing":
                session.typing = {editor.hand} if action.what == "start_typing" else set()
            case "keep_brush":
                editor.keep_brush()
            case "remove_reference":
                editor.set_reference(None)
            case "restore_reference" if editor.former_reference:
                editor.set_reference(editor.former_reference)
            case "uncrop_reference":
                editor.uncrop_reference()
            case "save":
                return editor.save()
            case "link":
                return links.to_link(copy_of(session))
            case "play_replay" if self.replay:
                self.replay.toggle()
            case "play_replay" if session.painting.marks:
                editor.cancel()
                self.replay = Replay(copy_of(session), editor.cache.scale, self._clock)
            case "end_replay":
                self.replay = None
        return None
