"""Time rendering, editing and drawing on the scenes, painted in oil."""

from collections.abc import Iterator
from statistics import median

from benchmarks import hand
from benchmarks.bench import Bench
from benchmarks.editing import edits
from benchmarks.rendering import cold
from benchmarks.scenes import strokes_of
from benchmarks.subjects import Subject, session_of
from benchmarks.table import Figure, Metric
from benchmarks.tools import RUNS, stroke

_MOST_MARKS = 900
"""Oil has no goals for larger scenes, so they are left out."""


def figures(bench: Bench) -> Iterator[Figure]:
    for given in bench.as_given:
        if given.size > _MOST_MARKS or not given.is_a_scene:
            continue
        name = given.name
        subject = Subject(name, "", session_of(strokes_of(given.session.painting, 0), "oil"))
        with bench.tab() as tab:
            cold(tab, "render_ms", Subject("", "", session_of(stroke(0)["strokes"], "oil")).text, 1, runs=1)
            yield Figure(Metric("Oil: render at 1x", 5000), name, cold(tab, "render_ms", subject.text, 1))
        strokes = [key for key, mark in subject.session.painting.marks.items() if not mark.fill]
        with bench.tab(subject) as tab:
            # Strokes from the first third have the most paint over them.
            times = [
                edits(tab, [key])["Revise"]
                for key in strokes[: len(strokes) // 3 + 1 : len(strokes) // 24 + 1]
            ]
            yield Figure(Metric("Oil: revise an early stroke", 500), name, median(times))
            yield Figure(Metric("Oil: the slowest of those", 500), name, max(times))
            yield Figure(
                Metric("Oil: the agent paints one stroke"),
                name,
                median(tab.call("paint", **stroke(i)) for i in range(RUNS)),
            )
        for density in (1, 2):
            with bench.tab(subject, density) as tab:
                tab.page.evaluate("spy.countFrames()")
                yield from list(
                    hand.drawn(tab, f"Oil strokes at {density}x", name, [hand.stroke(i) for i in range(4)])
                )[:2]
