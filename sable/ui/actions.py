"""The person's whole side of the studio: what the page can ask for, and what it shows."""

from collections.abc import Callable
from typing import Any

from sable.document.painting import Painting
from sable.media.medium import Canvas
from sable.ui import panels
from sable.ui.editor import Editor
from sable.ui.gestures.paint import PaintGesture
from sable.ui.gestures.select import SelectGesture
from sable.ui.panels.versions import Versions
from sable.ui.replay import Replay


class UiActions:
    def __init__(self, clock: Callable[[], float]) -> None:
        self._clock = clock
        self.editor = editor = Editor(clock)
        self.replay: Replay | None = None
        brushing, reaching, versions = PaintGesture(editor), SelectGesture(editor), Versions(editor)
        self._changing: dict[str, Callable[..., object]] = _by_name(
            *(editor.act, editor.undo, editor.redo, editor.open, brushing.touch, versions.switch_version),
            *(
                reaching.click,
                reaching.step,
                reaching.select_all,
                reaching.grab,
                reaching.nudge,
                reaching.paste,
            ),
        )
        """These act on the painting as it is now, so they end a replay."""
        self._others = _by_name(
            *(
                editor.take_up,
                editor.change,
                editor.drop_draft,
                editor.cancel,
                editor.hand_over,
                editor.type,
                editor.save,
            ),
            *(
                editor.set_reference,
                editor.uncrop_reference,
                editor.start_duet,
                editor.play,
                editor.keep_brush,
                editor.link,
            ),
            *(versions.version_tree, versions.name_version, versions.forget_version),
            *(
                brushing.draw,
                reaching.drag,
                reaching.deselect,
                reaching.copy,
                self.play_replay,
                self.scrub,
                self.end_replay,
            ),
        )

    def do(self, action: str, given: dict[str, Any]) -> object:
        if action in self._changing:
            self.end_replay()
        return (self._changing.get(action) or self._others[action])(**given)

    def view(self) -> dict[str, Any]:
        """See the typedef View in web/panels/view.js."""
        return panels.view(self.editor, self.replay)

    def shown(self) -> tuple[Canvas, Painting, object]:
        """What is on the screen, and something that changes whenever that does."""
        session = self.editor.session
        if self.replay:
            return self.replay.canvas, self.replay.painting, (id(self.replay), self.replay.at)
        return session.canvas(), session.aimed_at, (id(session), session.version)

    def play_replay(self) -> None:
        """Or pause it."""
        session = self.editor.session
        if self.replay:
            self.replay.toggle()
        elif session.painting.marks:
            self.editor.cancel()
            self.replay = Replay(session.painting, session.scale, self._clock)

    def scrub(self, to: int) -> None:
        if self.replay:
            self.replay.scrub(to)

    def end_replay(self) -> None:
        self.replay = None


def _by_name(*actions: Callable[..., object]) -> dict[str, Callable[..., object]]:
    return {action.__name__: action for action in actions}
