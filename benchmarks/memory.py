"""Measure the memory of the tab's process, read from Linux's /proc.

Playwright would add a copy of all that the page downloads, so this drives a browser of its own.
"""

import json
import os
import re
import subprocess
import time
from collections.abc import Iterator
from functools import partial
from pathlib import Path
from typing import Any
from urllib.parse import urldefrag

from websockets.sync.client import ClientConnection, connect

from benchmarks.bench import Bench
from benchmarks.table import Figure, Metric
from sable.storage import links
from tooling.chromium import find_chromium

_CYCLES = """async (first, count) => {
  for (let i = first; i < first + count; i++) {
    const path = `M ${100 + (i * 37) % 700} ${100 + (i * 97) % 500} q 40 -30 ${60 + i / 100} 0`;
    for (const [name, input] of [["paint", { strokes: [{ path }] }], ["undo", {}]])
      if ((await sable.call(name, input)).isError) throw new Error(name);
  }
}"""


def figures(bench: Bench) -> Iterator[Figure]:
    subject = bench.largest
    url = f"{bench.url}#{urldefrag(links.to_link(subject.session.painting)).fragment}"
    command = [
        *(find_chromium() or bench.browser.browser_type.executable_path, "--headless", "--no-first-run"),
        *("--disable-background-networking", "--disable-component-update", "--remote-debugging-port=0"),
        *("--force-device-scale-factor=2", "--window-size=1340,907", f"--user-data-dir={bench.scratch}/own"),
        *["--no-sandbox"] * (os.geteuid() == 0),
    ]
    with subprocess.Popen([*command, url], stderr=subprocess.PIPE, text=True) as browser:
        try:
            assert browser.stderr
            address = next(line.split()[-1] for line in browser.stderr if "ws://" in line)
            with connect(address) as devtools:
                time.sleep(3)
                targets = _ask(devtools, "Target.getTargets")["targetInfos"]
                page = next(each["targetId"] for each in targets if each["type"] == "page")
                attached = _ask(devtools, "Target.attachToTarget", targetId=page, flatten=True)
                evaluate = partial(_ask, devtools, "Runtime.evaluate", attached["sessionId"])
                for label, script in (
                    ("Memory at 2x", "sable.ready.then(() => sable.call('look_at_canvas'))"),
                    ("After 1,000 strokes painted and undone", f"({_CYCLES})(0, 1000)"),
                    ("After 2,000", f"({_CYCLES})(1000, 1000)"),
                ):
                    outcome = evaluate(expression=script, awaitPromise=True)
                    assert "exceptionDetails" not in outcome, outcome
                    time.sleep(2)
                    yield Figure(Metric(label, 400, "MB"), subject.name, _megabytes(devtools))
        finally:
            browser.terminate()


def _ask(devtools: ClientConnection, method: str, session: str = "", **params: object) -> Any:
    devtools.send(json.dumps({"id": 1, "method": method, "params": params, "sessionId": session}))
    return next(answer for text in devtools if "id" in (answer := json.loads(text)))["result"]


def _megabytes(devtools: ClientConnection) -> float:
    """The tab's memory as Chromium's task manager counts it: its own pages, swapped out or not."""
    processes = _ask(devtools, "SystemInfo.getProcessInfo")["processInfo"]
    statuses = [
        Path(f"/proc/{each['id']}/status").read_text() for each in processes if each["type"] == "renderer"
    ]
    return (
        max(sum(map(int, re.findall(r"(?:RssAnon|VmSwap):\s+(\d+)", each))) for each in statuses) * 1024 / 1e6
    )
