"""What the page asks for that takes a while: pictures, PNG files and the gallery."""

from collections.abc import Callable
from typing import Any

import js
import numpy as np

from sable.document.names import file_name
from sable.geometry.box import Box
from sable.hosts.browser import codec
from sable.hosts.browser import protocol as p
from sable.hosts.browser.scheduler import WorkerScheduler
from sable.imaging import png
from sable.media.medium import SCALE_STEP
from sable.rendering.drawing import strips
from sable.session import versions
from sable.session.pictures import Pictures
from sable.still_life.arrangement import Stand
from sable.storage import files, png_files
from sable.storage.gallery import Gallery
from sable.ui import panel_pictures
from sable.ui.actions import SetUpStand
from sable.ui.editor import Editor


class SlowRequests:
    def __init__(
        self,
        editor: Editor,
        pictures: Pictures,
        gallery: Gallery,
        scheduler: WorkerScheduler,
        post: Callable[[p.Message], None],
    ) -> None:
        self._editor, self._session, self._pictures = editor, editor.session, pictures
        self._gallery, self._scheduler, self._post = gallery, scheduler, post
        self._exporting: object = None

    async def answer(self, request: p.SlowRequest) -> object:
        editor, session, pictures = self._editor, self._session, self._pictures
        match request:
            case p.Export(scale):
                self._exporting = request
                return scale and await self._export(request, scale)
            case p.ReadPicture(url, as_reference=True):
                editor.set_reference(await pictures.reference_from(await codec.from_url(url), "That file"))
                return editor.former_reference is not None
            case p.ReadPicture(url):
                inside = png_files.session_in(await codec.from_url(url), "That picture")
                return inside and files.to_text(inside)
            case SetUpStand():
                editor.set_reference(await pictures.view_of(Stand()))
            case p.MakePicture(name, of_version=True):
                painting = versions.painting_of(session, versions.find(session, name))
                canvas = await pictures.draw(painting, SCALE_STEP)
                return await codec.to_url(canvas.pixels(canvas.window), "image/jpeg")
            case p.MakePicture(name) if name in panel_pictures.keys(editor):
                picture, caption = await panel_pictures.picture(editor, pictures, name)
                return {"url": await codec.to_url(picture, "image/jpeg"), "caption": caption}
            case p.UseGallery():
                return await self._use_gallery(request)
        return None

    async def _export(self, request: p.Export, scale: int) -> dict[str, Any] | None:
        """A PNG, drawn afresh so that it is the same from any screen. None if it was called off."""
        name = file_name(self._session.sheet.title, "png")
        whole = Box(0, 0, *self._session.sheet.size).scaled(scale)
        writer, pieces = png.Writer(), js.Array.new()

        def add(data: bytes) -> None:
            pieces.push(js.Blob.new(js.Array.of(codec.copied_out(np.frombuffer(data, np.uint8)))))

        add(writer.start(whole.width, whole.height, png_files.text_to_embed(self._session)))
        for canvas in strips(self._session.painting, scale):
            await self._scheduler.finish(canvas)
            if self._exporting is not request:
                return None
            add(writer.rows(canvas.pixels(canvas.window)))
            self._post(p.Progress("export", 100 * canvas.window.bottom // whole.height))
        add(writer.end())
        return {"name": name, "url": js.URL.createObjectURL(js.Blob.new(pieces, type="image/png"))}

    async def _use_gallery(self, request: p.UseGallery) -> object:
        gallery = self._gallery
        match request.what:
            case "list":  # See the typedef Hung in web/dialogs/gallery.js.
                return {"cards": await gallery.cards(), "removed": await gallery.cards(removed=True)}
            case "hang":
                return await gallery.hang(self._session, self._pictures, request.title)
            case "read":
                return files.painting_to_text(await gallery.painting(request.painting))
            case "rename":
                return await gallery.rename(request.painting, request.title)
            case "remove":
                return await gallery.remove(request.painting)
            case "restore":
                return await gallery.restore(request.painting)
