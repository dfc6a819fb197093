"""Time Sable through each of its interfaces, and print one table."""

import argparse
import shutil
import sys
import tempfile
from pathlib import Path

from benchmarks import editing, growth, hand, kinds, memory, oil, opening, outside, rendering, salon, tools
from benchmarks.bench import Bench
from benchmarks.scenes import made_up_scenes, read_scenes
from benchmarks.subjects import subjects
from benchmarks.table import Figure, table
from sable.hosts.server.static import serving
from tooling.browser import launch_chromium
from tooling.project import DIST

_PARTS = {
    part.__name__.rpartition(".")[2]: part.figures
    for part in (rendering, editing, tools, hand, opening, memory, growth, kinds, outside, salon, oil)
}


def main() -> None:
    parser = argparse.ArgumentParser(prog="python build.py bench", description=__doc__)
    parser.add_argument(
        "--scenes", type=Path, metavar="DIR", help='a folder of NAME.json, each {"strokes": [...]}'
    )
    parser.add_argument("--only", nargs="+", choices=_PARTS, default=list(_PARTS), help="parts to run")
    options = parser.parse_args()
    try:
        scenes = read_scenes(options.scenes) if options.scenes else made_up_scenes()
    except (ValueError, KeyError, TypeError) as error:
        parser.error(f'each .json file in {options.scenes} must hold {{"strokes": [...]}} ({error!r})')
    if not scenes:
        parser.error(f"{options.scenes} holds no .json files")

    figures: list[Figure] = []
    with (
        tempfile.TemporaryDirectory() as scratch,
        serving(Path(scratch)) as url,
        launch_chromium("--enable-features=WebMCP") as browser,
    ):
        # Beside a copy of the site, so that nothing of the benchmark's is ever in the site itself.
        shutil.copytree(DIST, Path(scratch) / "site")
        for name in ("cold.py", "cold-worker.js"):
            shutil.copy(Path(__file__).with_name(name), scratch)
        bench = Bench(browser, url + "site/", Path(scratch), subjects(scenes))
        with bench.tab():  # The browser itself is still starting.
            pass
        for name in options.only:
            print(f"Timing {name}...", file=sys.stderr, flush=True)
            figures += _PARTS[name](bench)
        print(f"Chromium {browser.version}\n\n{table(figures, bench.loop_ms)}")
    if not options.scenes:
        print("These scenes only have the same mix of marks as the original's, so ratios are approximate.")


if __name__ == "__main__":
    main()
