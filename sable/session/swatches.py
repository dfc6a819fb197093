"""Trying paint out on a scrap of the sheet's paper."""

from typing import Any

from sable.commands import Paint, Stamp
from sable.document.painting import Painting
from sable.document.parsing import read
from sable.document.sheet import Sheet
from sable.geometry.box import Box
from sable.imaging.picture import Picture
from sable.session.pictures import Pictures


async def scrap(
    eyes: Pictures, sheet: Sheet, strokes: list[dict[str, Any]], frame: Box, scale: float
) -> Picture:
    blank = Painting(Sheet(medium=sheet.medium, paper=sheet.paper))
    canvas = await eyes.draw(read({"strokes": strokes}, Paint).apply(blank, Stamp("agent", 1)), scale, frame)
    return canvas.pixels(canvas.window)
