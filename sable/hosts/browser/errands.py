"""What the page asks for that takes a while: pictures, files and the gallery."""

from collections.abc import Awaitable, Callable
from typing import Any

import js
import msgspec
import numpy as np

from sable.geometry.box import Box
from sable.hosts.browser import codec
from sable.imaging import png
from sable.looking.stand.arrangement import Stand
from sable.media.medium import SCALE_STEP, Canvas
from sable.studio import files, printing, versions
from sable.studio.eyes import Eyes
from sable.studio.gallery import Gallery
from sable.view import pictures
from sable.view.desk import Desk


class Errands:
    """`finish` draws a canvas between the person's requests, and `tell` sends the page a message."""

    def __init__(
        self,
        desk: Desk,
        gallery: Gallery,
        eyes: Callable[[], Eyes],
        finish: Callable[[Canvas], Awaitable[None]],
        tell: Callable[[dict[str, Any]], None],
    ) -> None:
        self._desk, self._gallery = desk, gallery
        self._eyes, self._finish, self._tell = eyes, finish, tell
        self._printing: object = None

    async def export(self, scale: int) -> dict[str, Any] | None:
        """A PNG, drawn afresh so that it is the same from any screen. None if it was called off."""
        easel, name = self._desk.easel, self._desk.file_name("png")
        writer, whole = png.Writer(), Box(0, 0, *easel.sheet.size).scaled(scale)
        self._printing, pieces = writer, js.Array.new()

        def add(data: bytes) -> None:
            pieces.push(js.Blob.new(js.Array.of(codec.copied_out(np.frombuffer(data, np.uint8)))))

        add(writer.start(whole.width, whole.height, files.without_history(easel)))
        for canvas in printing.strips(easel.painting, scale):
            await self._finish(canvas)
            if self._printing is not writer:
                return None
            add(writer.rows(canvas.pixels(canvas.window)))
            self._tell({"type": "printed", "fraction": canvas.window.bottom / whole.height})
        add(writer.end())
        return {"name": name, "url": js.URL.createObjectURL(js.Blob.new(pieces, type="image/png"))}

    async def stop_export(self) -> None:
        self._printing = None

    async def painting_in(self, url: str) -> str | None:
        return printing.painting_in(await codec.from_url(url), "That picture")

    async def take_photo(self, url: str) -> None:
        self._desk.set_reference(await self._eyes().reference_from(await codec.from_url(url), "That file"))

    async def set_up_stand(self) -> None:
        self._desk.set_reference(await self._eyes().view_of(Stand()))

    async def picture(self, name: str) -> dict[str, Any] | None:
        """None if it is not wanted any more."""
        if name not in pictures.keys(self._desk):
            return None
        picture, caption = await pictures.picture(self._desk, self._eyes(), name)
        return {"url": await codec.to_url(picture, "image/jpeg"), "caption": caption}

    async def version_picture(self, version: str) -> str:
        easel = self._desk.easel
        canvas = await self._eyes().draw(
            versions.painting_of(easel, versions.find(easel, version)), SCALE_STEP
        )
        return await codec.to_url(canvas.pixels(canvas.window), "image/jpeg")

    async def hung(self) -> dict[str, Any]:
        """See the typedef Hung in web/gallery.js."""
        removed = await self._gallery.cards(removed=True)
        cards = msgspec.to_builtins(await self._gallery.cards())
        return {"cards": cards, "removed": removed[0].title if removed else None}

    async def hang(self, title: str) -> None:
        await self._gallery.hang(self._desk.easel, self._eyes(), title)

    async def hung_text(self, painting: str) -> str:
        return await self._gallery.text_of(painting)

    async def rename_hung(self, painting: str, title: str) -> None:
        await self._gallery.rename(painting, title)

    async def remove_hung(self, painting: str) -> None:
        await self._gallery.remove(painting)

    async def restore_hung(self) -> None:
        await self._gallery.restore()
