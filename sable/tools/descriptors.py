"""The list of tools, and each one as a host registers it."""

from typing import Any

from sable.media.medium import Medium
from sable.tools import (
    brush,
    duet,
    gallery,
    guides,
    links,
    looking,
    measuring,
    painting,
    palette,
    reading,
    reference,
    selection,
    sheet,
    undo,
    versions,
)
from sable.tools.schema import all_media, input_schema
from sable.tools.tool import Tool

TOOLS = {
    tool.name: tool
    for tool in (  # The essential ones first, since some hosts show only the first few.
        painting.paint,
        looking.look_at_canvas,
        guides.how_to_paint,
        reading.read_painting,
        painting.revise_stroke,
        painting.wait,
        looking.squint,
        painting.lift_strokes,
        undo.undo,
        looking.inspect_region,
        palette.list_palette,
        measuring.probe,
        measuring.assess_painting,
        painting.transform_strokes,
        undo.redo,
        sheet.set_sheet,
        sheet.manage_layers,
        reference.set_reference,
        selection.select_strokes,
        selection.describe_selection,
        selection.revise_selection,
        brush.set_brush,
        versions.manage_versions,
        links.share_painting,
        links.open_painting,
        gallery.gallery,
        duet.duet_start,
        duet.duet_status,
        duet.duet_take_part,
        duet.duet_finish_part,
        duet.duet_release_part,
    )
}


def descriptor(tool: Tool, medium: Medium | None, selected: str = "") -> dict[str, Any]:
    """With no medium, the descriptor serves for any, and for any selection."""
    media = [medium] if medium else all_media()
    paint = " ".join(each.wording.paint for each in media)
    selection = f": {selected}" if selected else ""
    return {
        "name": tool.name,
        "description": tool.description.format(wording=media[0].wording, paint=paint, selection=selection),
        "inputSchema": input_schema(tool.arguments, medium),
        "annotations": {"readOnlyHint": tool.read_only, "untrustedContentHint": tool.quotes_painters},
    }
