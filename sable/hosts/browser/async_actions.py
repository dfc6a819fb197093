"""What the page asks for that takes a while: pictures, files and the gallery."""

from collections.abc import Awaitable, Callable
from typing import Any

import js
import msgspec
import numpy as np

from sable.geometry.box import Box
from sable.hosts.browser import codec
from sable.imaging import png
from sable.media.medium import SCALE_STEP, Canvas
from sable.rendering import strips
from sable.session import versions
from sable.session.pictures import Pictures
from sable.still_life.arrangement import Stand
from sable.storage import files
from sable.storage.gallery import Gallery
from sable.ui import panel_pictures
from sable.ui.editor import Editor


class AsyncActions:
    """`finish` draws a canvas between the person's requests, and `tell` sends the page a message."""

    def __init__(
        self,
        editor: Editor,
        gallery: Gallery,
        eyes: Callable[[], Pictures],
        finish: Callable[[Canvas], Awaitable[None]],
        tell: Callable[[dict[str, Any]], None],
    ) -> None:
        self._editor, self._gallery = editor, gallery
        self._eyes, self._finish, self._tell = eyes, finish, tell
        self._printing: object = None

    async def export(self, scale: int) -> dict[str, Any] | None:
        """A PNG, drawn afresh so that it is the same from any screen. None if it was called off."""
        session, name = self._editor.session, self._editor.file_name("png")
        writer, whole = png.Writer(), Box(0, 0, *session.sheet.size).scaled(scale)
        self._printing, pieces = writer, js.Array.new()

        def add(data: bytes) -> None:
            pieces.push(js.Blob.new(js.Array.of(codec.copied_out(np.frombuffer(data, np.uint8)))))

        add(writer.start(whole.width, whole.height, files.without_history(session)))
        for canvas in strips.strips(session.painting, scale):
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
        return strips.painting_in(await codec.from_url(url), "That picture")

    async def take_photo(self, url: str) -> None:
        self._editor.set_reference(await self._eyes().reference_from(await codec.from_url(url), "That file"))

    async def set_up_stand(self) -> None:
        self._editor.set_reference(await self._eyes().view_of(Stand()))

    async def picture(self, name: str) -> dict[str, Any] | None:
        """None if it is not wanted any more."""
        if name not in panel_pictures.keys(self._editor):
            return None
        picture, caption = await panel_pictures.picture(self._editor, self._eyes(), name)
        return {"url": await codec.to_url(picture, "image/jpeg"), "caption": caption}

    async def version_picture(self, version: str) -> str:
        session = self._editor.session
        canvas = await self._eyes().draw(
            versions.painting_of(session, versions.find(session, version)), SCALE_STEP
        )
        return await codec.to_url(canvas.pixels(canvas.window), "image/jpeg")

    async def hung(self) -> dict[str, Any]:
        """See the typedef Hung in web/dialogs/gallery.js."""
        removed = await self._gallery.cards(removed=True)
        cards = msgspec.to_builtins(await self._gallery.cards())
        return {"cards": cards, "removed": removed[0].title if removed else None}

    async def hang(self, title: str) -> None:
        await self._gallery.hang(self._editor.session, self._eyes(), title)

    async def hung_text(self, painting: str) -> str:
        return await self._gallery.text_of(painting)

    async def rename_hung(self, painting: str, title: str) -> None:
        await self._gallery.rename(painting, title)

    async def remove_hung(self, painting: str) -> None:
        await self._gallery.remove(painting)

    async def restore_hung(self) -> None:
        await self._gallery.restore()
