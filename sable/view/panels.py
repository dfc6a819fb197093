"""Everything that the page shows beside the paint, worked out down to the labels."""

import math
from collections.abc import Callable
from functools import cache
from typing import Any, get_args

from sable.document.mark import WATER, Mark, Stroke
from sable.document.settings import Author
from sable.studio.commands import ManageLayers, SetSheet
from sable.studio.commands.command import counted
from sable.studio.easel import Easel, wet_marks
from sable.studio.history import Step
from sable.view.controls import Control, Form, named
from sable.view.desk import BRUSH, REFERENCE, SELECTED, Desk
from sable.view.reference import Show, Showing

View = dict[str, Any]
"""See the typedef of the same name in web/panels/panels.js."""

_WHOSE: dict[Author, str] = {"human": "your", "agent": "the agent’s"}
_WHO: dict[Author, str] = {"human": "you", "agent": "the agent"}
_MOST_OUTLINED = 60
_PAN_LOADS = 0.8, 0.25
"""A pan shows a tint under its full colour, because dark pigments look alike until thinned."""


def view(desk: Desk) -> View:
    easel, brush, selected = desk.easel, desk.brush, desk.selected
    width, height = easel.sheet.size
    return {
        "title": easel.sheet.title,
        "width": width,
        "height": height,
        "unsaved": desk.unsaved,
        "undo": _walk("Undo", easel.history.to_undo),
        "redo": _walk("Redo", easel.history.to_redo),
        "wet": _wetness(easel),
        "trail": {"colour": easel.medium.swatch(brush.pigment, brush.opacity), "width": _width(easel, brush)},
        "outline": " ".join(map(easel.medium.outline, selected[:_MOST_OUTLINED])),
        "inHand": _selection(easel, selected) if desk.tool == "select" else _brush(easel, brush),
        "sheet": _sheet(easel),
        "reference": _reference(desk),
        "hand": _hand(desk),
    }


def _hand(desk: Desk) -> dict[str, Any]:
    if desk.hand == "human":
        return {"notice": "", "button": _button("Hand the brush to the agent", "hand_over", True, to="agent")}
    return {
        "notice": "The agent has the brush. Whatever the pointer does is recorded as its work.",
        "button": _button("Take the brush back", "hand_over", True, to="human"),
    }


def _reference(desk: Desk) -> dict[str, Any] | None:
    easel = desk.easel
    if not (reference := easel.table.reference):
        return None
    step = easel.history.to_undo if desk.showing == "values" else None
    uncrop = [_button("Show it all", "uncrop_reference", True)] if reference.crop else []
    return {
        "key": f"{hash(reference)} {easel.sheet.shape} {easel.scale} {desk.showing} {id(step)}",
        "showing": desk.showing,
        "controls": [Form(Show, REFERENCE).choice("showing", "Show", desk.showing, named(get_args(Showing)))],
        "buttons": [*uncrop, _button("Remove", "remove_reference", True)],
    }


def _walk(verb: str, step: Step | None) -> dict[str, Any]:
    label = f"{verb} {_WHOSE[step.author]} step: {step.label}" if step else f"Nothing to {verb.lower()}"
    return {"label": label, "enabled": step is not None, "byAgent": bool(step and step.author == "agent")}


def _wetness(easel: Easel) -> dict[str, Any]:
    wet, sheet = wet_marks(easel.painting), easel.sheet
    wet_layers = {mark.layer for mark in wet}
    names = ", ".join(layer.name for layer in sheet.layers if layer.id in wet_layers)
    time_left = "held" if sheet.held else f"{math.ceil(max(wet.values(), default=0))} s"
    return {
        "label": f"Wet: {names}" if wet else "Dry",
        "timeLeft": time_left if wet else "",
        "drying": bool(wet) and not sheet.held,
        "dry": _button("Dry now", "change", bool(wet), command="wait", arguments={"until": "dry"}),
    }


def _brush(easel: Easel, brush: Mark) -> dict[str, Any]:
    return {
        "key": BRUSH,
        "heading": "",
        "remark": _if_hidden(easel, brush),
        "buttons": [],
        "controls": _paint_controls(easel, Form(Stroke, BRUSH), brush),
        "remove": None,
    }


def _selection(easel: Easel, marks: list[Mark]) -> dict[str, Any]:
    """The controls of several marks show the first one's values, and set them all."""
    any_marks = bool(easel.history.painting.marks)
    steps = [_button("Earlier", "step", any_marks, by=-1), _button("Later", "step", any_marks, by=1)]
    if not marks:
        how = "Click a mark to change it, and again for the one beneath. Drag to move it."
        remark = how if any_marks else "There are no marks to select yet."
        return {"key": "", "heading": "", "remark": remark, "buttons": steps, "controls": [], "remove": None}
    form, mark = Form(Stroke, SELECTED), marks[0]
    heading = f"{mark.kind.capitalize()} {mark.id}, by {_WHO[mark.author]}"
    remove = _button("Delete", "remove", True)
    own_pressure = not mark.fill and not (mark.gesture and mark.gesture.pressure)
    return {
        "key": " ".join(each.id for each in marks),
        "heading": counted(len(marks)) if marks[1:] else heading,
        "remark": _if_hidden(easel, mark),
        "buttons": steps,
        "controls": [
            form.control("note", "Note", mark.note),
            *_paint_controls(easel, form, mark),
            form.control("pressure", "Pressure", mark.pressure, enabled=own_pressure),
            form.control("fill", "Fill the shape", mark.fill),
        ],
        "remove": remove,
    }


def _paint_controls(easel: Easel, form: Form, mark: Mark) -> list[Control]:
    """The fields that the brush in hand and a mark on the sheet have in common."""
    medium = easel.medium
    tubes = {**medium.pigments, WATER: "Clean water"}
    pans = form.choice("pigment", "Pigment", mark.pigment, tubes)
    for pan in pans["options"]:
        pan["colours"] = _pan(medium.swatch, pan["value"])
    layers = {layer.id: layer.name for layer in easel.sheet.layers}
    return [
        pans | {"kind": "pans", "reading": tubes.get(mark.pigment, "A mixture")},
        form.control("pigment", "Mix", mark.pigment),
        form.choice("brush", "Brush", mark.brush, named(list(medium.brushes)), enabled=not mark.fill),
        form.control("width", "Size", _width(easel, mark), enabled=not mark.fill),
        form.control("water", "Water", mark.water),
        form.control("opacity", "Load", mark.opacity),
        form.choice("layer", "Layer", mark.layer, layers),
    ]


def _sheet(easel: Easel) -> list[Control]:
    sheet, form = easel.sheet, Form(SetSheet, "sheet")
    return [
        form.choice("paper", "Paper", sheet.paper, named(easel.medium.papers)),
        form.control("shape", "Shape", sheet.shape),
        form.control("title", "Title", sheet.title),
        form.control("held", "Keep the paint from drying", sheet.held),
        form.control("show_pencil", "Show pencil", sheet.show_pencil),
        *(
            Form(ManageLayers, "layers", action="change", layer=layer.id).control(
                "visible", f"Show {layer.name}", layer.visible
            )
            for layer in reversed(sheet.layers)
        ),
    ]


@cache
def _pan(swatch: Callable[[str, float], str], pigment: str) -> tuple[str, ...]:
    """Clean water has no colours, and the page draws it as a drop."""
    return () if pigment == WATER else tuple(swatch(pigment, load) for load in _PAN_LOADS)


def _width(easel: Easel, mark: Mark) -> float:
    return mark.width or easel.medium.brushes[mark.brush]


def _if_hidden(easel: Easel, mark: Mark) -> str:
    return f"This does not show, because {why}." if (why := easel.sheet.hides(mark)) else ""


def _button(label: str, action: str, enabled: bool, **given: object) -> dict[str, Any]:
    return {"label": label, "enabled": enabled, "action": action, "given": given}
