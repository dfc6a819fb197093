"""The MCP server, which passes calls on to a file (headless.py) or a browser tab (relay.py).

It is shaped by what real clients do. Codex never reads the list of tools again, so that list is fixed and
holds every tool. Codex and Claude Code give their model `structuredContent` in place of the words or the
picture, so a result's data travels in `_meta`.
"""

import asyncio
import uuid
from contextlib import AbstractAsyncContextManager
from importlib.metadata import version
from typing import Any, Protocol

from mcp import types
from mcp.server.context import ServerRequestContext
from mcp.server.lowlevel import Server
from mcp.server.stdio import stdio_server
from mcp.shared.exceptions import MCPError

from sable.document.refusal import Refusal, choose
from sable.document.settings import MAX_NAME
from sable.tools.descriptors import TOOLS, descriptor
from sable.tools.receipts import Delivery
from sable.tools.tool import Tool
from sable.tools.toolbox import Result

DATA = "sable/data"
"""The key in a result's `_meta`."""
_INSTRUCTIONS = "A painting studio. Call how_to_paint before your first mark, and look after each stage."


class Sheet(Protocol):
    """Wherever the painting is. It is given one call at a time."""

    def greet(self, client: str) -> None:
        """Learn the client's name."""

    async def call(self, name: str, arguments: object, delivery: Delivery) -> Result: ...

    def delivered(self, delivery: Delivery) -> None:
        """Learn that a call's result is on its way to the client."""


class _Handlers:
    def __init__(self, sheet: Sheet) -> None:
        self._sheet, self._calling = sheet, asyncio.Lock()

    async def list_tools(self, context: ServerRequestContext[Any], _params: object) -> types.ListToolsResult:
        self._greet(context)
        return types.ListToolsResult(tools=list(map(_as_listed, TOOLS.values())))

    async def call_tool(
        self, context: ServerRequestContext[Any], params: types.CallToolRequestParams
    ) -> types.CallToolResult:
        try:
            tool = choose("The tool's name", params.name, TOOLS)
        except Refusal as refusal:
            raise MCPError(types.INVALID_PARAMS, str(refusal)) from None
        delivery = Delivery(client=self._greet(context), key=uuid.uuid4().hex)
        async with self._calling:  # A call that is cancelled while it waits here is never made.
            result = await self._sheet.call(tool.name, params.arguments, delivery)
            if not result.get("isError"):
                self._sheet.delivered(delivery)
        data = result.pop("structuredContent")
        return types.CallToolResult.model_validate(result | {"_meta": {DATA: data}})

    def _greet(self, context: ServerRequestContext[Any]) -> str:
        said = context.session.client_params
        name = (said and (said.client_info.title or said.client_info.name)) or "An MCP client"
        self._sheet.greet(name := name[:MAX_NAME])
        return name


def _as_listed(tool: Tool) -> types.Tool:
    listed = descriptor(tool, None)
    # These two count as true if left out. MCP has no hint for untrusted content, so that is metadata.
    hints = listed["annotations"] | {"destructiveHint": tool.irreversible, "openWorldHint": False}
    return types.Tool.model_validate(listed | {"annotations": hints, "_meta": listed["annotations"]})


async def serve(opening: AbstractAsyncContextManager[Sheet]) -> None:
    """Serve the tools until the client closes standard input."""
    # The transport comes first: it keeps anything else, such as a browser, from writing to the client.
    async with stdio_server() as (incoming, outgoing), opening as sheet:
        handlers = _Handlers(sheet)
        server = Server[Any](
            "sable",
            version=version("sable-studio"),
            instructions=_INSTRUCTIONS,
            on_list_tools=handlers.list_tools,
            on_call_tool=handlers.call_tool,
        )
        await server.run(incoming, outgoing, server.create_initialization_options())
