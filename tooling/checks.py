"""Run every linter, type checker and test."""

from pathlib import Path

from tooling.environment import VENV, venv_program
from tooling.project import BuildError, run

_IN_PARALLEL = "-n", "auto", "--dist", "loadfile", "--no-loadscope-reorder"


def run_checks(python: Path, pytest_arguments: list[str]) -> None:
    """Carry on past a failure, so that one run shows everything there is to fix."""
    checks: dict[str, list[str | Path]] = {
        "ruff check": [python, "-m", "ruff", "check"],
        "ruff format": [python, "-m", "ruff", "format", "--check"],
        "mypy": [python, "-m", "mypy"],
        "lint-imports": [venv_program(VENV, "lint-imports"), "--no-logo"],
        "biome": ["npm", "run", "--silent", "lint"],
        "tsc": ["npm", "run", "--silent", "types"],
        # A file's tests stay on one worker, and files stay in order, because they share browsers and servers.
        "pytest": [python, "-m", "pytest", *_IN_PARALLEL, *pytest_arguments],
    }
    failed = []
    for name, command in checks.items():
        print(f"== {name}", flush=True)
        try:
            run(*command)
        except BuildError:
            failed.append(name)
    if failed:
        raise BuildError(f"failed: {', '.join(failed)}")
