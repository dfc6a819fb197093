"""Find or install the Firefox ESR that the smoke test drives."""

from tooling.programs import find_program, install_debian_package, is_root_on_debian
from tooling.project import BuildError

HOW_TO_PROVIDE = "Put `firefox-esr` on PATH, or set SABLE_FIREFOX to the path of a Firefox."


def find_firefox() -> str | None:
    """The browser that SABLE_FIREFOX names, or `firefox-esr` on PATH."""
    return find_program("SABLE_FIREFOX", "firefox-esr")


def ensure_firefox() -> None:
    """Install Debian's browser if there is none and apt may be used. Elsewhere the test skips without one."""
    if find_firefox() or not is_root_on_debian():
        return
    try:
        install_debian_package("firefox-esr")
    except BuildError as error:
        raise BuildError(f"{error}. {HOW_TO_PROVIDE}") from error
