"""Run an MCP client's calls on a painting in a file, with no page."""

import asyncio
from collections.abc import AsyncIterator
from concurrent.futures import ThreadPoolExecutor
from contextlib import asynccontextmanager

from sable.api.file_studio import FileStudio
from sable.tools.receipts import Delivery
from sable.tools.toolbox import Result


class FileSheet:
    def __init__(self, studio: FileStudio, thread: ThreadPoolExecutor) -> None:
        self._studio, self._thread = studio, thread

    def greet(self, client: str) -> None:
        """Nobody is watching a file."""

    async def call(self, name: str, arguments: object, delivery: Delivery) -> Result:
        return await asyncio.wrap_future(self._thread.submit(self._studio.call, name, arguments, delivery))

    def delivered(self, delivery: Delivery) -> None:
        self._thread.submit(self._studio.delivered, delivery)


@asynccontextmanager
async def in_file(studio: FileStudio) -> AsyncIterator[FileSheet]:
    # One thread keeps the calls in order, even past a cancelled one, and leaves the server free to listen.
    with ThreadPoolExecutor(1) as thread:
        yield FileSheet(studio, thread)
