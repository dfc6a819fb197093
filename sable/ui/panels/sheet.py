"""The panel for the sheet: its paper, its layers, the board, the clock and the reference."""

from typing import get_args

from sable.commands import ManageLayers, SetSheet
from sable.document.names import isolated
from sable.document.settings import MAX_LAYERS
from sable.document.sheet import SIZES, Sheet
from sable.media import MEDIA
from sable.media.wetness import is_any_wet
from sable.ui.actions import Do, SetUpStand
from sable.ui.editor import BRUSH, Editor
from sable.ui.panels.controls import (
    Control,
    ControlFactory,
    button,
    change,
    heading,
    named,
    option_controls,
    present,
    remark,
    row,
)
from sable.ui.view_options import Showing


def panel(editor: Editor) -> list[Control]:
    session = editor.session
    sheet = session.drafted.sheet
    form = ControlFactory(session.medium, SetSheet, sheet, "sheet")
    wet = is_any_wet(session.painting)
    wording, empty, room = session.medium.wording, not session.painting.marks, len(sheet.layers) < MAX_LAYERS
    waits = ("Wait 10 s", {"seconds": 10}), (wording.wait_half_way, {"until": "damp"})
    controls = [
        form.control("title", "Title"),
        form.choice("medium", named(MEDIA), "Medium", enabled=empty),
        {} if empty else remark("To change the medium, start a new sheet."),
        form.choice("paper", named(session.medium.papers)),
        form.choice("shape", named(list(SIZES)), "Shape"),
        form.control("show_pencil", "Show pencil"),
        form.control("aged"),
        heading("Layers"),
        *(_layer(editor, sheet, i) for i in reversed(range(len(sheet.layers)))),
        row(change("Add a layer", "layers", {"action": "add"}, enabled=room)),
        heading("Drying"),
        form.control("board.slope", "Tilt board"),
        form.control("board.angle", "Downhill", enabled=bool(sheet.board.slope)),
        form.control("held", "Keep the paint from drying"),
        row(*(change(label, "wait", given, enabled=wet) for label, given in waits)),
        heading("Reference"),
    ]
    return present(controls) + _reference(editor)


def _layer(editor: Editor, sheet: Sheet, index: int) -> Control:
    layer, count, medium = sheet.layers[index], len(sheet.layers), editor.session.medium
    form = ControlFactory(medium, ManageLayers, layer, "layers", action="change", layer=layer.id)
    name, shown, in_use = isolated(layer.name), layer.visible, editor.brush.layer == layer.id
    controls = [
        form.button(f"Show {name}", "visible", not shown, pressed=shown, icon="eye" if shown else "shut"),
        change(f"Paint on {name}", BRUSH, {"layer": layer.id}, icon="stroke", pressed=in_use),
        form.control("name", f"Name of {name}"),
        form.button(f"Raise {name}", "position", index + 1, icon="up", enabled=index + 1 < count),
        form.button(f"Lower {name}", "position", index - 1, icon="down", enabled=index > 0),
        form.button(f"Delete {name}", "action", "delete", icon="delete", enabled=count > 1),
        form.control("opacity", f"Opacity of {name}"),
    ]
    return {"kind": "layer", "label": name, "id": layer.id, "controls": controls}


def _reference(editor: Editor) -> list[Control]:
    choose = {"kind": "photo", "label": "Choose a photo"}
    stand = button("New still life", SetUpStand())
    back = [button("Bring back the last one", Do("restore_reference"))] if editor.former_reference else []
    if not (reference := editor.session.workspace.reference):
        return [remark("Drop or paste a photo anywhere, to paint from."), row(choose, stand, *back)]
    ways = [way for way in get_args(Showing) if not (reference.stand and way == "values")]
    uncrop = [button("Show it all", Do("uncrop_reference"))] if reference.crop else []
    remove = button("Remove", Do("remove_reference"))
    showing = option_controls(editor).choice("reference", named(ways), "Show")
    return [showing, row(choose, stand, *uncrop, remove, *back)]
