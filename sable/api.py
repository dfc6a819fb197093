"""Sable as a Python library."""

from __future__ import annotations

import math
import os
from pathlib import Path
from typing import Any

import numpy as np
from numpy.typing import NDArray

from sable.document.refusal import Refusal, shown
from sable.geometry.box import Box
from sable.imaging import pillow
from sable.media.medium import SCALE_STEP, Canvas
from sable.studio import files
from sable.studio.easel import Easel
from sable.studio.eyes import Eyes
from sable.tools.toolbox import Result, Toolbox

MIN_SCALE, MAX_SCALE = 0.05, 8
_STRIP_PIXELS = 6_000_000


class Studio:
    """One sheet and the agent's tools. Its clock is held: time passes only when a call says so."""

    def __init__(self, easel: Easel | None = None) -> None:
        self.easel = easel or Easel()
        self._toolbox = Toolbox(self.easel, Eyes(self.easel, pillow, self._finish))

    @classmethod
    def open(cls, path: str | os.PathLike[str]) -> Studio:
        """The painting in a .sable file, with its history."""
        return cls(files.load(Path(path)))

    def save(self, path: str | os.PathLike[str]) -> None:
        files.save(self.easel, Path(path))

    def tools(self) -> list[dict[str, Any]]:
        """[{name, description, inputSchema, annotations}], as the page registers them at this moment."""
        return self._toolbox.descriptors()

    def call(self, name: str, arguments: object = None) -> Result:
        """Run a tool. Bad input comes back with `isError` set, and changes nothing."""
        # Nothing in this host ever suspends, so the call needs no event loop and works inside one.
        try:
            self._toolbox.call(name, arguments).send(None)
        except StopIteration as done:
            result: Result = done.value
            return result
        raise RuntimeError("A tool call was suspended outside the browser.")

    def pixels(self, scale: float = 1) -> NDArray[np.uint8]:
        """The sheet as height x width x 3 levels of sRGB, at `scale` pixels to the unit."""
        if not isinstance(scale, int | float) or not MIN_SCALE <= scale <= MAX_SCALE:
            raise Refusal(f"scale is {shown(scale)}; use a number from {MIN_SCALE} to {MAX_SCALE}.")
        easel, drawn_at = self.easel, math.ceil(scale / SCALE_STEP) * SCALE_STEP
        if drawn_at == easel.scale:
            picture = finished(easel.canvas())
        else:
            whole, strips = Box(0, 0, *easel.sheet.size).scaled(drawn_at), []
            for strip in whole.strips(_STRIP_PIXELS // whole.width):
                canvas = easel.medium.canvas(easel.sheet, drawn_at, strip)
                canvas.show(easel.painting)
                strips.append(finished(canvas))
            picture = np.concatenate(strips)
        if drawn_at != scale:
            picture = pillow.resized(picture, round(easel.sheet.size[0] * scale))
        return picture[..., :3].copy()

    async def _finish(self, canvas: Canvas | None) -> None:
        _draw(canvas or self.easel.canvas())


def _draw(canvas: Canvas) -> None:
    while canvas.work():
        pass
    canvas.take_changes()


def finished(canvas: Canvas) -> NDArray[np.uint8]:
    _draw(canvas)
    return canvas.pixels(canvas.window)
