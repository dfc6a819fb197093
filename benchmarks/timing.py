"""Take the timings, in a page of the built site."""

from collections.abc import Callable
from statistics import median
from typing import Any, NamedTuple

from playwright.sync_api import Browser, Page

from benchmarks.original import CALIBRATION
from benchmarks.scenes import Scene
from sable.document.settings import MAX_BATCH

RUNS = 3
_WINDOW: Any = {"width": 1340, "height": 820}
"""The sheet comes to just under 1000 px across, so the page's own canvas is at 1x."""

_CALL = """async ([name, input, pictured]) => {
  const start = performance.now();
  const result = await sable.call(name, input);
  const ms = performance.now() - start;
  if (result.isError) throw new Error(result.content[0].text);
  if (pictured && result.content[1]?.type !== "image") throw new Error(`${name} answered with no picture`);
  return ms;
}"""

_RENDER = """(job) => new Promise((resolve, reject) => {
  window.cold ??= new Worker("../cold-worker.js", { type: "module" });
  cold.onmessage = ({ data }) => (data.error ? reject(new Error(data.error)) : resolve(data.ms));
  cold.onerror = () => reject(new Error("The benchmark's worker failed."));
  cold.postMessage(job);
})"""


_NO_PICTURE = "probe", "list_palette", "read_painting"
_TOOLS: list[tuple[str, str, Callable[[int], dict[str, Any]]]] = [
    (
        "paint one stroke",
        "paint",
        lambda run: {"strokes": [{"path": f"M 300 {200 + 90 * run} q 90 -60 200 0"}]},
    ),
    (
        "preview one stroke",
        "paint",
        lambda run: {"strokes": [{"path": f"M 9 {run} l 200 90"}], "preview": True},
    ),
    ("look", "look_at_canvas", lambda _: {}),
    ("look, notan", "look_at_canvas", lambda _: {"view": "notan"}),
    ("look, by author", "look_at_canvas", lambda _: {"view": "author"}),
    ("squint", "squint", lambda _: {}),
    (
        "inspect 250 x 180",
        "inspect_region",
        lambda run: {"x": 200 + 150 * run, "y": 250, "width": 250, "height": 180},
    ),
    ("probe 8 points", "probe", lambda run: {"points": [[100 * i + 50, 200 + run] for i in range(8)]}),
    ("assess", "assess_painting", lambda _: {}),
    ("find a mixture", "list_palette", lambda run: {"target": f"#7a3b6{run}"}),
    ("read a page", "read_painting", lambda _: {}),
]
"""A label, a tool, and its arguments in each run."""


class Timings(NamedTuple):
    """In milliseconds."""

    ready: float
    calibration: float
    render_1x: float
    render_2x: float
    paint: float
    revise: float
    undo: float
    tools: dict[str, float]


def time_scene(browser: Browser, url: str, scene: Scene) -> Timings:
    """In a new page with an empty cache."""
    with browser.new_page(viewport=_WINDOW) as page:
        page.goto(url)
        ready = page.evaluate("sable.ready.then(() => performance.now())")
        _call(page, "set_sheet", held=True)  # Or a slower machine would have less wet paint to mingle.
        loops = [page.evaluate(CALIBRATION) for _ in range(RUNS)]
        renders = [_render(page, scene, scale) for scale in (1, 2)]
        loops += [page.evaluate(CALIBRATION) for _ in range(RUNS)]
        batches = (scene[start : start + MAX_BATCH] for start in range(0, len(scene), MAX_BATCH))
        paint = sum(_call(page, "paint", strokes=batch) for batch in batches)
        # Marks from a quarter, a half and three quarters of the way through the painting.
        ids = [f"m{1 + len(scene) * (run + 1) // (RUNS + 1)}" for run in range(RUNS)]
        edits = [
            (_call(page, "revise_stroke", ids=[each], pigment="#7a3b69", water=0.61), _call(page, "undo"))
            for each in ids
        ]
        tools = {
            label: median(_call(page, name, **given(run)) for run in range(RUNS))
            for label, name, given in _TOOLS
        }
    revise, undo = map(median, zip(*edits, strict=True))
    return Timings(ready, median(loops), renders[0], renders[1], paint, revise, undo, tools)


def _render(page: Page, scene: Scene, scale: int) -> float:
    # The first run builds the paper's textures and is not counted. It need not be long to do that.
    page.evaluate(_RENDER, {"strokes": scene[:: 1 + len(scene) // 50], "scale": scale})
    return float(median(page.evaluate(_RENDER, {"strokes": scene, "scale": scale}) for _ in range(RUNS)))


def _call(page: Page, tool: str, **arguments: object) -> float:
    return float(page.evaluate(_CALL, [tool, arguments, tool not in _NO_PICTURE]))
