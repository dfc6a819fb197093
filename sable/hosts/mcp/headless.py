"""Run an MCP client's calls on a painting in a file, with no page."""

import asyncio
from collections.abc import AsyncIterator
from concurrent.futures import ThreadPoolExecutor
from contextlib import asynccontextmanager

from sable.api.file_studio import FileStudio
from sable.hosts.mcp.server import Announce, CallTool
from sable.tools.toolbox import Result


@asynccontextmanager
async def in_file(studio: FileStudio, announce: Announce) -> AsyncIterator[CallTool]:
    # One thread keeps the calls in order, even past a cancelled one, and leaves the server free to listen.
    with ThreadPoolExecutor(1) as thread:

        async def call(name: str, arguments: object) -> Result:
            result = await asyncio.wrap_future(thread.submit(studio.call, name, arguments))
            if not result.get("isError"):
                await announce(await asyncio.wrap_future(thread.submit(studio.tools)))
            return result

        await announce(studio.tools())
        yield call
