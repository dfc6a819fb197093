"""Everything that the page shows beside the paint, worked out down to the labels."""

from typing import Any

from sable.ui import panel_pictures
from sable.ui.editor import Editor
from sable.ui.panels import bars, duet, mark_settings, overlay, sheet
from sable.ui.panels.controls import suited
from sable.ui.replay import Replay


def view(editor: Editor, replay: Replay | None = None) -> dict[str, Any]:
    """In sections, so that only those that have changed need be sent."""
    selected, medium = editor.selected, editor.session.medium
    paint = mark_settings.panel(editor, selected)
    return {
        "paper": overlay.paper(editor),
        "overlay": overlay.over_the_paint(editor, [] if replay else selected),
        "bar": bars.top(editor),
        "dock": bars.dock(editor) | {"replay": replay and replay.view()},
        "banners": bars.banners(editor) + duet.banners(editor),
        "hand": bars.hand(editor),
        "pictures": panel_pictures.keys(editor),
        "paint": paint | {"controls": suited(paint["controls"], medium)},
        "sheet": suited(sheet.panel(editor), medium),
        "duet": duet.panel(editor),
        "log": bars.log(editor.session),
    }
