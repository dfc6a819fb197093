"""Time whole scenes and single edits in Chromium, and print them beside the original Sable's figures."""

import argparse
import shutil
import tempfile
from pathlib import Path
from statistics import median

from benchmarks import original
from benchmarks.scenes import Scene, made_up_scenes, read_scenes
from benchmarks.timing import RUNS, Timings, time_scene
from sable.hosts.serve import serving
from tooling.browser import launch_chromium
from tooling.project import DIST

_ROW = "| {:<14} | {:<26} | {:>8} | {:>11} | {:>6} |"


def main() -> None:
    parser = argparse.ArgumentParser(prog="python build.py bench", description=__doc__)
    parser.add_argument(
        "--scenes", type=Path, metavar="DIR", help='a folder of NAME.json, each {"strokes": [...]}'
    )
    folder = parser.parse_args().scenes
    try:
        scenes = read_scenes(folder) if folder else made_up_scenes()
    except (ValueError, KeyError, TypeError) as error:
        parser.error(f'each .json file in {folder} must hold {{"strokes": [...]}} ({error!r})')
    if not scenes:
        parser.error(f"{folder} holds no .json files")

    timings = _run(scenes)
    loop = median(each.calibration for each in timings)
    print(f"\nEngine ready: {median(each.ready for each in timings):,.0f} ms from navigation, cache empty.")
    print(f"Calibration loop: {loop:.1f} ms here, {original.CALIBRATION_MS} ms where the original was timed.")
    print(f"The original is {original.CREDIT}; its figures are scaled by that loop, scene by scene.")
    print(f"Medians of {RUNS}, but one run of paint. Tools are timed at 1x, with their reply images.")
    if not folder:
        print(
            "These scenes only have the same mix of marks as the original's, so the ratios are approximate."
        )


def _run(scenes: dict[str, Scene]) -> list[Timings]:
    timings = []
    with (
        tempfile.TemporaryDirectory() as scratch,
        serving(Path(scratch)) as url,
        launch_chromium() as browser,
    ):
        # Beside a copy of the site, so that nothing of the benchmark's is ever in the site itself.
        shutil.copytree(DIST, Path(scratch) / "site")
        for name in ("cold.py", "cold-worker.js"):
            shutil.copy(Path(__file__).with_name(name), scratch)
        print(f"Chromium {browser.version}\n")
        print(_ROW.format("Scene", "Work", "ms", "Original ms", "Ratio"))
        print(_ROW.format("---", "---", "---:", "---:", "---:"))
        for name, scene in scenes.items():
            timings.append(time_scene(browser, url + "site/", scene))
            _print_rows(name, timings[-1])
    return timings


def _print_rows(name: str, ours: Timings) -> None:
    theirs = original.FIGURES.get(name)
    rows = [
        ("render, 1000 x 700", ours.render_1x, theirs and theirs.render_1x),
        ("render, 2000 x 1400", ours.render_2x, theirs and theirs.render_2x),
        ("paint, in batches of 500", ours.paint, None),
        ("revise one mark", ours.revise, theirs and theirs.edit),
        ("undo that", ours.undo, theirs and theirs.edit),
        *((label, ms, None) for label, ms in ours.tools.items()),
    ]
    for work, ms, recorded in rows:
        scaled = recorded * ours.calibration / original.CALIBRATION_MS if recorded else 0
        compared = (f"{scaled:,.0f}", f"{scaled / ms:.1f}x") if scaled else ("", "")
        print(_ROW.format(name, work, f"{ms:,.0f}", *compared), flush=True)


if __name__ == "__main__":
    main()
