"""Assemble the static site."""

import json
import re
import shutil
import tempfile
from pathlib import Path

from tooling.cache import checkout_lock
from tooling.environment import ensure_node_modules
from tooling.offline import write_build_list
from tooling.project import NODE_MODULES, ROOT, BuildError
from tooling.runtime import MANIFEST, write_runtime


def build_site(out: Path) -> None:
    """Write the site to `out`. An earlier site there is replaced only once the new one is whole."""
    out = out.resolve()
    with checkout_lock():
        if out.exists() and any(out.iterdir()) and not (out / MANIFEST).exists():
            raise BuildError(f"{out} holds files that are not a built site; choose a new or empty folder")
        ensure_node_modules()
        out.parent.mkdir(parents=True, exist_ok=True)
        # Beside `out`, since a rename cannot cross file systems.
        with tempfile.TemporaryDirectory(prefix=".dist-", dir=out.parent) as scratch:
            site = Path(scratch) / "new"
            _write_site(site)
            if out.exists():
                out.rename(Path(scratch) / "old")
            site.rename(out)
    print(f"Built {out}", flush=True)


def _write_site(site: Path) -> None:
    shutil.copytree(ROOT / "web", site, ignore=shutil.ignore_patterns("*.d.ts"))
    licenses = shutil.copytree(ROOT / "tooling/notices", site / "licenses")
    shutil.copy(ROOT / "LICENSE", licenses / "sable.txt")
    shutil.copy(NODE_MODULES / "lit-html/LICENSE", licenses / "lit-html.txt")
    # lit-html keeps the place it has in node_modules, so that rootDirs in tsconfig.json finds its types.
    not_for_browsers = shutil.ignore_patterns("development", "node", "*.json", "*.map", "*.md", "*.ts")
    shutil.copytree(NODE_MODULES / "lit-html", site / "lit-html", ignore=not_for_browsers)
    shutil.copy(NODE_MODULES / "idb-keyval/LICENCE", licenses / "idb-keyval.txt")
    (site / "idb-keyval/dist").mkdir(parents=True)
    shutil.copy(NODE_MODULES / "idb-keyval/dist/index.js", site / "idb-keyval/dist")
    _write_examples(site / "examples")
    _preload_modules(site)
    write_runtime(site)
    write_build_list(site)


def _preload_modules(site: Path) -> None:
    """List the page's modules in index.html, or a browser would fetch them one level of imports at a time."""
    modules = [site / "page.js"]
    for module in modules:
        names = re.findall(r'from ?"(\.[^"]+)";', module.read_text(encoding="utf-8"))
        modules += [path for name in names if (path := (module.parent / name).resolve()) not in modules]
    links = "".join(
        f'  <link rel="modulepreload" href="{m.relative_to(site).as_posix()}">\n  ' for m in modules
    )
    page = site / "index.html"
    page.write_text(page.read_text(encoding="utf-8").replace("</head>", links + "</head>"), encoding="utf-8")


def _write_examples(folder: Path) -> None:
    shutil.copytree(ROOT / "examples/thumbnails", folder)
    index = []
    for path in sorted((ROOT / "examples").glob("*.sable")):
        shutil.copy(path, folder)
        title = json.loads(path.read_bytes())["sheet"]["title"].removesuffix(" (model-painted)")
        index.append({"name": path.stem, "title": title})
    (folder / "index.json").write_text(json.dumps(index), encoding="utf-8")
