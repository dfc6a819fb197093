"""The same scenes in oil."""

from collections.abc import Iterator
from statistics import median

from benchmarks import hand
from benchmarks.bench import Bench
from benchmarks.editing import edits
from benchmarks.rendering import cold
from benchmarks.scenes import strokes_of
from benchmarks.subjects import Subject, easel_of
from benchmarks.table import Figure, Work
from benchmarks.tools import RUNS, stroke

_GOALS_UP_TO = 900
"""Marks. Larger scenes are left out."""


def figures(bench: Bench) -> Iterator[Figure]:
    for given in bench.as_given:
        if given.size > _GOALS_UP_TO or not given.is_a_scene:
            continue
        name = given.name
        subject = Subject(name, "", easel_of(strokes_of(given.session.painting, 0), "oil"))
        with bench.tab() as tab:
            cold(tab, "render_ms", Subject("", "", easel_of(stroke(0)["strokes"], "oil")).text, 1, runs=1)
            yield Figure(Work("Oil: render at 1x", 5000), name, cold(tab, "render_ms", subject.text, 1))
        strokes = [key for key, mark in subject.session.painting.marks.items() if not mark.fill]
        with bench.tab(subject) as tab:
            # Those with the most paint over them, from the first third.
            times = [
                edits(tab, [key])["Revise"]
                for key in strokes[: len(strokes) // 3 + 1 : len(strokes) // 24 + 1]
            ]
            yield Figure(Work("Oil: revise an early stroke", 500), name, median(times))
            yield Figure(Work("Oil: the slowest of those", 500), name, max(times))
            yield Figure(
                Work("Oil: the agent paints one stroke"),
                name,
                median(tab.call("paint", **stroke(i)) for i in range(RUNS)),
            )
        for density in (1, 2):
            with bench.tab(subject, density) as tab:
                tab.page.evaluate("spy.countFrames()")
                yield from list(
                    hand.drawn(tab, f"Oil strokes at {density}x", name, [hand.stroke(i) for i in range(4)])
                )[:2]
