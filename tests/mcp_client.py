"""`sable mcp` behind the official client, for tests that are not themselves asynchronous."""

import queue
import re
from contextlib import contextmanager

from anyio.from_thread import start_blocking_portal
from mcp import Client, StdioServerParameters, stdio_client, types

from tests.untimed_sable import COMMAND
from tests.waiting import TIMEOUT_S, eventually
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
        self.notices.get(timeout=TIMEOUT_S)

    def address(self):
        """As it was printed for the person."""
        return eventually(lambda: re.search(r"(http://\S+)\s", self._log.read_text()))[1]


@contextmanager
def connected(folder, *arguments, mode="auto", env=None):
    """In "legacy" mode the client shakes hands and is told of changes. Otherwise it subscribes to them."""
    python, *command = *COMMAND, "mcp", *map(str, arguments)
    server = StdioServerParameters(command=python, args=command, cwd=ROOT, env=env)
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
            stdio_client(server, errlog=errors),
            mode=mode,
            message_handler=handler,
            read_timeout_seconds=TIMEOUT_S,
        )
        with portal.wrap_async_context_manager(client):
            listening = None if handler else portal.start_task(listen, client)[0]
            try:
                yield Agent(portal, client, notices, log)
            finally:
                if listening:
                    listening.cancel()
    assert "Traceback" not in log.read_text()
