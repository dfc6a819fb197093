"""Roughly how long a watercolour mark takes to draw, known without drawing it."""

from sable.document.mark import Mark
from sable.document.sheet import SIZES, Sheet
from sable.geometry.box import Box
from sable.geometry.path import flatten

_A_WASH = Box(0, 0, *SIZES["landscape"]).area
_OF_ANY_MARK, _OF_LENGTH, _OF_SPATTER = 25_000, 25, 5
"""What a mark, a unit of path and a square unit of the densest spatter cost, in square units of wash."""
_OF_A_REWORK, _OF_A_LIMIT = 2, 0.1
"""The cost of a lift or a blend, and of each mark in `within` or `around`, beside a wash of the same size."""


def effort(mark: Mark, sheet: Sheet) -> float:
    flat = flatten(mark.path)
    box = flat.box.grown(round((mark.width or 0) / 2)) & Box(0, 0, *sheet.size)
    times = 1 + _OF_SPATTER * (mark.spatter.density / 400 if mark.spatter else 0)
    times *= _OF_A_REWORK if mark.reworks else 1
    times += _OF_A_LIMIT * len(mark.within + mark.around)
    edge = flat.length + len(flat.lines) * (mark.width or 0) / 2
    return ((_OF_ANY_MARK + box.area) * times + edge * _OF_LENGTH) / _A_WASH
