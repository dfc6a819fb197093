"""Everything that the page shows beside the paint, worked out down to the labels."""

from typing import Any

from sable.ui import panel_pictures
from sable.ui.editor import Editor
from sable.ui.panels import bars, duet, log, mark_settings, overlay, sheet
from sable.ui.replay import Replay


def view(editor: Editor, replay: Replay | None = None) -> dict[str, Any]:
    """The view-model, in sections so that only those that have changed need be sent."""
    selected = editor.selected
    return {
        "paper": overlay.paper(editor),
        "overlay": overlay.over_the_paint(editor, [] if replay else selected),
        "bar": bars.top(editor) | {"history": log.buttons(editor)},
        "dock": bars.dock(editor) | {"replay": replay and replay.view(editor.name_of)},
        "banners": bars.banners(editor) + duet.banners(editor),
        "hand": bars.hand(editor),
        "pictures": panel_pictures.keys(editor),
        "paint": mark_settings.panel(editor, selected),
        "sheet": sheet.panel(editor),
        "duet": duet.panel(editor),
        "log": log.panel(editor),
        "versions": [each.name for each in editor.session.workspace.versions],
    }
