"""Which passages are still wet, and for how long."""

import math
from collections.abc import Mapping
from typing import Any, NamedTuple

from sable.document.mark import Mark
from sable.document.painting import Painting
from sable.geometry.box import Box
from sable.geometry.path import flatten
from sable.media import medium_of
from sable.media.medium import DAMP_AT
from sable.session.describing import listed, span
from sable.session.session import wet_marks

_MOST_PASSAGES = 3


class _Passage(NamedTuple):
    layer: str
    box: Box
    marks: list[Mark]


def box_of(mark: Mark, painting: Painting) -> Box:
    """About where a mark lies on the sheet."""
    width = 0 if mark.fill else mark.width or medium_of(painting.sheet).brushes[mark.brush]
    return flatten(mark.path).box.grown(1 + int(width / 2)) & Box(0, 0, *painting.sheet.size)


def until_damp_s(mark: Mark, left_s: float, painting: Painting) -> float:
    return left_s - (1 - DAMP_AT) * medium_of(painting.sheet).drying_s(mark)


def wetness(painting: Painting) -> tuple[str, dict[str, Any]]:
    """A sentence, and data: `wet` has the seconds until each layer is dry, and `passages` says where."""
    wet = wet_marks(painting)
    layers: dict[str, int] = {}
    for mark, seconds in wet.items():
        layers[mark.layer] = max(layers.get(mark.layer, 0), math.ceil(seconds))
    passages = sorted(_passages(wet, painting), key=lambda each: -each.box.width * each.box.height)
    clauses, data = [], []
    for layer, box, marks in passages[:_MOST_PASSAGES]:
        ids = [mark.id for mark in sorted(marks, key=lambda mark: mark.number)]
        dry_s = math.ceil(max(wet[mark] for mark in marks))
        damp_s = max(0, math.ceil(max(until_damp_s(mark, wet[mark], painting) for mark in marks)))
        state = f"damp in {damp_s} s" if damp_s else "damp now"
        clauses.append(f"{listed(ids)} on {layer} ({span(box)}), {state} and dry in {dry_s} s")
        data.append({"layer": layer, "box": list(box), "damp_s": damp_s, "dry_s": dry_s})
    if rest := passages[_MOST_PASSAGES:]:
        longest = math.ceil(max(wet[mark] for each in rest for mark in each.marks))
        clauses.append(f"{len(rest)} smaller, for up to {longest} s")
    sentence = f"Still wet: {'; '.join(clauses)}." if clauses else "The sheet is dry."
    return sentence, {"wet": layers, "passages": data}


def _passages(wet: Mapping[Mark, float], painting: Painting) -> list[_Passage]:
    by_layer: dict[str, dict[Box, list[Mark]]] = {}
    for mark in wet:
        if box := box_of(mark, painting):
            passages, marks, (left, top, right, bottom) = by_layer.setdefault(mark.layer, {}), [mark], box
            # Box.meets, written out, since this is for every pair.
            for met in [
                b for b in passages if b.left < right and left < b.right and b.top < bottom and top < b.bottom
            ]:
                box, marks = box | met, passages.pop(met) + marks
            passages.setdefault(box, []).extend(marks)
    return [_Passage(layer, *each) for layer, passages in by_layer.items() for each in passages.items()]
