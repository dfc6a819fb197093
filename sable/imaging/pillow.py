"""Pictures to files and back, on CPython: this module is a Codec. The browser has its own."""

import io
import warnings

import numpy as np
from PIL import Image, ImageCms, ImageOps

from sable.imaging.picture import MAX_DECODED_PIXELS, Picture, Unreadable, height_at, within

_FORMATS = "JPEG", "PNG", "WEBP", "GIF", "BMP", "AVIF"
"""Those that a browser reads too."""


def resized(picture: Picture, width_px: int, height_px: int | None = None) -> Picture:
    size = width_px, height_px or height_at(picture, width_px)
    return np.array(Image.fromarray(picture).resize(size, Image.Resampling.LANCZOS))


def to_file(picture: Picture, image_format: str, **options: int) -> bytes:
    file = io.BytesIO()
    Image.fromarray(picture).convert("RGB").save(file, image_format, **options)
    return file.getvalue()


async def resize(picture: Picture, width_px: int, height_px: int) -> Picture:
    return resized(picture, width_px, height_px)


async def encode(picture: Picture, width_px: int, quality: float) -> tuple[str, bytes]:
    return "image/webp", to_file(resized(picture, width_px), "WEBP", quality=round(quality * 100))


async def decode(file: bytes, longest_px: int) -> Picture:
    try:
        with warnings.catch_warnings(action="ignore", category=Image.DecompressionBombWarning):
            image: Image.Image = Image.open(io.BytesIO(file), formats=_FORMATS)
        if image.width * image.height > MAX_DECODED_PIXELS:
            raise Unreadable.size()
        image.draft(None, within(*image.size, longest_px))
        image = _in_srgb(ImageOps.exif_transpose(image))
    except Image.DecompressionBombError:
        raise Unreadable.size() from None
    except (OSError, SyntaxError, ImageCms.PyCMSError):
        raise Unreadable.format() from None
    image = image.resize(within(*image.size, longest_px), Image.Resampling.LANCZOS)
    return np.array(Image.alpha_composite(Image.new("RGBA", image.size, "white"), image))


def _in_srgb(image: Image.Image) -> Image.Image:
    if image.mode == "I;16":  # Converting it would clip, not scale.
        image = image.point(lambda level: level / 257)
    if image.mode in ("RGB", "RGBA", "CMYK") and (profile := image.info.get("icc_profile")):
        srgb, mode = ImageCms.createProfile("sRGB"), "RGBA" if image.mode == "RGBA" else "RGB"
        image = ImageCms.profileToProfile(image, io.BytesIO(profile), srgb, outputMode=mode) or image
    return image.convert("RGBA")
