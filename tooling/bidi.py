"""Drive stock Firefox over WebDriver BiDi. Needs websockets.

Playwright's `moz-firefox` channel cannot open a page in ESR 153, which lacks a command that it always
sends: `emulation.setMediaFeaturesOverride`.
"""

import json
import os
import subprocess
import time
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from pathlib import Path
from typing import Any

from websockets.sync.client import ClientConnection, connect

TIMEOUT_S = 180

# Firefox calls home even under automation. With no name look-ups and no proxy, it cannot find the way.
NO_OTHER_HOSTS = {"network.dns.disabled": True, "network.trr.mode": 5, "network.proxy.type": 0}


class Page:
    """The browser's first tab. No events are subscribed to, so each message answers the last command."""

    def __init__(self, socket: ClientConnection) -> None:
        self._socket = socket
        self._send("session.new", capabilities={})
        self._context = self._send("browsingContext.getTree")["contexts"][0]["context"]

    def goto(self, url: str, viewport: dict[str, int]) -> None:
        self._send("browsingContext.setViewport", context=self._context, viewport=viewport)
        self._send("browsingContext.navigate", context=self._context, url=url, wait="complete")

    def evaluate(self, source: str, argument: Any = None) -> Any:
        """As in Playwright: the awaited value of an expression, or of a function given `argument`."""
        expression = f"""(async (value) => JSON.stringify(
          await (typeof value === "function" ? value({json.dumps(argument)}) : value) ?? null
        ))({source})"""
        target = {"context": self._context}
        outcome = self._send("script.evaluate", expression=expression, target=target, awaitPromise=True)
        if outcome["type"] == "exception":
            raise RuntimeError(f"{source} threw {outcome['exceptionDetails']['text']}")
        return json.loads(outcome["result"]["value"])

    def drag(self, *places_px: tuple[float, float]) -> None:
        """Press the mouse at the first place in the viewport, move through the rest and let go."""
        first, *rest = ({"type": "pointerMove", "x": x, "y": y, "duration": 80} for x, y in places_px)
        steps = [first, {"type": "pointerDown", "button": 0}, *rest, {"type": "pointerUp", "button": 0}]
        mouse = {"type": "pointer", "id": "mouse", "actions": steps}
        self._send("input.performActions", context=self._context, actions=[mouse])

    def _send(self, method: str, **parameters: Any) -> Any:
        self._socket.send(json.dumps({"id": 0, "method": method, "params": parameters}))
        answer = json.loads(self._socket.recv(TIMEOUT_S))
        if answer["type"] == "error":
            raise RuntimeError(f"{method} failed with {answer['error']}: {answer['message']}")
        return answer["result"]


@contextmanager
def launch_firefox(program: str, profile: Path) -> Iterator[Page]:
    """A headless browser that keeps its files in the empty folder `profile`."""
    (profile / "user.js").write_text(
        "".join(f'user_pref("{name}", {json.dumps(value)});\n' for name, value in NO_OTHER_HOSTS.items())
    )
    command = [program, "--headless", "--no-remote", "--remote-debugging-port=0", "--profile", str(profile)]
    # Firefox writes to the home folder whatever the profile, and as root refuses one that is another user's.
    with subprocess.Popen(command, env=os.environ | {"HOME": str(profile)}) as process:
        try:
            with connect(_wait_for_address(process, profile), proxy=None, max_size=None) as socket:
                yield Page(socket)
        finally:
            process.kill()


def _wait_for_address(process: subprocess.Popen[bytes], profile: Path) -> str:
    deadline = time.monotonic() + TIMEOUT_S
    while time.monotonic() < deadline:
        if process.poll() is not None:
            raise RuntimeError(f"Firefox stopped with status {process.returncode} before it was listening")
        with suppress(FileNotFoundError, json.JSONDecodeError):  # not written yet, or only in part
            server = json.loads((profile / "WebDriverBiDiServer.json").read_text())
            return f"ws://{server['ws_host']}:{server['ws_port']}/session"
        time.sleep(0.1)
    raise TimeoutError(f"Firefox was not listening for WebDriver BiDi after {TIMEOUT_S} s")
