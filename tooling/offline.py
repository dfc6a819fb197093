"""Name a build, put that name in its files' addresses, and tell web/offline.js which files make it up."""

import base64
import hashlib
import json
import re
from pathlib import Path

_SOURCES = ".html", ".js", ".css"
# The service worker and its list must stay at one address from build to build.
_ADDRESS = re.compile(rb"""("(?!offline\.js|build\.js)[\w./-]+\.(?:js|css|svg|json))(?:\?v=\w*)?(?=["#])""")


def write_build_list(site: Path) -> None:
    _stamp(site, "")
    name = hashlib.sha256(json.dumps(_hashes(site)).encode()).hexdigest()[:16]
    _stamp(site, name)
    build = {"name": name, "files": _hashes(site)}
    (site / "build.js").write_text(f"self.BUILD = {json.dumps(build)};\n", encoding="utf-8")


def _stamp(site: Path, name: str) -> None:
    """Add ?v=name wherever one file names another, so that no cache can answer with another build's."""
    for path in site.rglob("*"):
        if path.suffix in _SOURCES:
            path.write_bytes(_ADDRESS.sub(rb"\1?v=" + name.encode(), path.read_bytes()))


def _hashes(site: Path) -> dict[str, str]:
    paths = (path for path in sorted(site.rglob("*")) if path.is_file())
    return {path.relative_to(site).as_posix(): _integrity(path) for path in paths}


def _integrity(path: Path) -> str:
    return "sha256-" + base64.b64encode(hashlib.sha256(path.read_bytes()).digest()).decode()
