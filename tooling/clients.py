"""Install the real MCP clients, and run their tests where no network but loopback can be reached."""

from pathlib import Path

from tooling.project import ROOT, run

FOLDER = ROOT / ".cache" / "clients"
_PACKAGES = "@anthropic-ai/claude-code@2.1.358", "@openai/codex@0.177.4", "@google/gemini-cli@0.72.0"


def check_clients(python: Path, pytest_arguments: list[str]) -> None:
    run("npm", "install", "--no-audit", "--no-fund", "--prefix", FOLDER, *_PACKAGES)
    cut_off = "--map-root-user", "--net", "sh", "-c", 'ip link set lo up && exec "$@"', "sh"
    run("unshare", *cut_off, python, "-m", "pytest", "tests/clients/real_clients.py", *pytest_arguments)
