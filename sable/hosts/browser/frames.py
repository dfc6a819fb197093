"""Draws what the person sees, a slice at a time, and sends the page the pixels that have changed."""

import time
from collections.abc import Callable, Sequence
from contextlib import suppress
from itertools import takewhile
from typing import Any

from sable.document.mark import Mark, Stretch
from sable.document.painting import Painting
from sable.document.refusal import Refusal
from sable.imaging.picture import Picture
from sable.media import medium_of
from sable.media.medium import Canvas, Work
from sable.session.session import Session
from sable.storage import links
from sable.ui.actions import UiActions
from sable.ui.arrivals import Arrivals
from sable.ui.screen import Frame, Lens, Screen, scale_for
from sable.ui.sheen import sheen

SLICE_S = 0.015
"""How long to draw before listening again. About a frame, so the hand is never far ahead."""
_SLICE_UNDER_THE_HAND_S = 0.006
_MOST_FOR_THE_HAND_S, _MOST_FOR_A_LANDING_S = 0.04, 0.8
_WORTH_A_BAR = 150
"""Of a canvas's backlog."""
_LONG_LINK, _GLIMPSED, _GLIMPSE_S = 15_000, 30, 0.08


class Display:
    def __init__(self, person: UiActions, post: Callable[[dict[str, Any], Sequence[Picture]], None]) -> None:
        self._person, self._post = person, post
        self._screen, self._lens, self._arrivals = Screen(), Lens(), Arrivals()
        self._width_px = 0.0
        self._session = person.editor.session
        self._lens_is_up = False
        self._shone_for: object = None
        self._shining = False
        self._most_owed, self._percent = 0, 100
        self._stretches: list[Mark] = []

    def look(self, width_px: float, seen: list[float], zoom: float) -> None:
        """The sheet's width in the screen's pixels when it fits, the part in sight, and the zoom."""
        self._width_px = width_px
        self._lens.look(seen, zoom * width_px / self._session.sheet.size[0] if zoom > 1 else 0)

    def glimpse(self, link: str) -> None:
        """Show the first washes of a long link, before all of it has been read."""
        if len(link) < _LONG_LINK:
            return
        with suppress(Refusal):  # Opening it will say why.
            painting, _ = links.from_link(link, first=_GLIMPSED)
            canvas = medium_of(painting.sheet).canvas(painting.sheet, 1)
            canvas.show(painting)
            draw_a_slice(canvas, _GLIMPSE_S)
            self._post({"type": "glimpse", "width": canvas.window.width}, [canvas.pixels(canvas.window)])

    def expect(self, session: Session, steps_before: int) -> None:
        self._arrivals.expect(session, steps_before)

    def draw(self, heard: int) -> tuple[bool, bool]:
        """Whether the easel's canvas is finished, and whether they all are. `heard` is the latest request."""
        session = self._person.editor.session
        if session is not self._session:
            self._session, self._arrivals = session, Arrivals()
            self._screen.clear()
        if not session.mid_gesture:
            session.scale = scale_for(session.sheet, self._width_px, session.scale)
        canvas, painting, version = self._person.shown()
        self._lens.aim(painting, version, canvas)
        lens_done = self._draw_lens()
        self._most_owed = max(self._most_owed, canvas.backlog)
        if (
            session.mid_gesture
        ):  # What is under the hand comes first, and is shown before anything else is drawn.
            canvas.work()
            _pay(canvas, _stretches(painting)[:1], _MOST_FOR_THE_HAND_S)
            if canvas.backlog and (frame := self._screen.frame(canvas, False)):
                self._send("sheet", frame, canvas, heard=heard, done=False, arrivals=None)
        seconds = _SLICE_UNDER_THE_HAND_S if session.mid_gesture else SLICE_S
        shown_done = easel_done = draw_a_slice(canvas, seconds)
        if not _stretches(
            painting
        ):  # Or they would be seen for a moment along with the mark that they became.
            _pay(canvas, self._stretches, _MOST_FOR_A_LANDING_S)
            shown_done = easel_done = not canvas.backlog
        self._stretches = _stretches(painting)
        drawn = 1 - canvas.backlog / self._most_owed if self._most_owed > _WORTH_A_BAR else 1
        self._most_owed *= not shown_done
        self._post_progress(drawn)
        arrivals = self._arrivals.take(session, session.canvas())
        if self._person.replay:
            easel_done, arrivals = draw_a_slice(session.canvas()), None
        if frame := self._screen.frame(canvas, shown_done):
            self._send("sheet", frame, canvas, heard=heard, done=shown_done, arrivals=arrivals)
        return easel_done, easel_done and shown_done and lens_done

    def shine(self, second: int) -> None:
        """Bring the sheen up to date, once a second or when the painting has changed."""
        session = self._person.editor.session
        state = second, id(session), session.history.at, self._person.replay is None
        if state == self._shone_for or self._person.editor.gesture is not None:
            return
        self._shone_for = state
        picture = None if self._person.replay else sheen(session.canvas(), session.painting)
        if picture is not None:
            self._post({"type": "sheen", "width": picture.shape[1]}, [picture])
        elif self._shining:
            self._post({"type": "sheen", "width": 0}, [])
        self._shining = picture is not None

    def _post_progress(self, drawn: float) -> None:
        if (percent := int(100 * drawn)) != self._percent:
            self._percent = percent
            self._post({"type": "drawn", "percent": percent}, [])

    def _draw_lens(self) -> bool:
        lens = self._lens
        done = draw_a_slice(lens.canvas) if lens.canvas else True
        if lens.canvas and (frame := lens.screen.frame(lens.canvas, done)):
            self._send("lens", frame, lens.canvas, done=done)
            self._lens_is_up = True
        elif self._lens_is_up:  # It would go on showing the painting as it was.
            self._post({"type": "frame", "surface": "lens", "window": None}, [])
            self._lens_is_up = False
        return done

    def _send(self, surface: str, frame: Frame, canvas: Canvas, **more: object) -> None:
        """See the typedef Frame in web/canvas/sheet.js."""
        window = frame.window
        patches = [
            {"left": b.left - window.left, "top": b.top - window.top, "width": b.width}
            for b, _ in frame.patches
        ]
        message = {
            "type": "frame",
            "surface": surface,
            "window": list(window),
            "scale": canvas.scale,
            "patches": patches,
        }
        self._post(message | more, [picture for _, picture in frame.patches])


def _stretches(painting: Painting) -> list[Mark]:
    """Of any stroke that is under the hand, the latest first."""
    return list(takewhile(lambda mark: isinstance(mark, Stretch), reversed(painting.marks.values())))


def _pay(canvas: Canvas, marks: list[Mark], seconds: float) -> None:
    deadline = time.monotonic() + seconds
    while any(map(canvas.owes, marks)) and time.monotonic() < deadline:
        canvas.work()


def draw_a_slice(work: Work, seconds: float = SLICE_S) -> bool:
    """True if that finished it."""
    deadline = time.monotonic() + seconds
    while work.work() and time.monotonic() < deadline:
        pass
    return not work.backlog
