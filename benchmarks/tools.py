"""Time the agent's tools in the page, including any picture in the reply."""

import time
from collections.abc import Callable, Iterator
from statistics import median
from typing import Any

from benchmarks.bench import Bench
from benchmarks.table import Figure, Metric

RUNS = 5
_LOOK = 150
_PROBED = range(0, 8 * 99, 99)


def stroke(run: int) -> dict[str, Any]:
    return {"strokes": [{"path": f"M {150 + 37 * run % 500} {130 + 97 * run % 450} q 90 -60 200 0"}]}


_PAINT = Metric("paint one stroke", 100), "paint", stroke
_TOOLS: list[tuple[Metric, str, Callable[[int], dict[str, Any]]]] = [
    _PAINT,
    (Metric("undo it"), "undo", lambda _: {}),
    (Metric("preview one stroke"), "paint", lambda run: stroke(run + 20) | {"preview": True}),
    (Metric("look", _LOOK), "look_at_canvas", lambda _: {}),
    (Metric("look in high detail", _LOOK), "look_at_canvas", lambda _: {"detail": "high"}),
    (Metric("look at the notan", _LOOK), "look_at_canvas", lambda _: {"view": "notan"}),
    (Metric("look by author", _LOOK), "look_at_canvas", lambda _: {"view": "author"}),
    (Metric("squint", _LOOK), "squint", lambda _: {}),
    (
        Metric("inspect 250 x 180", _LOOK),
        "inspect_region",
        lambda run: {"x": 50 + 150 * run, "y": 100 + 90 * run, "width": 250, "height": 180},
    ),
    (Metric("probe 8 points", _LOOK), "probe", lambda run: {"points": [[x, 400 + run] for x in _PROBED]}),
    (Metric("assess", _LOOK), "assess_painting", lambda _: {}),
    (Metric("find a mixture"), "list_palette", lambda run: {"target": f"#7a3b6{run}"}),
    (Metric("read a page"), "read_painting", lambda _: {}),
    (Metric("make a link"), "share_painting", lambda _: {}),
]
"""Each metric, its tool, and a function from the number of the run to the tool's arguments."""


def figures(bench: Bench) -> Iterator[Figure]:
    for subject in bench.subjects:
        with bench.tab(subject) as tab:
            for metric, name, given in [_PAINT] if subject.variant else _TOOLS:
                times = []
                for run in range(RUNS):
                    times.append(tab.call(name, **given(run)))
                    tab.settle(50)
                label = f"Agent: {metric.label}{subject.variant}"
                yield Figure(metric._replace(label=label), subject.name, median(times))
            if not subject.variant:
                times = []
                for run in range(RUNS):
                    began = time.perf_counter()
                    tab.page.webmcp.call_tool("paint", input=stroke(run + 10))
                    times.append((time.perf_counter() - began) * 1000)
                    tab.settle(50)
                yield Figure(
                    Metric("WebMCP, from outside the browser: paint one stroke"), subject.name, median(times)
                )
