"""Pictures to files and back, on CPython: this module is a Codec. The browser has its own."""

import io
import warnings
from contextlib import suppress

import numpy as np
from PIL import Image, ImageCms

from sable.imaging import colour_tags, metadata
from sable.imaging.picture import MAX_DECODED_PIXELS, Picture, Unreadable, height_at, within

_FORMATS = "JPEG", "PNG", "WEBP", "GIF", "BMP", "AVIF"
"""The formats that a browser reads too."""
_WEBP_EFFORT = 3
"""The WebP encoder's effort, set to match Chromium's."""


BY_SUFFIX = {".jpg": "JPEG", ".jpeg": "JPEG", ".png": "PNG", ".webp": "WEBP"}


def converted(file: bytes, suffix: str) -> bytes:
    """A reply's picture in the format that a file's name asks for."""
    image, wanted = Image.open(io.BytesIO(file)), BY_SUFFIX[suffix.lower()]
    return file if image.format == wanted else _file(image, wanted, 0.9)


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


async def jpeg(picture: Picture, width_px: int, quality: float) -> bytes:
    return _file(_shrunk(picture, width_px), "JPEG", quality)


async def weigh(picture: Picture, width_px: int, quality: float) -> int:
    return len(_file(_shrunk(picture, width_px, how=Image.Resampling.BOX), "JPEG", quality, optimize=True))


async def decode(file: bytes, longest_px: int) -> Picture:
    try:
        with warnings.catch_warnings(action="ignore"):  # Pillow warns of large pictures and of odd metadata.
            image: Image.Image = Image.open(io.BytesIO(metadata.pixels_only(file)), formats=_FORMATS)
            if image.width * image.height > MAX_DECODED_PIXELS:
                raise Unreadable.size()
            image.draft(None, within(*image.size, longest_px))
            image.load()
    except Image.DecompressionBombError:
        raise Unreadable.size() from None
    except Unreadable:
        raise
    except (OSError, SyntaxError, ValueError, RuntimeError):
        raise Unreadable.format() from None
    exif = metadata.exif_in(file) or image.info.get("exif", b"")
    image = _in_srgb(image, image.info.get("icc_profile") or colour_tags.declared_in(metadata.stripped(file)))
    image = image.resize(within(*image.size, longest_px), Image.Resampling.LANCZOS)
    image = Image.alpha_composite(Image.new("RGBA", image.size, "white"), image)
    return metadata.upright(np.array(image), exif)


def _in_srgb(image: Image.Image, profile: bytes) -> Image.Image:
    """The image as RGBA. As in a browser, a profile that is damaged or does not fit it counts as none."""
    plain = _as_rgba(image)
    grey = profile[16:20] == b"GRAY" and Image.getmodebase(image.mode) == "L"
    # Chromium applies the perceptual table as it stands, where that intent would rescale its black here.
    # The colorimetric intent rescales nothing, and takes the same table once its own is hidden.
    profile, intent = profile.replace(b"A2B1", b"none", 1), ImageCms.Intent.RELATIVE_COLORIMETRIC
    with suppress(OSError, ImageCms.PyCMSError):
        source, srgb = ImageCms.ImageCmsProfile(io.BytesIO(profile)), ImageCms.createProfile("sRGB")
        colours = image if image.mode == "CMYK" else plain.convert("L" if grey else "RGB")
        converted = ImageCms.buildTransform(source, srgb, colours.mode, "RGB", intent).apply(colours)
        converted.putalpha(plain.getchannel("A"))
        return converted
    return plain


def _as_rgba(image: Image.Image) -> Image.Image:
    if image.mode != "I;16":
        return image.convert("RGBA")
    levels = np.asarray(image)  # Converting it would clip, not scale.
    opaque = levels != image.info.get("transparency", -1)
    return Image.fromarray(np.dstack([levels >> 8, opaque * np.uint8(255)]).astype(np.uint8)).convert("RGBA")
