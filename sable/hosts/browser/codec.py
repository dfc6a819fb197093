"""Pictures to files and back, with the browser's own codecs: this module is a Codec."""

from typing import Any

import js
import numpy as np
from pyodide.ffi import JsException, create_proxy

from sable.imaging import metadata
from sable.imaging.picture import MAX_DECODED_PIXELS, Picture, Unreadable, height_at, within

_LEAST_JPEG_QUALITY = 0.4
"""Where WebP only grows smooth, JPEG breaks into blocks."""


async def encode(picture: Picture, width_px: int, quality: float) -> tuple[str, bytes]:
    """WebP, or JPEG from a browser that cannot write it. Such a browser gives a PNG and no error."""
    surface = await _surface(picture, width_px, height_at(picture, width_px))
    blob = await surface.convertToBlob(type="image/webp", quality=quality)
    surface.width = 0  # This frees its pixels, which the collector is slow to.
    if blob.type != "image/webp":
        return "image/jpeg", await jpeg(picture, width_px, max(quality, _LEAST_JPEG_QUALITY))
    return blob.type, (await blob.arrayBuffer()).to_bytes()


async def jpeg(picture: Picture, width_px: int, quality: float) -> bytes:
    surface = await _surface(picture, width_px, height_at(picture, width_px))
    blob, surface.width = await surface.convertToBlob(type="image/jpeg", quality=quality), 0
    return bytes((await blob.arrayBuffer()).to_bytes())


async def weigh(picture: Picture, width_px: int, quality: float) -> int:
    size = len(await jpeg(picture, width_px, quality))
    return round(1.05 * size)  # Beside its own JPEGs, its WebPs are that much larger than Pillow's.


async def decode(file: bytes, longest_px: int) -> Picture:
    try:
        # This converts it to sRGB, and turns it by any orientation that is left in it.
        blob = js.Blob.new(js.Array.of(copied_out(np.frombuffer(metadata.stripped(file), np.uint8))))
        bitmap = await js.createImageBitmap(blob)
    except JsException:
        raise Unreadable.format() from None
    try:
        if bitmap.width * bitmap.height > MAX_DECODED_PIXELS:
            raise Unreadable.size()
        picture = _pixels(await _drawn(bitmap, *within(bitmap.width, bitmap.height, longest_px)))
        return metadata.upright(picture, metadata.exif_in(file))
    finally:
        bitmap.close()


async def resize(picture: Picture, width_px: int, height_px: int) -> Picture:
    return _pixels(await _surface(picture, width_px, height_px))


async def to_url(picture: Picture, mime_type: str) -> str:
    """The picture as a blob URL, which the page is to revoke."""
    surface = await _surface(picture, picture.shape[1], picture.shape[0])
    return str(js.URL.createObjectURL(await surface.convertToBlob(type=mime_type)))


async def from_url(url: str) -> bytes:
    return bytes((await (await js.fetch(url)).arrayBuffer()).to_bytes())


def copied_out(array: np.ndarray) -> Any:
    """The bytes in a Uint8Array of their own. Wasm memory cannot be transferred, and a proxy could leak."""
    copy = js.Uint8Array.new(array.size)
    copy.assign(np.ascontiguousarray(array).reshape(-1))
    return copy


async def _surface(picture: Picture, width_px: int, height_px: int) -> Any:
    """Draw a picture straight from wasm's memory. Copies would pile up by the hundred megabytes."""
    proxy = create_proxy(np.ascontiguousarray(picture).reshape(-1), roundtrip=True)
    buffer = proxy.getBuffer("u8clamped")
    try:
        return await _drawn(js.ImageData.new(buffer.data, picture.shape[1]), width_px, height_px)
    finally:
        buffer.release()
        proxy.destroy()


async def _drawn(image: Any, width_px: int, height_px: int) -> Any:
    # At the usual quality, shrinking skips pixels, and paper tooth turns into noise that costs bytes.
    bitmap = await js.createImageBitmap(
        image, resizeWidth=width_px, resizeHeight=height_px, resizeQuality="high"
    )
    surface = js.OffscreenCanvas.new(width_px, height_px)
    context = surface.getContext("2d", alpha=False, willReadFrequently=True)
    context.fillStyle = "white"
    context.fillRect(0, 0, width_px, height_px)
    context.drawImage(bitmap, 0, 0, width_px, height_px)
    bitmap.close()
    return surface


def _pixels(surface: Any) -> Picture:
    picture = np.empty((surface.height, surface.width, 4), np.uint8)
    data = surface.getContext("2d").getImageData(0, 0, surface.width, surface.height).data
    data.assign_to(picture.reshape(-1))
    return picture
