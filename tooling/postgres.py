"""Find, install and run the PostgreSQL that the salon's tests and benchmark use."""

import os
import shutil
import socket
import subprocess
import tempfile
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path

from tooling.programs import find_program, install_debian_package, is_root_on_debian

HOW_TO_PROVIDE = "Put PostgreSQL's `pg_ctl` on PATH, or set SABLE_PG_CTL to its path."


def find_postgres() -> str | None:
    """The path of pg_ctl, which is also looked for where Debian keeps it, off PATH."""
    debian_path = max(Path("/usr/lib/postgresql").glob("*/bin/pg_ctl"), default=None)
    return find_program("SABLE_PG_CTL", "pg_ctl") or (str(debian_path) if debian_path else None)


def ensure_postgres() -> None:
    """Install Debian's PostgreSQL if there is none and apt may be used. Elsewhere its tests skip."""
    if not find_postgres() and is_root_on_debian():
        install_debian_package("postgresql")


@contextmanager
def running_postgres(pg_ctl: str) -> Iterator[str]:
    """Start a new server on loopback, and give its URL without a database's name."""
    user = "nobody" if os.geteuid() == 0 else None  # PostgreSQL refuses to run as root.
    with tempfile.TemporaryDirectory() as folder, socket.socket() as free:
        free.bind(("127.0.0.1", 0))
        port = free.getsockname()[1]
        free.close()
        if user:
            shutil.chown(folder, user)

        def control(*words: str) -> None:
            command = [pg_ctl, *words, "--silent", "--timeout=180", "--pgdata", f"{folder}/data"]
            subprocess.run(command, check=True, user=user, cwd=folder)

        control("initdb", "-o", "--auth=trust --username=sable --encoding=UTF8 --no-locale --no-sync")
        control("start", "--log", f"{folder}/log", "-o", f"-p {port} -h 127.0.0.1 -k {folder}")
        try:
            yield f"postgresql://sable@127.0.0.1:{port}/"
        finally:
            control("stop", "--mode=immediate")
