"""Time rendering whole paintings with nothing cached."""

from collections.abc import Iterator
from statistics import median

from benchmarks import original
from benchmarks.bench import RUNS, Bench, Tab
from benchmarks.table import Figure, Metric

_IN_A_WORKER = """(job) => new Promise((resolve, reject) => {
  window.cold ??= new Worker("../cold-worker.js", { type: "module" });
  cold.onmessage = ({ data }) => (data.error ? reject(new Error(data.error)) : resolve(data.ms));
  cold.onerror = () => reject(new Error("The benchmark's worker failed."));
  cold.postMessage(job);
})"""


def cold(tab: Tab, function: str, *given: object, runs: int = RUNS) -> float:
    """Run a timing function from cold.py in a worker, and give its median."""
    return float(median(tab.page.evaluate(_IN_A_WORKER, [function, *given]) for _ in range(runs)))


def figures(bench: Bench) -> Iterator[Figure]:
    with bench.tab() as tab:
        for scale in (1, 2):
            cold(tab, "render_ms", bench.subjects[-1].text, scale, runs=1)  # This builds the textures.
            for subject in bench.subjects:
                theirs = original.RENDER_MS.get((subject.name, scale))
                ms = cold(tab, "render_ms", subject.text, scale)
                yield Figure(Metric(f"Render at {scale}x{subject.variant}"), subject.name, ms, theirs)
