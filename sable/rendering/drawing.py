"""Drawing any painting afresh: whole, or a strip at a time so that memory does not grow with the picture."""

from collections.abc import Iterator

from sable.document.painting import Painting
from sable.geometry.box import Box
from sable.imaging.picture import Picture
from sable.media import medium_of
from sable.media.medium import Canvas

_STRIP_PIXELS = 1_500_000


def canvas_of(painting: Painting, scale: float, window: Box | None = None) -> Canvas:
    """A new canvas that is aimed at a painting, and still to be drawn."""
    canvas = medium_of(painting.sheet).canvas(painting.sheet, scale, window)
    canvas.show(painting)
    return canvas


def strips(painting: Painting, scale: float) -> Iterator[Canvas]:
    """Canvases that cover the sheet from the top down, each still to be drawn."""
    whole = Box(0, 0, *painting.sheet.size).scaled(scale)
    first, *rest = whole.strips(_STRIP_PIXELS // whole.width)
    yield (canvas := canvas_of(painting, scale, first))
    for strip in rest:
        yield (canvas := canvas.anew(scale, strip))


def finished(canvas: Canvas) -> Picture:
    """Draw all that is left, without a pause, and give the picture."""
    while canvas.work():
        pass
    canvas.take_changes()
    return canvas.pixels(canvas.window)
