"""The jar of kept brushes."""

from itertools import count

from sable.document.settings import MAX_KEPT
from sable.document.sheet import KeptBrush
from sable.session.describing import holds
from sable.ui.editor import BRUSH, Editor
from sable.ui.panels.controls import Control, button, group, remark, row


def jar(editor: Editor) -> Control:
    sheet, brush = editor.session.sheet, editor.brush
    name = next(name for n in count(1) if not sheet.keeps(name := f"Brush {n}"))
    fields = {field: getattr(brush, field) for field in KeptBrush.__struct_fields__[1:]}
    room = len(sheet.brushes) < MAX_KEPT
    return group(
        "Kept brushes",
        remark(
            "A kept brush stays dirty: it picks up wet paint, and a new colour mixes with the old. It "
            "belongs to this sheet."
        ),
        *(_kept(editor, each) for each in sheet.brushes),
        row(button("Keep this brush", "keep_brush", room, arguments=fields | {"name": name})),
        in_use=editor.kept is not None,
    )


def _kept(editor: Editor, kept: KeptBrush) -> Control:
    in_hand, name = editor.kept == kept, kept.name

    def doing(label: str, field: str) -> Control:
        does = button(label, "change", command="keep", arguments={"name": name, field: True})
        return does | {"name": f"{label} {name}"}

    take = button("Use", "change", command=BRUSH, arguments={"tool": None if in_hand else name})
    return {
        "kind": "card",
        "label": name,
        "text": holds(kept).replace("-", " ").capitalize(),
        "colour": editor.session.medium.swatch(kept.pigment, 0.6),
        "controls": [
            take | {"name": f"Use {name}", "pressed": in_hand},
            doing("Rinse", "rinse"),
            doing("Put away", "discard"),
        ],
    }
