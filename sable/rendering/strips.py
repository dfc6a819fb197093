"""A painting at any size, a strip at a time, so that memory does not grow with the picture."""

from collections.abc import Iterator

from sable.document.painting import Painting
from sable.document.refusal import Refusal
from sable.geometry.box import Box
from sable.imaging import png
from sable.imaging.picture import Unreadable
from sable.media import medium_of
from sable.media.medium import Canvas

_STRIP_PIXELS = 1_500_000


def strips(painting: Painting, scale: float) -> Iterator[Canvas]:
    """From the top, each still to be drawn."""
    whole = Box(0, 0, *painting.sheet.size).scaled(scale)
    first, *rest = whole.strips(_STRIP_PIXELS // whole.width)
    canvas = medium_of(painting.sheet).canvas(painting.sheet, scale, first)
    canvas.show(painting)
    yield canvas
    for strip in rest:
        yield (canvas := canvas.anew(scale, strip))


def painting_in(file: bytes, place: str) -> str | None:
    """The text of the .sable file inside a PNG that Sable wrote."""
    try:
        return png.text_in(file)
    except Unreadable as error:
        raise Refusal(f"{place} {error}.") from None
