"""Time opening the page on loopback: blank, from a link, and on a painting that the browser has kept."""

import gzip
from collections.abc import Iterator
from statistics import median
from urllib.parse import urldefrag

from benchmarks.bench import RUNS, Bench
from benchmarks.table import Figure, Metric
from sable.storage import links

_CONTROLS = "performance.getEntriesByName('first-contentful-paint')[0].startTime"
_LISTENING = "spy.asked[0].at"


def figures(bench: Bench) -> Iterator[Figure]:
    for subject in bench.as_given:
        name, blank = subject.name, []
        for _ in range(RUNS):
            with bench.tab() as tab:
                blank.append(tab.page.evaluate(f"[{_CONTROLS}, {_LISTENING}, spy.first.frame]"))
        controls, listening, ready = map(median, zip(*blank, strict=True))
        yield Figure(Metric("Open the page: paper and controls", 300), name, controls)
        yield Figure(Metric("Open the page: strokes accepted", 300), name, listening)
        yield Figure(Metric("Open the page: engine ready", 2500), name, ready)
        with bench.tab(link="#" + urldefrag(links.to_link(subject.session.painting)).fragment) as tab:
            page = tab.page
            page.wait_for_function("spy.first.whole")
            first = page.evaluate("spy.first")
            shown = first.get("glimpse", first["frame"])
            yield Figure(Metric("Open a link: first paint, after that", 500), name, shown - ready)
            yield Figure(Metric("Open a link: all of it"), name, first["whole"] - ready)
            tab.settle(3000)
            page.reload()
            page.wait_for_function("!document.getElementById('likeness').hidden")
            yield Figure(Metric("Reload: the painting shown", 300), name, page.evaluate("performance.now()"))
            page.wait_for_function("spy.first.whole")
            yield Figure(Metric("Reload: all of it drawn again"), name, page.evaluate("spy.first.whole"))
    files = [file for file in (bench.scratch / "site").rglob("*") if file.is_file()]
    size = sum(len(gzip.compress(file.read_bytes())) for file in files)
    yield Figure(Metric("The whole site, gzipped", 10, "MB"), bench.as_given[0].name, size / 1e6)
