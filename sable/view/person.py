"""The person's whole side of the studio: what the page can ask for, and what it shows."""

from collections.abc import Callable
from typing import Any

from sable.document.painting import Painting
from sable.media.medium import Canvas
from sable.view import panels
from sable.view.brushing import Brushing
from sable.view.desk import Desk
from sable.view.reaching import Reaching
from sable.view.replaying import Replay
from sable.view.versions import Versions


class Person:
    def __init__(self, clock: Callable[[], float]) -> None:
        self._clock = clock
        self.desk = desk = Desk(clock)
        self.replay: Replay | None = None
        brushing, reaching, versions = Brushing(desk), Reaching(desk), Versions(desk)
        self._changing: dict[str, Callable[..., object]] = _by_name(
            *(desk.act, desk.undo, desk.redo, desk.open, brushing.touch, versions.switch_version),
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
            *(desk.take_up, desk.change, desk.drop_draft, desk.cancel, desk.hand_over, desk.type, desk.save),
            *(
                desk.set_reference,
                desk.uncrop_reference,
                desk.start_duet,
                desk.play,
                desk.keep_brush,
                desk.link,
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
        return panels.view(self.desk, self.replay)

    def shown(self) -> tuple[Canvas, Painting, object]:
        """What is on the screen, and something that changes whenever that does."""
        easel = self.desk.easel
        if self.replay:
            return self.replay.canvas, self.replay.painting, (id(self.replay), self.replay.at)
        return easel.canvas(), easel.aimed_at, (id(easel), easel.version)

    def play_replay(self) -> None:
        """Or pause it."""
        easel = self.desk.easel
        if self.replay:
            self.replay.toggle()
        elif easel.painting.marks:
            self.desk.cancel()
            self.replay = Replay(easel.painting, easel.scale, self._clock)

    def scrub(self, to: int) -> None:
        if self.replay:
            self.replay.scrub(to)

    def end_replay(self) -> None:
        self.replay = None


def _by_name(*actions: Callable[..., object]) -> dict[str, Callable[..., object]]:
    return {action.__name__: action for action in actions}
