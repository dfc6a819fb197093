"""Find a program on this machine, or install its Debian package."""

import os
import platform
import shutil
import sys
from functools import cache

from tooling.project import BuildError, run


def find_program(variable: str, name: str) -> str | None:
    """The program that an environment variable names, or else `name` on PATH."""
    setting = os.environ.get(variable)
    found = shutil.which(setting or name)
    if setting and not found:
        raise BuildError(f"{variable} is {setting!r}, which is not a program; give the path of {name}")
    return found


def is_root_on_debian() -> bool:
    # Having apt is not enough: Ubuntu's browser packages are only pointers to snaps.
    return (
        sys.platform == "linux" and os.geteuid() == 0 and platform.freedesktop_os_release()["ID"] == "debian"
    )


@cache
def _update_package_lists() -> None:
    run("apt-get", "update", "-qq")


def install_debian_package(name: str) -> None:
    _update_package_lists()
    run("apt-get", "install", "-qq", "--yes", "--no-install-recommends", name)
