"""The panel for the sheet: its paper, its layers, the board, the clock and the reference."""

from typing import get_args

from sable.commands import ManageLayers, SetSheet
from sable.document.settings import MAX_LAYERS
from sable.document.sheet import Layer, Sheet
from sable.media import MEDIA
from sable.session.session import wet_marks
from sable.ui.editor import BRUSH, LOOKS, Editor
from sable.ui.panels.controls import Control, ControlFactory, button, named, remark, row
from sable.ui.view_options import Showing, ViewOptions


def panel(editor: Editor) -> list[Control]:
    session = editor.session
    sheet = session.drafted.sheet
    form, wet = ControlFactory(SetSheet, sheet, "sheet"), bool(wet_marks(session.painting))
    waits = ("Wait 10 s", {"seconds": 10}), ("Wait until damp", {"until": "damp"})
    return [
        form.control("title", "Title"),
        form.choice("medium", "Medium", named(MEDIA), enabled=not session.painting.marks),
        *([remark("To change the medium, start a new sheet.")] if session.painting.marks else []),
        form.choice("paper", "Paper", named(session.medium.papers)),
        form.control("shape", "Shape"),
        form.control("show_pencil", "Show pencil"),
        form.control("aged", "Age"),
        _heading("Layers"),
        *(_layer(editor, sheet, i) for i in reversed(range(len(sheet.layers)))),
        row(
            button(
                "Add a layer",
                "change",
                len(sheet.layers) < MAX_LAYERS,
                command="layers",
                arguments={"action": "add"},
            )
        ),
        _heading("Drying"),
        form.control("board.slope", "Tilt board"),
        form.control("board.angle", "Downhill", enabled=bool(sheet.board.slope)),
        form.control("held", "Keep the paint from drying"),
        row(*(button(label, "change", wet, command="wait", arguments=given) for label, given in waits)),
        _heading("Reference"),
        *_reference(editor),
    ]


def _heading(label: str) -> Control:
    return {"kind": "heading", "label": label}


def _layer(editor: Editor, sheet: Sheet, index: int) -> Control:
    layer, count = sheet.layers[index], len(sheet.layers)
    form, name = ControlFactory(ManageLayers, layer, "layers", action="change", layer=layer.id), layer.name
    in_use = editor.brush.layer == layer.id
    gone = ControlFactory(ManageLayers, layer, "layers", layer=layer.id)
    return {
        "kind": "layer",
        "label": name,
        "id": layer.id,
        "controls": [
            form.button(
                f"Show {name}",
                "visible",
                not layer.visible,
                pressed=layer.visible,
                icon="eye" if layer.visible else "shut",
            ),
            ControlFactory(Layer, layer, BRUSH).button(
                f"Paint on {name}", "layer", layer.id, icon="stroke", pressed=in_use
            ),
            form.control("name", f"Name of {name}"),
            form.button(f"Raise {name}", "position", index + 1, icon="up", enabled=index + 1 < count),
            form.button(f"Lower {name}", "position", index - 1, icon="down", enabled=index > 0),
            gone.button(f"Delete {name}", "action", "delete", icon="delete", enabled=count > 1),
            form.control("opacity", f"Opacity of {name}"),
        ],
    }


def _reference(editor: Editor) -> list[Control]:
    choose = {"kind": "photo", "label": "Choose a photo"}
    stand = button("New still life", "set_up_stand")
    if not (reference := editor.session.table.reference):
        return [remark("Drop or paste a photo anywhere, to paint from."), row(choose, stand)]
    ways = [way for way in get_args(Showing) if not (reference.stand and way == "values")]
    return [
        ControlFactory(ViewOptions, editor.looks, LOOKS).choice("reference", "Show", named(ways)),
        row(
            choose,
            stand,
            *([button("Show it all", "uncrop_reference")] if reference.crop else []),
            button("Remove", "set_reference"),
        ),
    ]
