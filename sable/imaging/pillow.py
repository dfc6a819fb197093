"""Pictures to files and back, on CPython. The browser has codecs of its own."""

import io

import numpy as np
from PIL import Image

from sable.imaging.picture import Picture


def resized(picture: Picture, width_px: int) -> Picture:
    height, width = picture.shape[:2]
    size = width_px, max(1, round(height * width_px / width))
    return np.array(Image.fromarray(picture).resize(size, Image.Resampling.LANCZOS))


def to_file(picture: Picture, image_format: str, **options: int) -> bytes:
    file = io.BytesIO()
    Image.fromarray(picture).convert("RGB").save(file, image_format, **options)
    return file.getvalue()


async def encode(picture: Picture, width_px: int, quality: float) -> tuple[str, bytes]:
    return "image/webp", to_file(resized(picture, width_px), "WEBP", quality=round(quality * 100))
