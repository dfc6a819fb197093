"""Time the costliest kinds of painting in the page, and the engine's longest silence while it draws them."""

from collections.abc import Callable, Iterator

from benchmarks.bench import Bench, Tab
from benchmarks.scenes import Scene
from benchmarks.subjects import Subject, session_of
from benchmarks.table import Figure, Metric

_SHEET = "M 0 0 H 1000 V 700 H 0 Z"
_LISTEN = """async () => {
  const waits = (window.waits = []);
  while (waits === window.waits) {
    const began = performance.now();
    await sable.tools();
    waits.push([began, performance.now() - began]);
    await new Promise((resolve) => setTimeout(resolve, 25));
  }
}"""
_LONGEST_WAITS = """() => {
  const [{ at, shown }, waits] = [spy.latest("open"), window.waits];
  window.waits = null;
  const longest = (drawing) => waits.filter(([began]) => began > at + shown === drawing).map(([, ms]) => ms);
  return [Math.max(0, ...longest(false)), Math.max(0, ...longest(true))];
}"""


def _fills(count: int, path: str = _SHEET, **fields: object) -> Scene:
    each = {"path": path, "fill": True, "opacity": 0.1, "wait": 200} | fields
    return [each | {"pigment": ("ultramarine", "burnt-sienna")[i % 2]} for i in range(count)]


def _across(count: int, **fields: object) -> Scene:
    return [{"path": f"M 20 {40 + i * 37 % 620} h 960", "width": 60} | fields for i in range(count)]


def _chain(count: int, path: str) -> Scene:
    return _fills(1, path) + _fills(count - 1, path, within=["-1"])


_KINDS: dict[str, tuple[str, int, Callable[[int], Scene]]] = {
    "washes": ("watercolour", 50, _fills),
    "washes under blends": ("watercolour", 25, lambda n: _fills(n) + _fills(n, blend=True, wait=0)),
    "washes under lifts": ("watercolour", 50, lambda n: _fills(n) + _across(n, lift=True, opacity=0.2)),
    "masks under washes": ("watercolour", 50, lambda n: _across(10 * n, mask=True, width=1) + _fills(n)),
    "spatter": ("watercolour", 20, lambda n: _fills(n, spatter={"density": 400})),
    "a chain of within": ("watercolour", 10_000, lambda n: _chain(n, "M 400 300 h 30 v 30 h -30 Z")),
    "dabs": ("watercolour", 4_000, lambda n: [{"path": "M500 350h0" * n, "width": 1000}]),
    "oil fills": ("oil", 20, _fills),
    "oil within": ("oil", 200, lambda n: _chain(n, "M 400 300 h 200 v 150 h -200 Z")),
    "oil dabs": ("oil", 30, lambda n: [{"path": "M500 350h0" * n, "width": 1000}]),
    "an oil scribble": ("oil", 2_000, lambda n: [{"path": "M 480 350" + " l 20 1 l -20 -1" * n}]),
}
"""Each kind's medium, its larger count, and what makes it. It is also timed at a tenth of that count."""


def figures(bench: Bench) -> Iterator[Figure]:
    with bench.tab(density=2) as tab:
        _timed(tab, "oil", _fills(1))  # The textures of each medium are made once.
        _, wash_ms, *_ = _timed(tab, "watercolour", _fills(20, opacity=0.2))
    for name, (medium, count, make) in _KINDS.items():
        with bench.tab(density=2) as tab:
            _timed(tab, medium, _fills(1))
            _, small_ms, *_ = _timed(tab, medium, make(round(count / 10)))
            effort, large_ms, opening_ms, silence_ms = _timed(tab, medium, make(count))
        tenfold = large_ms / small_ms * 10 * round(count / 10) / count
        yield Figure(Metric("Draw it"), name, large_ms)
        yield Figure(Metric("Ten times the marks", 15, "times as long"), name, tenfold)
        yield Figure(Metric("Its effort", None, "washes, estimated"), name, effort)
        yield Figure(Metric("Its effort", None, "washes, timed"), name, 20 * large_ms / wash_ms)
        yield Figure(Metric("Longest silence as it is opened", 1000, "ms, not scaled"), name, opening_ms)
        yield Figure(Metric("Longest silence as it is drawn", 100, "ms, not scaled"), name, silence_ms)


def _timed(tab: Tab, medium: str, scene: Scene) -> tuple[float, float, float, float]:
    """A painting's effort, the time to draw it, and the longest waits before and after its first frame."""
    session = session_of(scene, medium)
    tab.page.evaluate(f"() => {{ ({_LISTEN})() }}")
    tab.choose_file(Subject("", "", session))
    whole_ms = tab.finished("open")
    opening_ms, silence_ms = tab.page.evaluate(_LONGEST_WAITS)
    tab.settle()
    return session.effort.of(session.painting), whole_ms, opening_ms, silence_ms
