"""Where things are in the checkout, and how to run a program there."""

import shutil
import subprocess
from pathlib import Path

ROOT = Path(__file__).resolve().parent.parent
CACHE = ROOT / ".cache"
DIST = ROOT / "dist"
NODE_MODULES = ROOT / "node_modules"


class BuildError(Exception):
    """A step failed, and the message says which."""


def run(program: str | Path, *arguments: str | Path) -> None:
    """Run a program in the checkout with its output showing."""
    found = shutil.which(program)
    if found is None:
        raise BuildError(f"{program} was not found. Building Sable needs Python 3.11+ and Node 20+ with npm.")
    status = subprocess.run([found, *arguments], cwd=ROOT, check=False).returncode
    if status:
        command = " ".join([Path(program).name, *map(str, arguments)])
        raise BuildError(f"`{command}` failed with status {status}")
