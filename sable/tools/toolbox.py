"""The list of tools, and running one for any host: from its arguments to its result."""

import base64
import json
from typing import Any

import msgspec

from sable.document.parsing import read
from sable.document.refusal import Refusal, choose
from sable.document.sheet import Sheet
from sable.imaging.picture import fit
from sable.media import medium_of
from sable.media.medium import Medium
from sable.session.describing import named
from sable.session.duet.moves import BEGAN
from sable.session.pictures import Pictures
from sable.session.session import Session
from sable.session.unread import UnreadEvents
from sable.storage.gallery import Gallery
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
from sable.tools.schema import input_schema
from sable.tools.tool import WIDTHS_PX, Context, Reply, Tool
from sable.tools.unread_text import news_of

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

# In characters, which a client that pastes results into its model's context as text can still afford.
_USUAL_RESULT, _USUAL_PICTURE, _LEAST_PICTURE = 14_800, 12_000, 4_000
_DETAILED_PICTURE = 200_000
_COARSE, _FINE = 0.15, 0.75
"""A finer quality would spend a small picture's bytes on the paper's grain, and halve its width."""

Result = dict[str, Any]
"""{content: [text, image?], structuredContent, isError?}, as in MCP."""


class Toolbox:
    """One agent's tools. A host lets in one call at a time."""

    def __init__(self, session: Session, painter: str, pictures: Pictures, gallery: Gallery) -> None:
        self._session, self._painter, self._pictures, self._gallery = session, painter, pictures, gallery
        self.events = UnreadEvents(session, painter)

    def descriptors(self, *, fixed: bool = False) -> list[dict[str, Any]]:
        """The tools that apply now, or with `fixed`, a list for a host that can register only once."""
        if fixed:
            lasting = (tool for tool in TOOLS.values() if "{selection}" not in tool.description)
            return [descriptor(tool, None) for tool in lasting]
        medium, selected = self._session.medium, named(self._session.latest_selection())
        return [descriptor(tool, medium, selected) for tool in TOOLS.values() if tool.offered(self._session)]

    def state(self) -> object:
        """Something that changes when the descriptors do, and is much quicker to make."""
        offered = [name for name, tool in TOOLS.items() if tool.offered(self._session)]
        return self._session.sheet.medium, named(self._session.latest_selection()), offered

    async def call(self, name: str, arguments: object = None) -> Result:
        """Run a tool. A refusal is a result too, since WebMCP loses a thrown message."""
        try:
            tool = choose("The tool's name", str(name), TOOLS)
            record = read({} if arguments is None else arguments, tool.arguments)
            if self._may_be_mistaken(tool):
                raise Refusal(f"Nothing was changed, in case you meant something else. {self._news()[0]}")
            reply = tool.handler(Context(self._session, self._painter, self._pictures, self._gallery), record)
            return await self._result(tool, reply if isinstance(reply, Reply) else await reply)
        except Refusal as refusal:
            return refused(str(refusal))

    def _may_be_mistaken(self, tool: Tool) -> bool:
        """Whether what the call would change is no longer the thing that the agent last saw."""
        unread, session = self.events.unread, self._session
        if tool is selection.revise_selection and session.state_of(self._painter).selection:
            return any(event.verb == "selected" for event in unread.latest)
        if tool is duet.duet_start and any(run.event.words == BEGAN for run in unread.runs):
            return unread.listening
        return bool(unread.opened_by) and not tool.read_only

    def _news(self) -> tuple[str, list[str]]:
        return news_of(self.events.take(), self._session, self._painter)

    async def _result(self, tool: Tool, reply: Reply) -> Result:
        text, data = reply.text, reply.data
        sentences, clauses = self._news()
        if clauses:
            text, data = f"{text}\n{sentences}", data | {"person": clauses}
        if tool.quotes_painters:
            data = data | {"untrustedContentHint": True}
        content = [{"type": "text", "text": text}]
        # Through JSON and back, so that Python's callers get the very lists and dicts that others do.
        result = {"content": content, "structuredContent": msgspec.json.decode(msgspec.json.encode(data))}
        if reply.picture is not None:
            room = min(max(_USUAL_RESULT - len(json.dumps(result)), _LEAST_PICTURE), _USUAL_PICTURE)
            quality, characters = (_FINE, _DETAILED_PICTURE) if reply.detail == "high" else (_COARSE, room)
            width_px, codec = WIDTHS_PX[reply.detail], self._pictures.codec
            mime_type, file = await fit(reply.picture, codec, width_px, quality, characters // 4 * 3)
            content.append({"type": "image", "mimeType": mime_type, "data": base64.b64encode(file).decode()})
        return result


def descriptor(tool: Tool, medium: Medium | None, selected: str = "") -> dict[str, Any]:
    """A tool as a host registers it. With no medium, the descriptor has to serve for any."""
    wording = (medium or medium_of(Sheet())).wording
    return {
        "name": tool.name,
        "description": tool.description.format(wording=wording, selection=selected),
        "inputSchema": input_schema(tool.arguments, medium),
        "annotations": {"readOnlyHint": tool.read_only, "untrustedContentHint": tool.quotes_painters},
    }


def refused(message: str) -> Result:
    content = [{"type": "text", "text": message}]
    return {"content": content, "structuredContent": {"error": message}, "isError": True}
