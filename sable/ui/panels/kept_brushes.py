"""The panel of kept brushes."""

from sable.document.settings import MAX_KEPT
from sable.document.sheet import KeptBrush
from sable.session.describing import holds
from sable.ui.actions import Do
from sable.ui.editor import BRUSH, Editor
from sable.ui.panels.controls import Control, button, card, change, group, remark, row

_ABOUT = (
    "A kept brush stays dirty: it picks up wet paint, and a new colour mixes with the old. It belongs to "
    "this sheet."
)


def jar(editor: Editor) -> Control:
    brushes = editor.session.sheet.brushes
    keep = button("Keep this brush", Do("keep_brush"), enabled=len(brushes) < MAX_KEPT)
    cards = (_kept(editor, each) for each in brushes)
    return group("Kept brushes", remark(_ABOUT), *cards, row(keep), in_use=editor.kept is not None)


def _kept(editor: Editor, kept: KeptBrush) -> Control:
    in_hand, name = editor.kept == kept, kept.name
    buttons = [
        change("Use", BRUSH, {"tool": None if in_hand else name}, name=f"Use {name}", pressed=in_hand),
        change("Rinse", "keep", {"name": name, "rinse": True}, name=f"Rinse {name}"),
        change("Put away", "keep", {"name": name, "discard": True}, name=f"Put away {name}"),
    ]
    colour = editor.session.medium.swatch(kept.pigment, 0.6)
    return card(name, holds(kept).replace("-", " ").capitalize(), buttons, colour=colour)
