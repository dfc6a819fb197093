"""Run a salon as its operator would, for a test or a benchmark."""

import re
import subprocess
import sys
from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from pathlib import Path

COMMAND = sys.executable, "-m", "sable", "salon"


@contextmanager
def running_salon(
    *options: str, folder: Path | None = None, command: Sequence[str] = COMMAND
) -> Iterator[tuple[str, subprocess.Popen[str]]]:
    """Start a salon, and give its URL, with no slash at the end, and its process."""
    words = [*command, "--port", "0", *options]
    with subprocess.Popen(words, stdout=subprocess.PIPE, text=True, cwd=folder) as process:
        try:
            assert process.stdout
            if not (found := re.search(r"at (\S+)/ ", process.stdout.readline())):
                raise RuntimeError("The salon did not start.")
            yield found[1], process
        finally:
            process.kill()
