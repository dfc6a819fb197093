"""The agent's one door into the studio, whichever host it knocks on."""

import base64
import inspect
import json
from typing import Any

import msgspec

from sable.document.parsing import read
from sable.document.refusal import Refusal, choose
from sable.imaging.picture import fit
from sable.session.pictures import Pictures
from sable.session.session import Session
from sable.storage.gallery import Gallery
from sable.tools import (
    duet,
    gallery,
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
from sable.tools.tool import WIDTHS_PX, Reply, Tool
from sable.tools.unread import take_news

TOOLS = {
    tool.name: tool
    for tool in (  # The essential ones first, since some hosts show only the first few.
        painting.paint,
        looking.look_at_canvas,
        reading.how_to_paint,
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
        selection.set_brush,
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
    """A host lets in one call at a time."""

    def __init__(self, session: Session, eyes: Pictures, wall: Gallery) -> None:
        self._session, self._eyes, self._wall = session, eyes, wall

    def descriptors(self, *, fixed: bool = False) -> list[dict[str, Any]]:
        """The tools that apply now, or with `fixed`, a list for a host that can register only once."""
        offered = (t for t in TOOLS.values() if (t.always_registered if fixed else t.offered(self._session)))
        return [descriptor(tool, self._session, fixed=fixed) for tool in offered]

    def state(self) -> list[tuple[str, str]]:
        """Changes when the descriptors do, and is much quicker to make."""
        offered = [
            (name, tool.subject(self._session)) for name, tool in TOOLS.items() if tool.offered(self._session)
        ]
        return [("medium", self._session.sheet.medium), *offered]

    async def call(self, name: str, arguments: object = None) -> Result:
        """Run a tool as the agent. A refusal is a result too, since WebMCP loses a thrown message."""
        try:
            tool = choose("The tool's name", str(name), TOOLS)
            record = read({} if arguments is None else arguments, tool.arguments)
            news = self._session.news
            if (news.opened and not tool.read_only) or (
                news.overruled and tool is selection.revise_selection
            ):
                raise Refusal(
                    f"Nothing was changed, in case you meant something else. {_told(take_news(self._session))}"
                )
            wanted = len(inspect.signature(tool.handler).parameters)
            reply = tool.handler(*(self._session, record, self._eyes, self._wall)[:wanted])
            return await self._result(tool, reply if isinstance(reply, Reply) else await reply)
        except Refusal as refusal:
            return refused(str(refusal))

    async def _result(self, tool: Tool, reply: Reply) -> Result:
        text, data = reply.text, reply.data
        if news := take_news(self._session):
            text += "\n" + _told(news)
            data = data | {"person": news}
        if tool.quotes_painters:
            data = data | {"untrustedContentHint": True}
        content = [{"type": "text", "text": text}]
        # Through JSON and back, so that Python's callers get the very lists and dicts that others do.
        result = {"content": content, "structuredContent": msgspec.json.decode(msgspec.json.encode(data))}
        if reply.picture is not None:
            room = min(max(_USUAL_RESULT - len(json.dumps(result)), _LEAST_PICTURE), _USUAL_PICTURE)
            quality, characters = (_FINE, _DETAILED_PICTURE) if reply.detail == "high" else (_COARSE, room)
            width_px, codec = WIDTHS_PX[reply.detail], self._eyes.codec
            mime_type, file = await fit(reply.picture, codec, width_px, quality, characters // 4 * 3)
            content.append({"type": "image", "mimeType": mime_type, "data": base64.b64encode(file).decode()})
        return result


def descriptor(tool: Tool, session: Session, *, fixed: bool = False) -> dict[str, Any]:
    """A `fixed` one has to serve for any medium."""
    medium = None if fixed else session.medium
    description = medium.words.get(tool.name, tool.description) if medium else tool.description
    return {
        "name": tool.name,
        "description": description.replace("{subject}", tool.subject(session)),
        "inputSchema": input_schema(tool.arguments, medium),
        "annotations": {"readOnlyHint": tool.read_only, "untrustedContentHint": tool.quotes_painters},
    }


def _told(news: list[str]) -> str:
    return f"Since your last call, the person {'. They '.join(news)}."


def refused(message: str) -> Result:
    return {
        "content": [{"type": "text", "text": message}],
        "structuredContent": {"error": message},
        "isError": True,
    }
