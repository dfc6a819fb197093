"""Find or install the Chromium that the tests and benchmarks drive."""

from pathlib import Path

from tooling.programs import find_program, install_debian_package, is_root_on_debian
from tooling.project import BuildError, run


def find_chromium() -> str | None:
    """The browser that SABLE_CHROMIUM names, or `chromium` on PATH. None leaves the choice to Playwright."""
    return find_program("SABLE_CHROMIUM", "chromium")


def ensure_chromium(python: Path) -> None:
    """Install a browser if there is none: Debian's where apt may be used, and Playwright's elsewhere."""
    if find_chromium():
        return
    try:
        if is_root_on_debian():
            install_debian_package("chromium")
        else:
            run(python, "-m", "playwright", "install", "--no-shell", "chromium")
    except BuildError as error:
        raise BuildError(f"{error}. Put `chromium` on PATH, or set SABLE_CHROMIUM to its path.") from error
