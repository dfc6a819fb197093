"""Tell web/offline.js which files make up this build."""

import base64
import hashlib
import json
from pathlib import Path


def write_build_list(site: Path) -> None:
    files = {
        path.relative_to(site).as_posix(): _integrity(path)
        for path in sorted(site.rglob("*"))
        if path.is_file()
    }
    name = hashlib.sha256(json.dumps(files).encode()).hexdigest()[:16]
    (site / "build.js").write_text(
        f"self.BUILD = {json.dumps({'name': name, 'files': files})};\n", encoding="utf-8"
    )


def _integrity(path: Path) -> str:
    return "sha256-" + base64.b64encode(hashlib.sha256(path.read_bytes()).digest()).decode()
