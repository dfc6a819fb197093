"""Build the site's runtime/ folder: Pyodide, the wheels and Sable itself, as web/runtime.js loads them."""

import gzip
import hashlib
import json
import shutil
import sys
import tempfile
from pathlib import Path

from tooling.cache import refresh
from tooling.project import CACHE, NODE_MODULES, ROOT, run

TOOLING = ROOT / "tooling"
PYODIDE = NODE_MODULES / "pyodide"
WASM_WHEELS = ["--only-binary=:all:", "--platform=pyemscripten_2026_0_wasm32", "--python-version=3.14"]
MANIFEST = Path("runtime/manifest.json")

# Everything that does not depend on Sable's own code, which takes most of the time to build.
BASE = CACHE / "base"
BASE_INPUTS = [
    PYODIDE / "package.json",
    TOOLING / "archives.py",
    TOOLING / "pyodide.js",
    TOOLING / "runtime.py",
    TOOLING / "wheels.txt",
]


def write_runtime(site: Path) -> None:
    """Add runtime/ and the licences of its wheels to `site`."""
    refresh(BASE, BASE_INPUTS, _build_base)
    shutil.copytree(BASE / "licenses", site / "licenses", dirs_exist_ok=True)
    runtime = shutil.copytree(BASE / "parts", site / MANIFEST.parent)
    with tempfile.TemporaryDirectory() as scratch:
        # Pyodide starts in a third of the time on the compiled standard library.
        _run_in_pyodide("archive_sable", BASE / "stdlib.zip", ROOT / "sable", Path(scratch))
        _pack(Path(scratch) / "sable.zip", "sable", runtime)

    parts = {
        file.name.partition(".")[0]: {"file": file.name, "bytes": file.stat().st_size}
        for file in sorted(runtime.iterdir())
    }
    # Pyodide will not start without a lock file. One with no packages gives it nothing to ask a CDN for.
    lock = {"info": json.loads((PYODIDE / "pyodide-lock.json").read_bytes())["info"], "packages": {}}
    (site / MANIFEST).write_text(json.dumps({"parts": parts, "lock": lock}, indent=2))


def _build_base() -> None:
    print("Building the Python runtime; later builds reuse it.", flush=True)
    shutil.rmtree(BASE, ignore_errors=True)
    parts = BASE / "parts"
    parts.mkdir(parents=True)
    with tempfile.TemporaryDirectory() as wheels:
        download = ["download", "--quiet", "--no-deps", *WASM_WHEELS, "--dest", wheels]
        run(sys.executable, "-m", "pip", *download, "--requirement", TOOLING / "wheels.txt")
        _run_in_pyodide("archive_base", PYODIDE / "python_stdlib.zip", Path(wheels), BASE)
    _pack(PYODIDE / "pyodide.mjs", "loader", parts)
    _pack(PYODIDE / "pyodide.asm.mjs", "glue", parts)
    _pack(PYODIDE / "pyodide.asm.wasm", "interpreter", parts)
    _pack(BASE / "stdlib.zip", "stdlib", parts)
    _pack(BASE / "packages.zip", "packages", parts)


def _run_in_pyodide(function: str, stdlib: Path, source: Path, out: Path) -> None:
    run("node", TOOLING / "pyodide.js", function, stdlib, source, out)


def _pack(file: Path, part: str, folder: Path) -> None:
    """Gzip `file` into `folder`, so that it is small on any host and carries a checksum.

    The hash in the name stops a browser's cache from mixing two builds. The name does not end in .gz,
    because some hosts then add a Content-Encoding header and the browser unpacks the file too early.
    """
    content = file.read_bytes()
    name = f"{part}.{hashlib.sha256(content).hexdigest()[:12]}.bin"
    (folder / name).write_bytes(gzip.compress(content, mtime=0))
