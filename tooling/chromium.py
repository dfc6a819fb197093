"""Find or install the Chromium that the tests and benchmarks drive."""

import os
import platform
import shutil
import sys
from pathlib import Path

from tooling.project import BuildError, run


def find_chromium() -> str | None:
    """The browser that SABLE_CHROMIUM names, or `chromium` on PATH. None leaves the choice to Playwright."""
    setting = os.environ.get("SABLE_CHROMIUM")
    found = shutil.which(setting or "chromium")
    if setting and not found:
        raise BuildError(f"SABLE_CHROMIUM is {setting!r}, which is not a program; give the path of Chromium")
    return found


def ensure_chromium(python: Path) -> None:
    """Install a browser if there is none: Debian's where apt may be used, and Playwright's elsewhere."""
    if find_chromium():
        return
    try:
        if _is_root_on_debian():
            run("apt-get", "update", "-qq")
            run("apt-get", "install", "-qq", "--yes", "--no-install-recommends", "chromium")
        else:
            run(python, "-m", "playwright", "install", "--no-shell", "chromium")
    except BuildError as error:
        raise BuildError(f"{error}. Put `chromium` on PATH, or set SABLE_CHROMIUM to its path.") from error


def _is_root_on_debian() -> bool:
    # Having apt is not enough: Ubuntu's package is only a pointer to a snap.
    return (
        sys.platform == "linux" and os.geteuid() == 0 and platform.freedesktop_os_release()["ID"] == "debian"
    )
