"""Roughly how long marks take to draw, known without drawing them."""

from sable.document.mark import Mark
from sable.document.sheet import Sheet
from sable.geometry.box import Box
from sable.geometry.path import flatten

_OF_LENGTH, _OF_SPATTER = 40, 10
"""What a unit of path, and a square unit of the densest spatter, cost in square units of wash."""


def effort(mark: Mark, sheet: Sheet) -> float:
    flat, whole = flatten(mark.path), Box(0, 0, *sheet.size)
    box = flat.box.grown(round((mark.width or 0) / 2)) & whole
    return (box.area * (_OF_SPATTER if mark.spatter else 1) + flat.length * _OF_LENGTH) / whole.area
