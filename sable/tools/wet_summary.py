"""Which passages are still wet, and for how long."""

import math
from collections.abc import Iterable
from typing import Any, NamedTuple

from sable.document.mark import Mark
from sable.document.painting import Painting
from sable.geometry.box import Box
from sable.media import medium_of
from sable.media.wetness import wet_marks
from sable.session.describing import listed, span

_MOST_PASSAGES = 3


class _Passage(NamedTuple):
    layer: str
    box: Box
    marks: list[Mark]


def box_of(mark: Mark, painting: Painting) -> Box:
    return medium_of(painting.sheet).box_of(mark, painting.sheet)


def wet_summary(painting: Painting) -> tuple[str, dict[str, Any]]:
    """A sentence, and data: `wet` has the seconds until each layer is dry, and `passages` says where."""
    wet = wet_marks(painting)
    layers: dict[str, int] = {}
    for mark, wetness in wet.items():
        layers[mark.layer] = max(layers.get(mark.layer, 0), math.ceil(wetness.dry_in_s))
    passages = sorted(_passages(wet, painting), key=lambda each: -each.box.width * each.box.height)
    clauses, data = [], []
    for layer, box, marks in passages[:_MOST_PASSAGES]:
        ids = [mark.id for mark in sorted(marks, key=lambda mark: mark.order)]
        dry_s = math.ceil(max(wet[mark].dry_in_s for mark in marks))
        damp_s = math.ceil(max(wet[mark].damp_in_s for mark in marks))
        state = f"damp in {damp_s} s" if damp_s else "damp now"
        clauses.append(f"{listed(ids)} on {layer} ({span(box)}), {state} and dry in {dry_s} s")
        data.append({"layer": layer, "box": list(box), "damp_s": damp_s, "dry_s": dry_s})
    if rest := passages[_MOST_PASSAGES:]:
        longest = math.ceil(max(wet[mark].dry_in_s for each in rest for mark in each.marks))
        clauses.append(f"{len(rest)} smaller, for up to {longest} s")
    sentence = f"Still wet: {'; '.join(clauses)}." if clauses else "The sheet is dry."
    return sentence, {"wet": layers, "passages": data}


def _passages(wet: Iterable[Mark], painting: Painting) -> list[_Passage]:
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
