"""Serve the built site on this computer.

This needs only the standard library, because build.py uses it before anything is installed.
"""

import errno
import json
import os
import shlex
import shutil
import subprocess
import sys
import sysconfig
import threading
import time
import webbrowser
from collections.abc import Iterator
from contextlib import closing, contextmanager, suppress
from functools import partial
from http import HTTPStatus
from http.client import HTTPConnection, HTTPException
from http.server import SimpleHTTPRequestHandler, ThreadingHTTPServer
from pathlib import Path
from typing import Any

from sable.hosts.server import relay_registry

LOOPBACK = "127.0.0.1"
HIGHEST_PORT = 65535
PORT = 8000
"""Every command serves here by default, because a browser keeps its sheets and gallery by port."""
SPARE_PORTS = 8417, 0
"""Where `sable mcp` goes if something else has that one. Its client could not show a refusal."""
_POLL_S, _PROBE_TIMEOUT_S = 0.05, 5


class ServeError(OSError):
    """The site cannot be served, and the message says what to do about it."""


def installed_site() -> Path:
    """The site inside an installed wheel, or dist/ in a checkout."""
    package = Path(__file__).resolve().parents[2]
    for site in (package / "site", package.parent / "dist"):
        if (site / "runtime").is_dir():
            return site
    raise ServeError(f"The site is not built. Run `python build.py` in {package.parent} first.")


def serve(site: Path, port: int, open_browser: bool) -> None:
    """Serve `site` until interrupted. Port 0 picks a free one."""
    with serving(site, port) as url, suppress(KeyboardInterrupt):
        print(f"Sable is at {url} (Ctrl+C stops it)", flush=True)
        if open_browser:
            webbrowser.open(url)
        while True:
            time.sleep(3600)  # unlike waiting on the thread, this can be interrupted on Windows too


@contextmanager
def serving(folder: Path, port: int = 0, *spare_ports: int) -> Iterator[str]:
    """Serve `folder` from a thread, on the first port that can be used. Its URL ends in a slash.

    A port on which the same build is being served is shared, and taken over when that server ends.
    """
    if not 0 <= port <= HIGHEST_PORT:
        raise ServeError(f"The port is {port}; use 1 to {HIGHEST_PORT}, or 0 for any free one.")
    server, port = _claim(folder, port, *spare_ports)
    stop = threading.Event()
    thread = threading.Thread(target=_serve_until, args=(stop, server, folder, port), daemon=True)
    thread.start()
    try:
        yield f"http://{LOOPBACK}:{port}/"
    finally:
        stop.set()
        thread.join()


def _claim(folder: Path, port: int, *spare_ports: int) -> tuple[ThreadingHTTPServer | None, int]:
    """A server and its port, or no server if the port is shared."""
    with suppress(ServeError):
        return (server := _listen(folder, port)), server.server_port
    if _same_build(folder, port):
        return None, port
    try:  # Whatever had the port may have ended while it was being asked.
        return (server := _listen(folder, port)), server.server_port
    except ServeError:
        if not spare_ports:
            raise
        print(f"Port {port} cannot be used, so the paintings kept under it will not show.", file=sys.stderr)
        return _claim(folder, *spare_ports)


def _same_build(folder: Path, port: int) -> bool:
    with suppress(OSError, HTTPException):
        ours = (folder / "build.js").read_bytes()
        with closing(HTTPConnection(LOOPBACK, port, timeout=_PROBE_TIMEOUT_S)) as connection:
            connection.request("GET", "/build.js")
            return connection.getresponse().read(len(ours) + 1) == ours
    return False


def _serve_until(stop: threading.Event, server: ThreadingHTTPServer | None, folder: Path, port: int) -> None:
    while server is None:
        if stop.wait(_POLL_S):
            return
        with suppress(ServeError):
            server = _listen(folder, port)
    with server:
        while not stop.is_set():
            server.handle_request()


def _listen(folder: Path, port: int) -> ThreadingHTTPServer:
    try:
        return _Server((LOOPBACK, port), partial(_Handler, directory=str(folder)))
    except OSError as error:
        in_use = error.errno == errno.EADDRINUSE
        why = "is already in use" if in_use else f"cannot be used ({error.strerror})"
        raise ServeError(f"Port {port} {why}. Choose another with --port, or 0 for any free one.") from error


def _mcp_command(port: int) -> str | None:
    """What starts `sable mcp` for this studio from any shell, or None if Sable is not installed."""
    if not (program := shutil.which("sable", path=sysconfig.get_path("scripts"))):
        return None
    quoted = subprocess.list2cmdline([program]) if os.name == "nt" else shlex.quote(program)
    return f"{quoted} mcp" + f" --port {port}" * (port != PORT)


class _Server(ThreadingHTTPServer):
    allow_reuse_address = os.name != "nt"  # on Windows this would let two servers share a port
    timeout = _POLL_S
    request_queue_size = 64  # a browser opens many connections at once, and each one dropped costs a second

    def handle_error(self, request: Any, client_address: Any) -> None:
        if not isinstance(sys.exception(), ConnectionError):  # a tab closed while loading is no fault
            super().handle_error(request, client_address)


class _Handler(SimpleHTTPRequestHandler):
    # Browsers refuse these under any other type, and the system's own table is often wrong about them.
    extensions_map = {".js": "text/javascript", ".mjs": "text/javascript", ".wasm": "application/wasm"}  # noqa: RUF012

    def do_GET(self) -> None:
        if self.path != "/agents":
            return super().do_GET()
        # No other site's page may read the tokens, even one whose name has been pointed at this computer.
        port = self.connection.getsockname()[1]
        if self.headers["Host"] != f"{LOOPBACK}:{port}" or relay_registry.is_another_users(
            self.client_address[1], port
        ):
            return self.send_error(HTTPStatus.FORBIDDEN)
        body = json.dumps({"relays": relay_registry.relays(port), "command": _mcp_command(port)}).encode()
        self.send_response(HTTPStatus.OK)
        self.send_header("Content-Type", "application/json")
        self.send_header("Content-Length", str(len(body)))
        self.end_headers()
        self.wfile.write(body)
        return None

    def end_headers(self) -> None:
        self.send_header("Cache-Control", "no-cache")  # so that a reload shows the latest build
        super().end_headers()

    def log_message(self, format: str, *args: Any) -> None:
        """Log no requests: a line for each file would scroll the address away."""
