"""Time whole paintings, with nothing about their marks cached. This runs inside Pyodide."""

import itertools
import time
from collections.abc import Callable

from msgspec.structs import replace

from sable.document.painting import Painting
from sable.geometry.box import Box
from sable.geometry.path import flatten
from sable.storage import files

_runs = itertools.count(1)


def render_ms(text: str, scale: float) -> float:
    """The time from a painting's records to its RGBA pixels, on a new canvas."""
    session, run = files.from_text(text), next(_runs)
    marks = {
        key: replace(mark, seed=(mark.seed + run * 1_000_003) % 2**31)
        for key, mark in session.painting.marks.items()
    }

    def render() -> None:
        canvas = session.medium.canvas(session.sheet, scale)
        canvas.show(Painting(session.sheet, marks))
        while canvas.work():
            pass
        assert canvas.pixels(canvas.window).shape == (*Box(0, 0, *session.sheet.size).scaled(scale).shape, 4)

    return _timed(render)


def load_ms(text: str) -> float:
    return _timed(lambda: files.from_text(text))


def save_ms(text: str) -> float:
    session = files.from_text(text)
    return _timed(lambda: files.to_text(session))


def _timed(work: Callable[[], object]) -> float:
    flatten.cache_clear()
    began = time.perf_counter()
    work()
    return (time.perf_counter() - began) * 1000
