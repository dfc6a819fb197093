"""`sable mcp` behind the official client, for tests that are not themselves asynchronous."""

import queue
import re
import sys
import time
from contextlib import contextmanager

from anyio.from_thread import start_blocking_portal
from mcp import Client, StdioServerParameters, stdio_client, types

from tooling.project import ROOT


class Agent:
    def __init__(self, portal, client, notices, log):
        self.portal, self.client, self.notices, self._log = portal, client, notices, log

    def call(self, name, /, **arguments):
        return self.start(name, **arguments).result()

    def start(self, name, /, **arguments):
        return self.portal.start_task_soon(self.client.call_tool, name, arguments)

    def tools(self):
        return {tool.name: tool for tool in self.portal.call(self.client.list_tools).tools}

    def await_notice(self):
        self.notices.get(timeout=20)

    def address(self):
        """As it was printed for the person."""
        for _ in range(200):
            if found := re.search(r"http://\S+", self._log.read_text()):
                return found[0]
            time.sleep(0.05)
        raise AssertionError(self._log.read_text())


@contextmanager
def connected(folder, *arguments, mode="auto", env=None):
    """In "legacy" mode the client shakes hands and is told of changes. Otherwise it subscribes to them."""
    command = ["-m", "sable", "mcp", *map(str, arguments)]
    server = StdioServerParameters(command=sys.executable, args=command, cwd=ROOT, env=env)
    notices, log = queue.Queue(), folder / "stderr.txt"

    async def hear(message):
        if isinstance(message, types.ToolListChangedNotification):
            notices.put(message)

    async def listen(client, task_status):
        async with client.listen(tools_list_changed=True) as events:
            task_status.started()
            async for event in events:
                notices.put(event)

    with log.open("w") as errors, start_blocking_portal() as portal:
        handler = hear if mode == "legacy" else None
        client = Client(
            stdio_client(server, errlog=errors), mode=mode, message_handler=handler, read_timeout_seconds=60
        )
        with portal.wrap_async_context_manager(client):
            listening = None if handler else portal.start_task(listen, client)[0]
            try:
                yield Agent(portal, client, notices, log)
            finally:
                if listening:
                    listening.cancel()
    assert "Traceback" not in log.read_text()
