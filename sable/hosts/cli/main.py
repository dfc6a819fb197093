"""The `sable` process: its standard streams, and ending with a sentence rather than a traceback."""

import gc
import os
import sys
from pathlib import Path

from sable.document.refusal import Refusal

_INTERRUPTED = 130


def main() -> None:
    try:
        _prepare_streams()
        _run()
    except KeyboardInterrupt:
        sys.exit(_INTERRUPTED)


def _prepare_streams() -> None:
    """Make a closed stream an empty one, and escape the letters that the output's encoding lacks."""
    sys.stdin = sys.stdin or Path(os.devnull).open()  # noqa: SIM115
    sys.stdout = sys.stdout or Path(os.devnull).open("w")  # noqa: SIM115
    # Line by line, so that a failure to print is met in the command and not as Python exits.
    sys.stdout.reconfigure(errors="backslashreplace", line_buffering=True)  # type: ignore[union-attr]


def _run() -> None:
    # Importing takes most of a short command's time, so it is where Ctrl+C usually lands.
    from sable.hosts.cli.commands import app
    from sable.storage.disk import explained

    gc.freeze()  # Or opening a painting has the collector look through all that was imported, many times.
    try:
        app()  # This exits, unless it raises.
    except* (Refusal, OSError) as group:  # The MCP server's tasks fail in groups.
        failure = explained(_first(group))
    os.dup2(os.open(os.devnull, os.O_WRONLY), sys.stdout.fileno())  # Drop what could not be printed.
    sys.exit(f"sable: {failure}")


def _first(error: Exception) -> Exception:
    return _first(error.exceptions[0]) if isinstance(error, ExceptionGroup) else error
