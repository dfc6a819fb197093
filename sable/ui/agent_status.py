"""What the page says of agents: only what it knows for a fact, and each call as it happens."""

from collections import deque
from collections.abc import Callable
from dataclasses import asdict, dataclass
from typing import Any, Literal

from sable.commands.command import counted
from sable.document.names import isolated
from sable.document.settings import Name, Record

Route = Literal["webmcp", "script", "mcp"]

_ROUTES: dict[Route, str] = {"webmcp": "WebMCP", "script": "a script in the page", "mcp": "MCP"}
_CALLS_SHOWN = 3
_LONGEST = 140
_AT_WORK_S = 120
"""WebMCP has no connections, only calls. An agent that has called this lately is taken to be there."""


class Client(Record, frozen=True):
    """An MCP client, by the name that it gives."""

    name: Name
    here: bool
    """Whether its calls come to this tab and not to another."""


@dataclass
class ShownCall:
    number: int
    tool: str
    state: Literal["running", "done", "refused"] = "running"
    outcome: str = ""

    def end(self, text: str, *, refused: bool) -> None:
        line = text.partition("\n")[0]
        self.state = "refused" if refused else "done"
        self.outcome = line if len(line) <= _LONGEST else line[: _LONGEST - 1] + "…"


class AgentStatus:
    def __init__(self, clock: Callable[[], float]) -> None:
        self._clock = clock
        self._calls: deque[ShownCall] = deque(maxlen=_CALLS_SHOWN)
        self._last: tuple[Route, float] | None = None
        self._webmcp = False
        self._clients: tuple[Client, ...] = ()

    def connected(self, clients: tuple[Client, ...] | None) -> None:
        """Note the MCP clients, or with None that WebMCP has the tools, though nothing may be listening."""
        self._clients = self._clients if clients is None else clients
        self._webmcp |= clients is None

    def begin(self, tool: str, route: Route) -> ShownCall:
        self._last = route, self._clock()
        self._calls.appendleft(ShownCall(self._calls[0].number + 1 if self._calls else 1, tool[:40]))
        return self._calls[0]

    def view(self) -> dict[str, Any]:
        """See the typedef AgentStatus in web/panels/agent.js."""
        present = any(client.here for client in self._clients)
        sentences = [
            f"{isolated(client.name)} is connected to {'this' if client.here else 'another'} tab."
            for client in self._clients
        ]
        if self._last:
            route, ago_s = self._last[0], self._clock() - self._last[1]
            when = "just now" if ago_s < 60 else f"{counted(int(ago_s // 60), 'minute')} ago"
            calls = counted(self._calls[0].number, "call")
            sentences.append(f"{calls} so far, the last {when}, through {_ROUTES[route]}.")
            present |= route != "mcp" and ago_s < _AT_WORK_S
        else:
            sentences.append("No agent has called yet.")
            if self._webmcp:
                sentences.append("The tools are on offer over WebMCP.")
        return {
            "status": " ".join(sentences),
            "present": present,
            "elsewhere": not all(client.here for client in self._clients),
            "calls": [asdict(call) for call in self._calls],
        }
