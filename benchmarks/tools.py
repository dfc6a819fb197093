"""The agent's tools in the page, each with any picture in its reply."""

import time
from collections.abc import Callable, Iterator
from statistics import median
from typing import Any

from benchmarks.bench import Bench
from benchmarks.table import Figure, Work

RUNS = 5
_LOOK = 150


def stroke(run: int) -> dict[str, Any]:
    return {"strokes": [{"path": f"M {150 + 37 * run % 500} {130 + 97 * run % 450} q 90 -60 200 0"}]}


_PAINT = Work("paint one stroke", 100), "paint", stroke
_TOOLS: list[tuple[Work, str, Callable[[int], dict[str, Any]]]] = [
    _PAINT,
    (Work("undo it"), "undo", lambda _: {}),
    (Work("preview one stroke"), "paint", lambda run: stroke(run + 20) | {"preview": True}),
    (Work("look", _LOOK), "look_at_canvas", lambda _: {}),
    (Work("look in high detail", _LOOK), "look_at_canvas", lambda _: {"detail": "high"}),
    (Work("look at the notan", _LOOK), "look_at_canvas", lambda _: {"view": "notan"}),
    (Work("look by author", _LOOK), "look_at_canvas", lambda _: {"view": "author"}),
    (Work("squint", _LOOK), "squint", lambda _: {}),
    (
        Work("inspect 250 x 180", _LOOK),
        "inspect_region",
        lambda run: {"x": 50 + 150 * run, "y": 100 + 90 * run, "width": 250, "height": 180},
    ),
    (Work("probe 8 points", _LOOK), "probe", lambda run: {"points": [[99 * i, 400 + run] for i in range(8)]}),
    (Work("assess", _LOOK), "assess_painting", lambda _: {}),
    (Work("find a mixture"), "list_palette", lambda run: {"target": f"#7a3b6{run}"}),
    (Work("read a page"), "read_painting", lambda _: {}),
    (Work("make a link"), "share_painting", lambda _: {}),
]
"""With each one's arguments in each run."""


def figures(bench: Bench) -> Iterator[Figure]:
    for subject in bench.subjects:
        with bench.tab(subject) as tab:
            for work, name, given in [_PAINT] if subject.way else _TOOLS:
                times = []
                for run in range(RUNS):
                    times.append(tab.call(name, **given(run)))
                    tab.rest(50)
                yield Figure(
                    work._replace(label=f"Agent: {work.label}{subject.way}"), subject.name, median(times)
                )
            if not subject.way:
                times = []
                for run in range(RUNS):
                    began = time.perf_counter()
                    tab.page.webmcp.call_tool("paint", input=stroke(run + 10))
                    times.append((time.perf_counter() - began) * 1000)
                    tab.rest(50)
                yield Figure(
                    Work("WebMCP, from outside the browser: paint one stroke"), subject.name, median(times)
                )
