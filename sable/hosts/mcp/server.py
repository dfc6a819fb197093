"""The MCP server, which passes calls on to a file (headless.py) or a browser tab (tab.py)."""

from collections.abc import Awaitable, Callable
from contextlib import AbstractAsyncContextManager
from importlib.metadata import version
from typing import Any

from mcp import types
from mcp.server.context import ServerRequestContext
from mcp.server.lowlevel import NotificationOptions, Server
from mcp.server.session import ServerSession
from mcp.server.stdio import stdio_server
from mcp.server.subscriptions import InMemorySubscriptionBus, ListenHandler, ToolsListChanged

from sable.tools.toolbox import Result

Descriptors = list[dict[str, Any]]
Announce = Callable[[Descriptors], Awaitable[None]]
"""Tells the server which tools apply, whether or not that has changed."""
CallTool = Callable[[str, object], Awaitable[Result]]
Opener = Callable[[Announce], AbstractAsyncContextManager[CallTool]]
"""Gets a sheet ready, announces its tools, and gives the way to call them."""

_INSTRUCTIONS = "A painting studio. Call how_to_paint before your first mark, and look after each stage."


class _ToolList:
    def __init__(self) -> None:
        self.bus = InMemorySubscriptionBus()
        self._descriptors: Descriptors = []
        self._client: ServerSession | None = None

    async def announce(self, descriptors: Descriptors) -> None:
        if descriptors != self._descriptors:
            self._descriptors = descriptors
            # Newer clients subscribe and older ones are simply told. The SDK drops whichever does not apply.
            await self.bus.publish(ToolsListChanged())
            if self._client:
                await self._client.send_tool_list_changed()

    async def list_tools(self, context: ServerRequestContext[Any], _params: object) -> types.ListToolsResult:
        self._client = context.session
        # MCP has no hint for untrusted content, so that one travels as metadata.
        tools = [each | {"_meta": each["annotations"]} for each in self._descriptors]
        return types.ListToolsResult(tools=list(map(types.Tool.model_validate, tools)))


async def serve(opener: Opener) -> None:
    """Serve the tools until the client closes standard input."""
    tools = _ToolList()
    # The transport comes first: it keeps anything else, such as a browser, from writing to the client.
    async with stdio_server() as (incoming, outgoing), opener(tools.announce) as call:

        async def call_tool(_context: object, params: types.CallToolRequestParams) -> types.CallToolResult:
            return types.CallToolResult.model_validate(await call(params.name, params.arguments))

        server = Server[Any](
            "sable",
            version=version("sable-studio"),
            instructions=_INSTRUCTIONS,
            on_list_tools=tools.list_tools,
            on_call_tool=call_tool,
            on_subscriptions_listen=ListenHandler(tools.bus),
        )
        options = server.create_initialization_options(NotificationOptions(tools_changed=True))
        await server.run(incoming, outgoing, options)
