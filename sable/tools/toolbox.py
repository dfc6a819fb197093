"""The agent's one door into the studio, whichever host it knocks on."""

import base64
from collections.abc import Awaitable, Callable
from typing import Any

import msgspec

from sable.document.reading import read
from sable.document.refusal import Refusal, choose
from sable.imaging.picture import Encoder, Picture, fit
from sable.studio.easel import Easel
from sable.tools import looking, painting, reading, table
from sable.tools.schema import input_schema
from sable.tools.tool import Reply

TOOLS = {
    tool.name: tool
    for tool in (  # The essential ones first, since some hosts show only the first few.
        painting.paint,
        looking.look_at_canvas,
        reading.read_painting,
        painting.revise_stroke,
        painting.wait,
        looking.squint,
        painting.lift_strokes,
        table.undo,
        table.redo,
        painting.transform_strokes,
        table.set_sheet,
        table.manage_layers,
    )
}

# Width in pixels and size in bytes. 9,000 bytes are 12,000 characters of base64, which a client
# that pastes images into its model's context as text can still afford.
_USUAL_PICTURE = 720, 9_000
_DETAILED_PICTURE = 1400, 150_000

Result = dict[str, Any]
"""{content: [text, image?], structuredContent, isError?}, as in MCP."""


class Toolbox:
    """`finish` returns once the easel's canvas has no work left. A host with other things to do
    draws in slices meanwhile, and lets in one call at a time.
    """

    def __init__(self, easel: Easel, encode: Encoder, finish: Callable[[], Awaitable[None]]) -> None:
        self._easel, self._encode, self._finish = easel, encode, finish

    def descriptors(self) -> list[dict[str, Any]]:
        return [
            {
                "name": tool.name,
                "description": tool.description,
                "inputSchema": input_schema(tool.arguments, self._easel.medium),
                "annotations": {"readOnlyHint": tool.read_only, "untrustedContentHint": tool.quotes_painters},
            }
            for tool in TOOLS.values()
        ]

    async def call(self, name: str, arguments: object = None) -> Result:
        """Run a tool as the agent. A refusal is a result too, since WebMCP loses a thrown message."""
        try:
            tool = choose("The tool's name", str(name), TOOLS)
            record = read({} if arguments is None else arguments, tool.arguments)
            sight = [await self._picture()] if tool.sees else []
            reply = tool.handler(self._easel, record, *sight)
        except Refusal as refusal:
            return refused(str(refusal))
        return await self._result(reply, reply.picture if tool.read_only else await self._picture())

    async def _picture(self) -> Picture:
        await self._finish()
        canvas = self._easel.canvas()
        return canvas.pixels(canvas.window)

    async def _result(self, reply: Reply, picture: Picture | None) -> Result:
        content = [{"type": "text", "text": reply.text}]
        if picture is not None:
            budget = _DETAILED_PICTURE if reply.detailed else _USUAL_PICTURE
            mime_type, file = await fit(picture, self._encode, *budget)
            content.append({"type": "image", "mimeType": mime_type, "data": base64.b64encode(file).decode()})
        # Through JSON and back, so that Python's callers get the very lists and dicts that others do.
        return {"content": content, "structuredContent": msgspec.json.decode(msgspec.json.encode(reply.data))}


def refused(message: str) -> Result:
    return {
        "content": [{"type": "text", "text": message}],
        "structuredContent": {"error": message},
        "isError": True,
    }
