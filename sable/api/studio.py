"""Sable as a Python library."""

from __future__ import annotations

import math
import os
from collections.abc import Iterable, Iterator
from pathlib import Path
from typing import Any

import numpy as np
from numpy.typing import NDArray

from sable.document.painter import AGENT
from sable.document.refusal import Refusal, shown
from sable.imaging import pillow, png
from sable.imaging.picture import MAX_DECODED_PIXELS, Picture
from sable.media.medium import SCALE_STEP, Work
from sable.rendering import drawing
from sable.rendering.cache import RenderCache
from sable.session.copies import copy_of
from sable.session.history import History
from sable.session.pictures import Pictures
from sable.session.session import Session
from sable.storage import disk, links, png_files
from sable.storage.folder_store import FolderStore
from sable.storage.gallery import Gallery
from sable.tools.receipts import Delivery
from sable.tools.toolbox import Result, Toolbox

MIN_SCALE, MAX_SCALE = 0.05, 8
GALLERY = "sable-gallery"


class Studio:
    """One sheet and the agent's tools. Its clock is held: time passes only when a call says so."""

    def __init__(self, session: Session | None = None, gallery: str | os.PathLike[str] = GALLERY) -> None:
        """`gallery` is the folder in which the tool of that name hangs paintings."""
        self.session = session = session or Session()
        self.cache = RenderCache(session)
        pictures = Pictures(session, self.cache, pillow, _NoScheduler(self.cache))
        self._toolbox = Toolbox(session, AGENT.id, pictures, Gallery(FolderStore(disk.real_path(gallery))))

    @classmethod
    def open(cls, path: str | os.PathLike[str]) -> Studio:
        """The painting in a .sable file, with its history. Its gallery is beside the file."""
        return cls(disk.load(Path(path)), Path(path).with_name(GALLERY))

    @classmethod
    def from_png(cls, path: str | os.PathLike[str]) -> Studio:
        """The painting inside a PNG that Sable wrote."""
        if (session := png_files.session_in(Path(path).read_bytes(), str(path))) is None:
            raise Refusal(f"{path} has no painting inside; use a PNG as Sable saved it.")
        return cls(session)

    @classmethod
    def from_link(cls, link: str) -> Studio:
        return cls(Session(History(links.from_link(link))))

    def link(self) -> str:
        """The painting as a link to the studio at SABLE_STUDIO_URL. It has no history or reference."""
        return links.to_link(copy_of(self.session))

    def save(self, path: str | os.PathLike[str]) -> None:
        disk.save(self.session, Path(path))

    def tools(self) -> list[dict[str, Any]]:
        """[{name, description, inputSchema, annotations}], as the page registers them at this moment."""
        return self._toolbox.descriptors()

    def call(
        self,
        name: str,
        arguments: object = None,
        delivery: Delivery | None = None,
        *,
        sees_images: bool = False,
    ) -> Result:
        """Run a tool. Bad input comes back with `isError` set, and changes nothing."""
        # Nothing in this host ever suspends, so the call needs no event loop and works inside one.
        try:
            self._toolbox.call(name, arguments, delivery, sees_images=sees_images).send(None)
        except StopIteration as done:
            result: Result = done.value
            return result
        raise RuntimeError("A tool call was suspended outside the browser.")

    def pixels(self, scale: float = 1) -> NDArray[np.uint8]:
        """The sheet as height x width x 3 levels of sRGB, at `scale` pixels to the unit."""
        return np.concatenate([strip[..., :3] for strip in self._strips(scale)[1]])

    def save_png(self, path: str | os.PathLike[str], scale: float = 1) -> None:
        """Write a PNG with the marks inside it, for `from_png` and the page."""
        (size, strips), writer = self._strips(scale), png.Writer()

        def pieces() -> Iterator[bytes]:
            yield writer.start(*size, png_files.text_to_embed(self.session))
            yield from map(writer.rows, strips)
            yield writer.end()

        disk.write_whole(Path(path), pieces())

    def _strips(self, scale: float) -> tuple[tuple[int, int], Iterable[Picture]]:
        """The picture's width and height, and its rows."""
        if not isinstance(scale, int | float) or not MIN_SCALE <= scale <= MAX_SCALE:
            raise Refusal(f"scale is {shown(scale)}; use a number from {MIN_SCALE} to {MAX_SCALE}.")
        session, drawn_at = self.session, math.ceil(scale / SCALE_STEP) * SCALE_STEP
        width, height = (round(side * scale) for side in session.sheet.size)
        if width * height > MAX_DECODED_PIXELS:
            most = f"{MAX_DECODED_PIXELS:,} pixels"
            raise Refusal(
                f"scale is {scale}, which gives {width} x {height}; use one that gives at most {most}."
            )
        cached = drawn_at == self.cache.scale
        canvases = [self.cache.canvas()] if cached else drawing.strips(session.painting, drawn_at)
        if drawn_at == scale:
            return (width, height), map(drawing.finished, canvases)
        picture = pillow.resized(np.concatenate([*map(drawing.finished, canvases)]), width)
        return (width, len(picture)), [picture]


class _NoScheduler:
    """Does all work at once, since nobody else is waiting."""

    refines_stands = False

    def __init__(self, cache: RenderCache) -> None:
        self._cache = cache

    async def finish(self, work: Work) -> None:
        while work.work():
            pass

    async def finish_sheet(self) -> None:
        await self.finish(canvas := self._cache.canvas())
        canvas.take_changes()
