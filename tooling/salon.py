"""Run a salon as its operator would, for a test or a benchmark."""

import re
import subprocess
import sys
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path

COMMAND = sys.executable, "-m", "sable", "salon"


@contextmanager
def running_salon(*options: str, folder: Path | None = None) -> Iterator[tuple[str, subprocess.Popen[str]]]:
    """Its URL, with no slash at the end, and its process."""
    with subprocess.Popen(
        [*COMMAND, "--port", "0", *options], stdout=subprocess.PIPE, text=True, cwd=folder
    ) as process:
        try:
            assert process.stdout
            if not (found := re.search(r"at (\S+)/ ", process.stdout.readline())):
                raise RuntimeError("The salon did not start.")
            yield found[1], process
        finally:
            process.kill()
