"""Which passages are still wet, and for how long."""

import math
from collections.abc import Iterable
from typing import Any, NamedTuple

from sable.document.mark import Mark
from sable.document.painting import Painting
from sable.geometry.box import Box
from sable.media import medium_of
from sable.media.wetness import wet_marks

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
    dry_s, damp_s = dict[str, int](), dict[str, int]()
    for mark, wetness in wet.items():
        dry_s[mark.layer] = max(dry_s.get(mark.layer, 0), math.ceil(wetness.dry_in_s))
        damp_s[mark.layer] = max(damp_s.get(mark.layer, 0), math.ceil(wetness.damp_in_s))
    passages = sorted(_passages(wet, painting), key=lambda each: -each.box.width * each.box.height)
    data = [
        {
            "layer": layer,
            "box": list(box),
            "damp_s": math.ceil(max(wet[mark].damp_in_s for mark in marks)),
            "dry_s": math.ceil(max(wet[mark].dry_in_s for mark in marks)),
        }
        for layer, box, marks in passages[:_MOST_PASSAGES]
    ]
    layers = [layer.id for layer in painting.sheet.layers if layer.id in dry_s]
    clauses = [f"{key} has {'wet' if damp_s[key] else 'damp'} paint, dry in {dry_s[key]} s" for key in layers]
    return f"Layer {'; '.join(clauses)}." if clauses else "The sheet is dry.", {
        "wet": dry_s,
        "passages": data,
    }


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
