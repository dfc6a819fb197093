"""Pictures to files and back, on CPython: this module is a Codec. The browser has its own."""

import io
import warnings

import numpy as np
from PIL import Image, ImageCms, ImageOps

from sable.imaging.picture import MAX_DECODED_PIXELS, Picture, Unreadable, height_at, within

_FORMATS = "JPEG", "PNG", "WEBP", "GIF", "BMP", "AVIF"
"""The formats that a browser reads too."""
_WEBP_EFFORT = 3
"""The WebP encoder's effort, set to match Chromium's."""


def resized(picture: Picture, width_px: int, height_px: int | None = None) -> Picture:
    return np.array(_shrunk(picture, width_px, height_px).convert("RGBA"))


def _shrunk(
    picture: Picture, width_px: int, height_px: int | None = None, how: int = Image.Resampling.LANCZOS
) -> Image.Image:
    # As RGBA, the picture would be multiplied by its alpha and divided again.
    image = Image.frombuffer("RGBX", picture.shape[1::-1], np.ascontiguousarray(picture), "raw", "RGBX", 0, 1)
    return image.resize((width_px, height_px or height_at(picture, width_px)), how)


def _file(image: Image.Image, image_format: str, quality: float, **options: int) -> bytes:
    file = io.BytesIO()
    image.save(file, image_format, quality=round(quality * 100), **options)
    return file.getvalue()


async def resize(picture: Picture, width_px: int, height_px: int) -> Picture:
    return resized(picture, width_px, height_px)


async def encode(picture: Picture, width_px: int, quality: float) -> tuple[str, bytes]:
    return "image/webp", _file(_shrunk(picture, width_px), "WEBP", quality, method=_WEBP_EFFORT)


async def weigh(picture: Picture, width_px: int, quality: float) -> int:
    return len(_file(_shrunk(picture, width_px, how=Image.Resampling.BOX), "JPEG", quality, optimize=True))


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
