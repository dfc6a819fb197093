"""Install the project's npm packages and its Python development environment."""

import os
import sys
from pathlib import Path

from tooling.cache import checkout_lock, refresh
from tooling.project import NODE_MODULES, ROOT, run

VENV = ROOT / ".venv"


def venv_program(venv: Path, name: str) -> Path:
    return venv / "Scripts" / f"{name}.exe" if os.name == "nt" else venv / "bin" / name


def ensure_node_modules() -> None:
    """Install the locked npm packages. The caller holds the checkout's lock."""
    inputs = [ROOT / "package.json", ROOT / "package-lock.json"]
    refresh(NODE_MODULES, inputs, lambda: run("npm", "ci", "--include=dev", "--no-audit", "--no-fund"))


def ensure_venv() -> Path:
    """Make .venv, with Sable installed in place and its development tools, and give its interpreter."""
    python = venv_program(VENV, "python")

    def install() -> None:
        run(sys.executable, "-m", "venv", VENV)
        run(python, "-m", "pip", "install", "--quiet", "--editable", ".[dev]")

    with checkout_lock():
        refresh(VENV, [ROOT / "pyproject.toml"], install)
    return python
