"""Times one whole rendering, with nothing about its marks remembered. This runs inside Pyodide."""

import itertools
import json
import time

from msgspec.structs import replace

from sable.document.painting import Painting
from sable.document.reading import read
from sable.document.settings import MAX_BATCH
from sable.geometry.box import Box
from sable.studio.commands import Paint
from sable.studio.easel import Easel

_runs = itertools.count(1)


def render_ms(strokes_json: str, scale: float) -> float:
    """From a painting's records to its RGBA pixels, on a new canvas."""
    strokes, easel = json.loads(strokes_json), Easel()
    for start in range(0, len(strokes), MAX_BATCH):
        easel.do(read({"strokes": strokes[start : start + MAX_BATCH]}, Paint), "agent")
    painting = _never_seen(easel.painting, next(_runs))

    began = time.perf_counter()
    canvas = easel.medium.canvas(painting.sheet, scale)
    canvas.show(painting)
    while canvas.work():
        pass
    picture = canvas.pixels(canvas.window)
    took_s = time.perf_counter() - began

    assert picture.shape == (*Box(0, 0, *painting.sheet.size).scaled(scale).shape, 4)
    return took_s * 1000


def _never_seen(painting: Painting, run: int) -> Painting:
    """The same shapes with new seeds and new path text, so that no cache of a mark or a path can hit.

    Checking a mark flattens its path, which is why this comes after the commands.
    """
    marks = {
        key: replace(mark, path=mark.path + " " * run, seed=(mark.seed + run * 1_000_003) % 2**31)
        for key, mark in painting.marks.items()
    }
    return Painting(painting.sheet, marks)
