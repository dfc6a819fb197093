"""Time drawing by hand on a 2x screen, with made-up pointer samples sent through Chromium's input."""

import math
import time
from collections.abc import Iterator
from statistics import median, quantiles

from benchmarks.bench import Bench, Tab
from benchmarks.scenes import made_up_scenes
from benchmarks.table import Figure, Metric
from sable.document.settings import MAX_BATCH

_SAMPLES_A_SECOND = 60


def figures(bench: Bench) -> Iterator[Figure]:
    batch = made_up_scenes()["portrait900"][:MAX_BATCH]
    for subject in bench.as_given:
        with bench.tab(subject, density=2) as tab:
            tab.page.evaluate("spy.countFrames()")
            yield from drawn(tab, "Strokes", subject.name, [stroke(i) for i in range(4)])
            tab.page.evaluate("strokes => { sable.call('paint', { strokes }) }", batch)
            yield from drawn(tab, "Strokes as 500 marks land", subject.name, [stroke(i) for i in (4, 5)])
            tab.call("wait", until="dry")
            tab.settle()
            yield from drawn(tab, "A 10 s scribble", subject.name, [_scribble()])


def stroke(i: int) -> list[complex]:
    """The samples of a stroke that covers 500 units in 0.8 s, and is slow at both ends."""
    shares = [(1 - math.cos(math.pi * k / 48)) / 2 for k in range(49)]
    return [complex(120 + 60 * i + 500 * t, 120 + 90 * i + 50 * math.sin(5 * t + i)) for t in shares]


def _scribble() -> list[complex]:
    seconds = [k / _SAMPLES_A_SECOND for k in range(10 * _SAMPLES_A_SECOND)]
    return [complex(500 + 430 * math.sin(2.3 * s), 60 + 58 * s + 40 * math.sin(7 * s)) for s in seconds]


def drawn(tab: Tab, label: str, painting: str, lines: list[list[complex]]) -> Iterator[Figure]:
    mouse = tab.page.mouse
    tab.page.evaluate("spy.forget()")
    for line in lines:
        first, *rest = tab.on_screen(line)
        mouse.move(*first)
        mouse.down()
        began = time.perf_counter()
        for i, place in enumerate(rest):
            time.sleep(max(0, began + i / _SAMPLES_A_SECOND - time.perf_counter()))
            mouse.move(*place)
        mouse.up()
    frames = tab.page.evaluate("spy.frames")
    tab.finished("draw")
    lags = tab.page.evaluate("spy.asked.filter((each) => each.action === 'draw').map((each) => each.shown)")
    longest = max(tab.page.evaluate("spy.longTasks"), default=0)
    missed = 1 - (len(frames) - 1) / ((frames[-1] - frames[0]) * 60 / 1000)
    yield Figure(Metric(f"{label}: pointer to paint", 50), painting, median(lags))
    yield Figure(Metric(f"{label}: the same, 9 times in 10"), painting, quantiles(lags, n=10)[-1])
    yield Figure(Metric(f"{label}: frames missed", 2, "% of 60 a second"), painting, max(100 * missed, 0))
    yield Figure(Metric(f"{label}: longest task", 50, "ms, or 0 if under 50"), painting, longest)
    tab.settle()
