"""Time Sable without a browser: Python, the command line, and MCP over stdio."""

import asyncio
import json
import os
import subprocess
import sys
import time
from collections.abc import Callable, Iterator
from concurrent.futures import ThreadPoolExecutor
from functools import partial
from pathlib import Path
from statistics import median

from mcp import Client, StdioServerParameters

from benchmarks.bench import RUNS, Bench
from benchmarks.table import Figure, Metric
from benchmarks.tools import stroke
from sable import Studio

_SABLE = str(Path(sys.executable).with_name("sable"))


def figures(bench: Bench) -> Iterator[Figure]:
    environment = os.environ | {"SABLE_CACHE": str(bench.scratch / "cache")}

    def sable(*words: object) -> None:
        subprocess.run([_SABLE, *map(str, words)], check=True, capture_output=True, env=environment)

    for subject in bench.as_given:
        name, file = subject.name, bench.scratch / f"{subject.name}.sable"
        file.write_text(subject.text)
        (studio := Studio.open(file)).pixels()
        paints = [_ms(partial(studio.call, "paint", stroke(run))) for run in range(RUNS)]
        yield Figure(Metric("Python: paint one stroke", 100), name, median(paints))
        render = partial(sable, "render", file, "-o", file.with_suffix(".png"))
        yield Figure(Metric("sable render"), name, _ms(render))
        first, *later = [
            _ms(partial(sable, "call", file, "paint", json.dumps(stroke(run)))) for run in range(6)
        ]
        yield Figure(Metric("sable call: one stroke, on a file never seen"), name, first)
        yield Figure(Metric("sable call: one stroke", 1000), name, median(later))
        with ThreadPoolExecutor() as thread:  # Playwright has this thread's event loop.
            ms = thread.submit(asyncio.run, _over_mcp(file, environment)).result()
        yield Figure(Metric("sable mcp --headless: one stroke"), name, ms)


def _ms(work: Callable[[], object]) -> float:
    began = time.perf_counter()
    work()
    return (time.perf_counter() - began) * 1000


async def _over_mcp(file: Path, environment: dict[str, str]) -> float:
    server = StdioServerParameters(command=_SABLE, args=["mcp", "--headless", str(file)], env=environment)
    async with Client(server) as client:
        times = []
        for run in range(10, 16):
            began = time.perf_counter()
            assert not (await client.call_tool("paint", stroke(run))).is_error
            times.append((time.perf_counter() - began) * 1000)
    return median(times[1:])
