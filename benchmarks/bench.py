"""What every part of the benchmark works with: a browser, the site, and the paintings."""

from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import dataclass, field
from pathlib import Path
from statistics import median
from typing import Any

from playwright.sync_api import Browser, Page

from benchmarks.original import CALIBRATION
from benchmarks.subjects import Subject

RUNS = 3

_WINDOW: Any = {"width": 1340, "height": 820}
"""The sheet comes to just under 1000 px across, so the canvas's scale is the screen's density."""

_CALL = """async ([name, input]) => {
  const start = performance.now();
  const result = await sable.call(name, input);
  if (result.isError) throw new Error(result.content[0].text);
  return performance.now() - start;
}"""


class Tab:
    """An open studio, watched by spy.js. Times are in milliseconds."""

    def __init__(self, page: Page) -> None:
        self.page = page

    def call(self, tool: str, /, **arguments: object) -> float:
        return float(self.page.evaluate(_CALL, [tool, arguments]))

    def choose_file(self, subject: Subject) -> None:
        file: Any = {"name": "p.sable", "mimeType": "application/json", "buffer": subject.text.encode()}
        self.page.locator("#file").set_input_files(file)

    def open(self, subject: Subject) -> None:
        self.choose_file(subject)
        self.finished("open")
        self.call("read_painting")  # An agent may change nothing until it has been told of a new painting.
        self.settle()

    def finished(self, action: str) -> float:
        """The time from the page's latest request of this kind until the sheet was completely drawn."""
        found = self.page.wait_for_function("action => spy.latest(action)?.finished", arg=action)
        return float(found.json_value())

    def settle(self, ms: int = 1200) -> None:
        """Let thumbnails, the sheen and arriving marks finish, and forget what has been seen so far."""
        self.page.wait_for_timeout(ms)
        self.page.locator("#veil").wait_for(state="hidden")
        self.page.evaluate("spy.forget()")

    def on_screen(self, points: list[complex]) -> list[tuple[float, float]]:
        box = self.page.locator("#sheet").bounding_box()
        assert box
        return [
            (box["x"] + p.real * box["width"] / 1000, box["y"] + p.imag * box["width"] / 1000) for p in points
        ]


@dataclass
class Bench:
    browser: Browser
    url: str
    scratch: Path
    subjects: list[Subject]
    _loops: list[float] = field(default_factory=list)

    @property
    def as_given(self) -> list[Subject]:
        return [subject for subject in self.subjects if not subject.variant]

    @property
    def largest(self) -> Subject:
        return max(self.as_given, key=lambda subject: subject.size)

    @property
    def loop_ms(self) -> float:
        """The median time of the calibration loop, which is run before each tab is closed."""
        return median(self._loops)

    @contextmanager
    def tab(self, subject: Subject | None = None, density: int = 1, link: str = "") -> Iterator[Tab]:
        """Open the studio with an empty cache, on the subject's painting if there is one."""
        with self.browser.new_context(viewport=_WINDOW, device_scale_factor=density) as context:
            tab = Tab(context.new_page())
            tab.page.set_default_timeout(90_000)
            tab.page.add_init_script(path=Path(__file__).with_name("spy.js"))
            tab.page.goto(self.url + link)
            tab.page.evaluate("sable.ready")
            if subject:
                tab.open(subject)
            yield tab
            tab.settle(300)
            self._loops += [tab.page.evaluate(CALIBRATION) for _ in range(RUNS)]
