"""Trying paint out on a scrap of the sheet's paper."""

from typing import Any

from sable.document.painting import Painting
from sable.document.reading import read
from sable.document.sheet import Sheet
from sable.geometry.box import Box
from sable.imaging.picture import Picture
from sable.studio.commands import Paint, Stamp
from sable.studio.eyes import Eyes


async def scrap(eyes: Eyes, sheet: Sheet, strokes: list[dict[str, Any]], frame: Box, scale: float) -> Picture:
    blank = Painting(Sheet(medium=sheet.medium, paper=sheet.paper))
    canvas = await eyes.draw(read({"strokes": strokes}, Paint).apply(blank, Stamp("agent", 1)), scale, frame)
    return canvas.pixels(canvas.window)
