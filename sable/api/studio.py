"""Sable as a Python library."""

from __future__ import annotations

import math
import os
from collections.abc import Iterable, Iterator
from pathlib import Path
from typing import Any

import numpy as np
from numpy.typing import NDArray

from sable.document.refusal import Refusal, shown
from sable.imaging import pillow, png
from sable.imaging.picture import Picture
from sable.media.medium import SCALE_STEP, Canvas, Work
from sable.rendering import strips
from sable.session.pictures import Pictures
from sable.session.session import Session
from sable.storage import files, links
from sable.storage.folder_store import FolderStore
from sable.storage.gallery import Gallery
from sable.tools.toolbox import Result, Toolbox

MIN_SCALE, MAX_SCALE = 0.05, 8
GALLERY = "sable-gallery"


class Studio:
    """One sheet and the agent's tools. Its clock is held: time passes only when a call says so."""

    def __init__(self, session: Session | None = None, gallery: str | os.PathLike[str] = GALLERY) -> None:
        """`gallery` is the folder in which the tool of that name hangs paintings."""
        self.session, wall = session or Session(), Gallery(FolderStore(Path(gallery).resolve()))
        self._toolbox = Toolbox(self.session, Pictures(self.session, pillow, self._finish), wall)

    @classmethod
    def open(cls, path: str | os.PathLike[str]) -> Studio:
        """The painting in a .sable file, with its history. Its gallery is beside the file."""
        return cls(files.load(Path(path)), Path(path).with_name(GALLERY))

    @classmethod
    def from_png(cls, path: str | os.PathLike[str]) -> Studio:
        """The painting inside a PNG that Sable wrote."""
        if (text := strips.painting_in(Path(path).read_bytes(), str(path))) is None:
            raise Refusal(f"{path} has no painting inside; use a PNG as Sable saved it.")
        return cls(files.from_text(text))

    @classmethod
    def from_link(cls, link: str) -> Studio:
        return cls(links.easel_of(link))

    def link(self) -> str:
        """The painting as a link to the studio at SABLE_STUDIO_URL. It has no history or reference."""
        return links.to_link(self.session.painting, self.session.table.duet)

    def save(self, path: str | os.PathLike[str]) -> None:
        files.save(self.session, Path(path))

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
        return np.concatenate([strip[..., :3] for strip in self._strips(scale)[1]])

    def save_png(self, path: str | os.PathLike[str], scale: float = 1) -> None:
        """With the marks inside it, for `from_png` and the page."""
        (size, strips), writer = self._strips(scale), png.Writer()

        def pieces() -> Iterator[bytes]:
            yield writer.start(*size, files.without_history(self.session))
            yield from map(writer.rows, strips)
            yield writer.end()

        files.write_whole(Path(path), pieces())

    def _strips(self, scale: float) -> tuple[tuple[int, int], Iterable[Picture]]:
        """The picture's width and height, and its rows."""
        if not isinstance(scale, int | float) or not MIN_SCALE <= scale <= MAX_SCALE:
            raise Refusal(f"scale is {shown(scale)}; use a number from {MIN_SCALE} to {MAX_SCALE}.")
        session, drawn_at = self.session, math.ceil(scale / SCALE_STEP) * SCALE_STEP
        canvases = (
            [session.canvas()] if drawn_at == session.scale else strips.strips(session.painting, drawn_at)
        )
        width, height = (round(side * scale) for side in session.sheet.size)
        if drawn_at == scale:
            return (width, height), map(finished, canvases)
        picture = pillow.resized(np.concatenate([*map(finished, canvases)]), width)
        return (width, len(picture)), [picture]

    async def _finish(self, work: Work | None) -> None:
        _do(work or self.session.canvas())
        if work is None:
            self.session.canvas().take_changes()


def _do(work: Work) -> None:
    while work.work():
        pass


def finished(canvas: Canvas) -> NDArray[np.uint8]:
    _do(canvas)
    canvas.take_changes()
    return canvas.pixels(canvas.window)
