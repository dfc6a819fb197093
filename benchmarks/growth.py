"""Time rendering, saving and loading a painting with ten times the marks."""

from collections.abc import Iterator

from benchmarks.bench import Bench
from benchmarks.rendering import cold
from benchmarks.scenes import strokes_of
from benchmarks.subjects import Subject, session_of
from benchmarks.table import Figure, Metric


def figures(bench: Bench) -> Iterator[Figure]:
    subject = bench.largest
    tenfold = Subject(
        "", "", session_of([each for i in range(10) for each in strokes_of(subject.session.painting, i)])
    )
    with bench.tab() as tab:
        cold(tab, "render_ms", bench.subjects[-1].text, 1, runs=1)
        for verb, *given in (("render", 1), ("save",), ("load",)):
            large = cold(tab, f"{verb}_ms", tenfold.text, *given, runs=1)
            times = large / cold(tab, f"{verb}_ms", subject.text, *given)
            yield Figure(Metric(f"Ten times the marks: {verb}"), subject.name, large)
            yield Figure(Metric(f"Ten times the marks: {verb}", 12, "times as long"), subject.name, times)
