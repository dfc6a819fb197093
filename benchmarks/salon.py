"""Time twenty painters on one salon process over loopback, and the ray tracing of a stand."""

import re
import time
from collections.abc import Iterator
from concurrent.futures import ThreadPoolExecutor
from contextlib import ExitStack
from pathlib import Path
from statistics import median, quantiles

import httpx

from benchmarks.bench import Bench
from benchmarks.scenes import Scene, strokes_of
from benchmarks.table import Figure, Metric
from sable.hosts.server.salon.limits import MARKS
from tooling.postgres import find_postgres, running_postgres
from tooling.salon import running_salon

_PAINTERS, _MARKS, _SECONDS = 20, 1000, 42
_SEEDS = range(101, 106)


def figures(bench: Bench) -> Iterator[Figure]:
    name, scene = bench.largest.name, strokes_of(bench.largest.session.painting, 0)
    with ExitStack() as stack:
        addresses = {"SQLite": str(bench.scratch / "salon.sqlite")}
        if pg_ctl := find_postgres():
            addresses["PostgreSQL"] = stack.enter_context(running_postgres(pg_ctl)) + "postgres"
        for database, address in addresses.items():
            with (
                running_salon("--database", address) as (url, process),
                ThreadPoolExecutor(_PAINTERS) as threads,
            ):
                painters = [_Painter(url, i, scene) for i in range(_PAINTERS)]
                began = time.perf_counter() + 0.5
                for run in [
                    threads.submit(each.run, began + 6 * i / _PAINTERS) for i, each in enumerate(painters)
                ]:
                    run.result()
                for kind in ("paint", "look"):
                    times = [ms for each in painters for ms in each.times[kind]]
                    metric = Metric(f"Salon on {database}: {kind}, 19 times in 20", 500, "ms, not scaled")
                    yield Figure(metric, name, quantiles(times, n=20)[-1])
                peak = re.findall(r"VmHWM:\s+(\d+)", Path(f"/proc/{process.pid}/status").read_text())[0]
                yield Figure(
                    Metric(f"Salon on {database}: peak memory", None, "MB"), name, int(peak) * 1024 / 1e6
                )
                if database == "SQLite":
                    stands = [
                        painters[seed % _PAINTERS].ms("set_reference", stand={"seed": seed})
                        for seed in _SEEDS
                    ]
                    yield Figure(
                        Metric("Salon: the slowest of five stands", 6000, "ms, not scaled"), name, max(stands)
                    )
    with bench.tab() as tab:
        tab.settle()
        firsts = [tab.call("set_reference", stand={"seed": seed}) for seed in _SEEDS]
        yield Figure(Metric("Page: the first view of a stand", 2000), name, median(firsts))


class _Painter:
    def __init__(self, url: str, index: int, scene: Scene) -> None:
        self._client = httpx.Client(base_url=url + "/api", timeout=120, trust_env=False)
        key = self._client.post("/register", json={"name": f"Wren {chr(65 + index)}"}).json()["key"]
        self._client.headers["Authorization"] = f"Bearer {key}"
        self._canvas = self._client.post("/canvases").json()["id"]
        # Each painter's marks span the scene and have their own seeds, so that no cache serves two painters.
        picked = [scene[i * len(scene) // _MARKS] for i in range(_MARKS)] + scene[
            index :: max(1, len(scene) // 300)
        ] * 20
        self._strokes = (each | {"seed": index * MARKS + i} for i, each in enumerate(picked))
        self.times: dict[str, list[float]] = {"paint": [], "look": []}
        for _ in range(2):
            self._paint(_MARKS // 2)
        self.ms("look_at_canvas")

    def run(self, start: float) -> None:
        """Paint and look on a schedule. A request is timed from when it was due, so falling behind counts."""
        for second in range(_SECONDS):
            if kind := "paint" if second % 2 == 0 else "look" if second % 6 == 5 else None:
                time.sleep(max(0, start + second - time.perf_counter()))
                _ = self._paint(10) if kind == "paint" else self.ms("look_at_canvas")
                self.times[kind].append((time.perf_counter() - start - second) * 1000)

    def _paint(self, count: int) -> float:
        return self.ms("paint", strokes=[next(self._strokes) for _ in range(count)], picture=False)

    def ms(self, tool: str, **arguments: object) -> float:
        began = time.perf_counter()
        self._client.post(f"/canvases/{self._canvas}/tools/{tool}", json=arguments).raise_for_status()
        return (time.perf_counter() - began) * 1000
