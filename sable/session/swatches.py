"""Trying paint out on a scrap of the sheet's paper."""

from typing import Any

from sable.commands import Paint
from sable.document.painter import AGENT
from sable.document.painting import Painting
from sable.document.parsing import read
from sable.document.sheet import Sheet
from sable.geometry.box import Box
from sable.imaging.picture import Picture
from sable.session.pictures import Pictures


async def swatches(
    pictures: Pictures, sheet: Sheet, strokes: list[dict[str, Any]], frame: Box, scale: float
) -> Picture:
    blank = Painting(Sheet(medium=sheet.medium, paper=sheet.paper))
    canvas = await pictures.draw(read({"strokes": strokes}, Paint).apply(blank, AGENT.id), scale, frame)
    return canvas.pixels(canvas.window)
