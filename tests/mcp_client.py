"""`sable mcp` behind the official client, for tests that are not themselves asynchronous."""

import re
from contextlib import contextmanager

from anyio.from_thread import start_blocking_portal
from mcp import Client, StdioServerParameters, stdio_client, types

from sable.hosts.mcp.server import DATA
from tests.untimed_sable import COMMAND
from tests.waiting import TIMEOUT_S, eventually
from tooling.project import ROOT


class Agent:
    def __init__(self, portal, client, log):
        self.portal, self.client, self._log = portal, client, log

    def call(self, name, /, **arguments):
        return self.start(name, **arguments).result()

    def data(self, name, /, **arguments):
        result = self.call(name, **arguments)
        assert not result.is_error, result.content[0].text
        return result.meta[DATA]

    def text(self, name, /, **arguments):
        return self.call(name, **arguments).content[0].text

    def start(self, name, /, **arguments):
        return self.portal.start_task_soon(self.client.call_tool, name, arguments)

    def tools(self):
        return {tool.name: tool for tool in self.portal.call(self.client.list_tools).tools}

    def address(self):
        """As it was printed for the person."""
        return eventually(lambda: re.search(r"(http://\S+)\s", self._log.read_text()))[1]


@contextmanager
def connected(folder, *arguments, mode="auto", env=None):
    """In "legacy" mode the client shakes hands first. `folder` is its home."""
    python, *command = *COMMAND, "mcp", *map(str, arguments)
    env, log = {"HOME": str(folder)} | (env or {}), folder / "stderr.txt"
    server = StdioServerParameters(command=python, args=command, cwd=ROOT, env=env)
    with log.open("w") as errors, start_blocking_portal() as portal:
        client = Client(
            stdio_client(server, errlog=errors),
            mode=mode,
            client_info=types.Implementation(name="<b>Tester</b>", version="1"),
            read_timeout_seconds=TIMEOUT_S,
        )
        with portal.wrap_async_context_manager(client):
            yield Agent(portal, client, log)
    assert "Traceback" not in log.read_text()
