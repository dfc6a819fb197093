"""How a page finds each `sable mcp` on this computer, whichever process is serving the page.

A relay keeps its port and token in a file that only its user can read. The folder depends on nothing but the
home folder, because MCP clients pass on little else of the environment. Only the standard library is used.
"""

import os
import threading
import time
import uuid
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from pathlib import Path

_HEARTBEAT_S, _ABANDONED_S = 2, 10
_CONNECTIONS = Path("/proc/net/tcp")


def _folder(site_port: int) -> Path:
    return Path.home() / ".cache" / "sable" / "relays" / str(site_port)


@contextmanager
def listed(site_port: int, address: str) -> Iterator[None]:
    """List a relay for the studio on a port. The entry is kept fresh, so that of a killed one lapses."""
    entry, stop = _folder(site_port) / uuid.uuid4().hex, threading.Event()

    def write() -> None:
        entry.parent.mkdir(0o700, parents=True, exist_ok=True)
        entry.write_text(address, encoding="ascii")

    def keep_fresh() -> None:
        while not stop.wait(_HEARTBEAT_S):
            with suppress(OSError):
                write()

    write()
    (thread := threading.Thread(target=keep_fresh, daemon=True)).start()
    try:
        yield
    finally:
        stop.set()
        thread.join()
        with suppress(OSError):  # The folder stays if another relay is in it.
            entry.unlink()
            entry.parent.rmdir()


def relays(site_port: int) -> list[str]:
    found = []
    for entry in _folder(site_port).glob("*"):
        with suppress(OSError):
            if time.time() - entry.stat().st_mtime > _ABANDONED_S:
                entry.unlink()
            elif address := entry.read_text(encoding="ascii"):
                found.append(address)
    return found


def is_another_users(client_port: int, site_port: int) -> bool:
    """Whether a loopback connection is known to come from another account. Only Linux tells."""
    if not _CONNECTIONS.exists():
        return False
    ends = f":{client_port:04X}", f":{site_port:04X}"
    rows = map(str.split, _CONNECTIONS.read_text(encoding="ascii").splitlines()[1:])
    # Root could read the entries anyway, and is who forwards a Windows browser's connections under WSL.
    return any((row[1][-5:], row[2][-5:]) == ends and int(row[7]) not in (0, os.getuid()) for row in rows)
