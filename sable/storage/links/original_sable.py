"""The scene in a link made by the original Sable, as a painting of ours.

That studio had no clock and never mingled its marks, so each is laid on dry paint. What it would have
dropped, clamped or replaced on opening the link is treated in the same way here.
"""

from typing import Any

import msgspec
from msgspec import inspect

from sable.document.mark import Stroke
from sable.document.parsing import type_info, unwrap
from sable.document.refusal import Refusal
from sable.document.settings import MAX_MARKS, MAX_NAME, MAX_TITLE
from sable.document.sheet import Sheet
from sable.media import medium_of

_DEFAULTS = {"water": 0.5, "pressure": 0.6, "opacity": 0.6, "seed": 1}
_SAME = "path", "fill", "lift", "width", "grade", "spatter", "charge", *_DEFAULTS
_UNKNOWN_PIGMENT = "quinacridone-rose"


class _Layer(msgspec.Struct):
    id: str | None = None
    name: str | None = None
    visible: Any = True


class _Scene(msgspec.Struct):
    layers: list[_Layer]
    strokes: list[dict[str, Any]]
    title: str = Sheet().title
    paper: str = Sheet().paper


def from_scene(data: Any) -> dict[str, Any]:
    """The scene as the JSON data of a painting of version 1."""
    scene = msgspec.convert(data["scene"] if dict(data).get("v") == 2 else data, _Scene)
    if len(scene.strokes) > MAX_MARKS:
        raise Refusal(f"strokes has {len(scene.strokes):,} items; a sheet holds {MAX_MARKS:,}.")
    layers = {layer.id: layer for layer in scene.layers if layer.id}
    ranks: dict[object, int] = {key: i for i, key in enumerate(layers)}
    ids = [key if key in ("bg", "mid", "top") else f"layer{i + 1}" for i, key in enumerate(layers)]
    strokes = sorted(
        (ranks.get(stroke.get("layerId"), 0), stroke.get("createdAt", i), i, stroke)
        for i, stroke in enumerate(scene.strokes)
        if stroke.get("path") and stroke.get("pigment")
    )
    apart_s = medium_of(Sheet()).longest_drying_s
    sheet = {
        "title": scene.title[:MAX_TITLE],
        "paper": scene.paper,
        "clock": len(strokes) * apart_s,
        "layers": [
            {"id": ours, "name": (layer.name or key)[:MAX_NAME], "visible": layer.visible is not False}
            for ours, (key, layer) in zip(ids, layers.items(), strict=True)
        ],
    }
    marks = [
        _fields(stroke) | {"number": i + 1, "time": i * apart_s, "layer": ids[rank]}
        for i, (rank, *_, stroke) in enumerate(strokes)
    ]
    return {"sheet": sheet, "marks": marks}


def _fields(stroke: Any) -> dict[str, Any]:
    medium = medium_of(Sheet())
    fields = _DEFAULTS | {name: stroke[name] for name in _SAME if stroke.get(name) is not None}
    fields["note"] = str(stroke.get("note") or "")[:500]
    fields["soft_toward"] = stroke.get("softToward")
    return dict(_in_range(fields, type_info(Stroke))) | {
        "brush": stroke["kind"] if stroke.get("kind") in medium.brushes else "round",
        "pigment": stroke["pigment"] if stroke["pigment"] in medium.pigments else _UNKNOWN_PIGMENT,
        "author": "agent" if stroke.get("author") == "agent" else "human",
    }


def _in_range(value: Any, annotated: inspect.Type) -> Any:
    """A value clamped to the range of its type. The original set no bounds on many values."""
    match unwrap(annotated)[0], value:
        case inspect.StructType(fields=fields), dict():
            return {f.name: _in_range(value[f.name], f.type) for f in fields if f.name in value}
        case inspect.VarTupleType(item_type=item, max_length=most), list():
            return [_in_range(each, item) for each in value[:most]]
        case inspect.FloatType(ge=least, le=float() | int() as top), float() | int():
            return min(value if least is None else max(value, least), top)
    return value
