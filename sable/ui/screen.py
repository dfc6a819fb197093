"""Which pixels the page needs, and at what scale."""

import math

from sable.document.painting import Painting
from sable.document.sheet import Sheet
from sable.geometry.box import Box
from sable.imaging.picture import Picture
from sable.media.medium import SCALE_STEP, Canvas

MIN_SCALE = 1
"""The least scale even on a small screen, because the agent's pictures come from the same canvas."""
MAX_PIXELS = 6_500_000
"""A landscape sheet at 3x. Memory and the time to draw a mark both grow with this."""
_LENS_SCALES = 1.5, 2, 3, 4, 6, 8, 12


def scale_for(sheet: Sheet, width_px: float, current: float) -> float:
    """The scale at which the sheet is sharp across `width_px` device pixels.

    A new scale means drawing everything again, so one that is a single step too fine is kept.
    """
    width, height = sheet.size
    most = math.floor(math.sqrt(MAX_PIXELS / (width * height)) / SCALE_STEP) * SCALE_STEP
    needed = max(MIN_SCALE, math.ceil(round(width_px) / width / SCALE_STEP) * SCALE_STEP)
    return min(most, current if needed <= current <= needed + SCALE_STEP else needed)


class Screen:
    """Remembers which canvas the page is showing, so as to send only what has changed."""

    def __init__(self) -> None:
        self._shown: Canvas | None = None
        self._keep_up = True

    def clear(self) -> None:
        """Stop keeping the page's picture up, because it is of another painting."""
        self._keep_up = False

    def takes(self, canvas: Canvas, finished: bool) -> bool:
        """Whether the page should be shown this canvas now, rather than keep the picture that it has.

        A new scale or paper starts from a blank sheet, and the marks would blink out and back.
        """
        if canvas is self._shown or finished or not self._keep_up:
            return True
        return self._shown is not None and _size(self._shown) != _size(canvas)

    def patches(self, canvas: Canvas, finished: bool) -> list[tuple[Box, Picture]]:
        """What brings the page up to date with a canvas that it takes."""
        boxes = canvas.take_changes()
        if canvas is not self._shown:
            self._shown, self._keep_up, boxes = canvas, False, [canvas.window]
        self._keep_up |= finished  # A picture that was never whole is not worth keeping up.
        return [(box, canvas.pixels(box)) for box in boxes if box]


class Lens:
    """When the person has zoomed in: the part of the sheet that they see, drawn again to be sharp."""

    def __init__(self) -> None:
        self.canvas: Canvas | None = None
        self.screen = Screen()
        self._seen, self._wanted_scale = Box(0, 0, 0, 0), 0.0
        self._made_for: object = None
        self._aimed_at: object = None

    def look(self, seen: list[float], scale: float) -> None:
        """Note the visible part, as left, top, right and bottom in sheet units, and the screen's scale."""
        self._seen, self._wanted_scale = Box.around(*seen), scale

    def aim(self, painting: Painting, version: object, whole: Canvas) -> None:
        """Follow a painting, whose `version` changes with it. No canvas is kept if `whole` is sharp."""
        sheet = painting.sheet
        seen = self._seen & Box(0, 0, *sheet.size)
        area = seen.width * seen.height
        affordable = [s for s in _LENS_SCALES if area * s * s <= MAX_PIXELS] if seen else []
        scale = next((s for s in affordable if s >= 0.9 * self._wanted_scale), max(affordable, default=0))
        if scale <= whole.scale or whole.scale >= 0.9 * self._wanted_scale:
            self.canvas, self._made_for, self.screen = None, None, Screen()
            return
        if (needs := (sheet.ground, seen, scale)) != self._made_for:
            self.canvas = whole.anew(scale, seen.scaled(scale))
            self._made_for, self._aimed_at, self.screen = needs, None, Screen()
        if self.canvas and version != self._aimed_at:
            self.canvas.show(painting)
            self._aimed_at = version


def _size(canvas: Canvas) -> tuple[int, int]:
    return round(canvas.window.width / canvas.scale), round(canvas.window.height / canvas.scale)
