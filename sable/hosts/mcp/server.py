"""The MCP server itself, in front of whatever holds the sheet."""

from collections.abc import Awaitable, Callable
from contextlib import AbstractAsyncContextManager
from importlib.metadata import version
from typing import Any, Protocol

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

_INSTRUCTIONS = "A painting studio. Call how_to_paint before your first mark, and look after each stage."


class Call(Protocol):
    async def __call__(self, name: str, arguments: object) -> Result: ...


Opener = Callable[[Announce], AbstractAsyncContextManager[Call]]
"""Gets a sheet ready, announces its tools, and gives the way to call them."""


class _Tools:
    def __init__(self) -> None:
        self.bus = InMemorySubscriptionBus()
        self._descriptors: Descriptors = []
        self._session: ServerSession | None = None

    async def announce(self, descriptors: Descriptors) -> None:
        if descriptors != self._descriptors:
            self._descriptors = descriptors
            # Newer clients subscribe and older ones are simply told. The SDK drops whichever does not apply.
            await self.bus.publish(ToolsListChanged())
            if self._session:
                await self._session.send_tool_list_changed()

    async def listed(self, context: ServerRequestContext[Any], _params: object) -> types.ListToolsResult:
        self._session = context.session
        # MCP has no hint for untrusted content, so that one travels as metadata.
        tools = [
            types.Tool.model_validate(each | {"_meta": each["annotations"]}) for each in self._descriptors
        ]
        return types.ListToolsResult(tools=tools)


async def serve(opener: Opener) -> None:
    """Until the client closes standard input."""
    tools = _Tools()
    # The transport comes first: it keeps anything else, such as a browser, from writing to the client.
    async with stdio_server() as (incoming, outgoing), opener(tools.announce) as call:

        async def called(_context: object, params: types.CallToolRequestParams) -> types.CallToolResult:
            return types.CallToolResult.model_validate(await call(params.name, params.arguments))

        server = Server[Any](
            "sable",
            version=version("sable-studio"),
            instructions=_INSTRUCTIONS,
            on_list_tools=tools.listed,
            on_call_tool=called,
            on_subscriptions_listen=ListenHandler(tools.bus),
        )
        await server.run(
            incoming, outgoing, server.create_initialization_options(NotificationOptions(tools_changed=True))
        )
