"""Roughly how long marks take to draw, known without drawing them."""

from msgspec.structs import replace

from sable.document.mark import Mark
from sable.document.sheet import SIZES, Sheet
from sable.geometry.box import Box
from sable.geometry.path import flatten
from sable.media.oil.materials.brushes import BRUSHES
from sable.media.oil.touches import shapes
from sable.media.oil.touches.handlings import style_of
from sable.media.oil.touches.strokes import MOST_STROKES, corners
from sable.media.stroke_width import widest

_OF_A_SHEETFUL, _OF_A_TOUCH, _OF_A_LIMIT = 5, 0.03, 0.4
_A_SHEET = Box(0, 0, *SIZES["landscape"]).area


def effort(mark: Mark, sheet: Sheet) -> float:
    if mark.brush not in BRUSHES:  # It has yet to be checked, and may be any other name for one.
        mark = replace(mark, brush="fan")
    flat, style, whole = flatten(mark.path), style_of(mark), Box(0, 0, *sheet.size)
    box = shapes.box_of(mark) & whole
    if style and shapes.floods(mark):
        share, least, most = style.width
        breadth = mark.width or min(max(share * min(box.shape) / 2, least), most)
        touches = 2 + min(box.area * style.overlap / style.length / max(breadth, 1) ** 2, MOST_STROKES)
        brushed = box.area * (1 + style.overlap)
    else:
        breadth = widest(shapes.width_of(mark), mark.pressure, mark.gesture)
        touches = sum(1 + corners(line.points).size for line in flat.lines) + flat.length / 100
        brushed = min((flat.length + touches * breadth) * breadth, touches * box.area)
    limited = box.area * (len(mark.within + mark.around) + 20 * bool(mark.spatter))
    return (brushed * _OF_A_SHEETFUL + limited * _OF_A_LIMIT) / _A_SHEET + touches * _OF_A_TOUCH
