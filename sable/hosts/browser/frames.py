"""Draws what the person sees, a slice at a time, and sends the page the pixels that have changed."""

import math
import time
from collections.abc import Callable, Sequence
from contextlib import suppress
from itertools import takewhile

from sable.document.mark import Mark
from sable.document.painting import Painting
from sable.document.refusal import Refusal
from sable.hosts.browser import protocol as p
from sable.hosts.browser.pacing import Pacer, ProgressBar
from sable.hosts.browser.scheduler import draw_a_slice
from sable.imaging.picture import Picture
from sable.media.medium import Canvas
from sable.media.stretch import Stretch
from sable.rendering.drawing import canvas_of
from sable.storage import links
from sable.ui.arrivals import Arrivals
from sable.ui.controller import Controller
from sable.ui.screen import Lens, Screen, scale_for
from sable.ui.sheen import sheen

_SLICE_UNDER_THE_HAND_S = 0.006
_MOST_FOR_THE_HAND_S, _MOST_FOR_A_LANDING_S = 0.04, 0.8
_LONG_LINK, _GLIMPSED, _GLIMPSE_S = 15_000, 30, 0.08


class Frames:
    def __init__(self, ui: Controller, post: Callable[[p.Message, Sequence[Picture]], None]) -> None:
        self._ui, self._session, self._cache, self._post = ui, ui.editor.session, ui.editor.cache, post
        self._screen, self._lens, self._arrivals = Screen(), Lens(), Arrivals(self._session)
        self._width_px, self._openings = 0.0, 0
        self._lens_is_up = self._shining = False
        self._shone_for: object = None
        self._pacer, self._lens_pacer, self._bar = Pacer(), Pacer(), ProgressBar()
        self._stretches, self._landed_by = list[Mark](), math.inf

    def look(self, look: p.Look) -> None:
        self._width_px = look.width_px
        pixels_per_unit = look.zoom * look.width_px / self._session.sheet.size[0]
        self._lens.look(look.seen, pixels_per_unit if look.zoom > 1 else 0)

    def glimpse(self, link: str) -> None:
        """Show the first washes of a long link, before all of it has been read."""
        if len(link) >= _LONG_LINK:
            with suppress(Refusal):  # Opening it will say why.
                draw_a_slice(canvas := canvas_of(links.from_link(link, first=_GLIMPSED), 1), _GLIMPSE_S)
                self._post(p.Image("glimpse", canvas.window.width), [canvas.pixels(canvas.window)])

    def draw(self, heard: int) -> tuple[bool, bool]:
        """Draw one slice. Say whether the session's canvas is finished, and whether they all are."""
        session, cache, under_the_hand = self._session, self._cache, bool(self._session.drafts)
        if session.openings != self._openings:
            self._openings = session.openings
            self._screen.clear()
            self._pacer = Pacer()
        if not under_the_hand:
            cache.scale = scale_for(session.sheet, self._width_px, cache.scale)
        canvas, painting, version = self._ui.shown()
        self._lens.aim(painting, version, canvas)
        lens_done, stretches = self._draw_lens(), _stretches(painting)
        self._show_progress(canvas)
        if under_the_hand:  # The stroke in progress is shown before anything else is drawn.
            canvas.work()
            _draw_first(canvas, stretches[:1], _MOST_FOR_THE_HAND_S)
            if canvas.backlog:
                self._send_sheet(canvas, heard)
            draw_a_slice(canvas, _SLICE_UNDER_THE_HAND_S)
        else:
            self._pacer.draw(canvas)
        if stretches:
            self._stretches, self._landed_by = stretches, math.inf
        shown_done = not self._is_landing(canvas) and self._send_sheet(canvas, heard) and not canvas.backlog
        self._show_progress(canvas)
        session_done = draw_a_slice(cache.canvas()) if self._ui.replay else shown_done
        return session_done, session_done and shown_done and lens_done

    def shine(self, second: int) -> None:
        """Bring the sheen up to date, once a second or when the painting has changed."""
        state = second, self._session.revision, self._ui.replay is None
        if state == self._shone_for or self._ui.editor.gesture is not None:
            return
        picture = None if self._ui.replay else sheen(self._cache.canvas(), self._session.painting)
        if picture is not None:
            self._post(p.Image("sheen", picture.shape[1]), [picture])
        elif self._shining:
            self._post(p.Image("sheen", 0), [])
        self._shone_for, self._shining = state, picture is not None

    def _is_landing(self, canvas: Canvas) -> bool:
        """Whether a stroke's stretches would be seen for a moment along with the mark that they became."""
        if self._session.drafts or not self._stretches:
            return False
        self._landed_by = min(self._landed_by, time.monotonic() + _MOST_FOR_A_LANDING_S)
        if not (any(map(canvas.owes, self._stretches)) and time.monotonic() < self._landed_by):
            self._stretches = []
        return bool(self._stretches)

    def _show_progress(self, canvas: Canvas) -> None:
        was = self._bar.percent
        self._bar.follow(canvas.backlog)
        if self._bar.percent != was:
            self._post(p.Progress("drawing", self._bar.percent), [])

    def _draw_lens(self) -> bool:
        lens, was_up = self._lens, self._lens_is_up
        if canvas := lens.canvas:
            self._lens_pacer.draw(canvas)
        self._lens_is_up = bool(canvas and lens.screen.takes(canvas, not canvas.backlog))
        if canvas and self._lens_is_up and self._lens_pacer.frame_is_ready(canvas):
            self._send(lens.screen, canvas, p.Frame("lens"))
            return not canvas.backlog
        if not self._lens_is_up:
            self._lens_pacer.skip_frame()
            if was_up:  # It would go on showing the painting as it was.
                self._post(p.Frame("lens"), [])
        return not canvas

    def _send_sheet(self, canvas: Canvas, heard: int) -> bool:
        """Send a frame of the sheet if the page should have one and it is ready, and say whether one went."""
        if not self._screen.takes(canvas, not canvas.backlog):
            self._pacer.skip_frame()
            return False
        if not (self._session.drafts or self._pacer.frame_is_ready(canvas)):
            return False
        arrivals = self._arrivals.take(self._cache.canvas())
        frame = p.Frame("sheet", heard=heard, arrivals=None if self._ui.replay else arrivals)
        self._send(self._screen, canvas, frame)
        return True

    def _send(self, screen: Screen, canvas: Canvas, frame: p.Frame) -> None:
        window, patches = canvas.window, screen.patches(canvas, not canvas.backlog)
        frame.window, frame.scale, frame.done = list(window), canvas.scale, not canvas.backlog
        frame.patches = [[box.left - window.left, box.top - window.top, box.width] for box, _ in patches]
        self._post(frame, [picture for _, picture in patches])


def _stretches(painting: Painting) -> list[Mark]:
    """The stretches of any stroke that is under the hand, the latest first."""
    return list(takewhile(lambda mark: isinstance(mark, Stretch), reversed(painting.marks.values())))


def _draw_first(canvas: Canvas, marks: list[Mark], seconds: float) -> None:
    deadline = time.monotonic() + seconds
    while any(map(canvas.owes, marks)) and time.monotonic() < deadline:
        canvas.work()
