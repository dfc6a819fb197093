"""Which pixels the page needs, and at what scale."""

import math
from typing import NamedTuple

from sable.document.sheet import Sheet
from sable.geometry.box import Box
from sable.imaging.picture import Picture
from sable.media.medium import SCALE_STEP, Canvas

MIN_SCALE = 1
"""Even on a small screen, because the agent's pictures are made from the same canvas."""
MAX_PIXELS = 6_500_000
"""A landscape sheet at 3x. Memory and the time to draw a mark both grow with this."""


class Frame(NamedTuple):
    window: Box
    patches: list[tuple[Box, Picture]]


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
        """The page's picture is of another painting, so there is no reason to keep it up."""
        self._keep_up = False

    def frame(self, canvas: Canvas, finished: bool) -> Frame | None:
        """What brings the page up to date, or None if it should keep the picture that it has."""
        if canvas is self._shown:
            boxes = canvas.take_changes()
        elif finished or not self._keep_up or (self._shown and _size(self._shown) != _size(canvas)):
            canvas.take_changes()
            self._shown, self._keep_up, boxes = canvas, True, [canvas.window]
        else:
            # A new scale or paper starts from a blank sheet, and the marks would blink out and back.
            return None
        return Frame(canvas.window, [(box, canvas.pixels(box)) for box in boxes if box])


def _size(canvas: Canvas) -> tuple[int, int]:
    return round(canvas.window.width / canvas.scale), round(canvas.window.height / canvas.scale)
