"""Pictures, the codec that each host brings for them, and fitting one into a reply of bounded size."""

from typing import Protocol

import numpy as np
from numpy.typing import NDArray

Picture = NDArray[np.uint8]
"""Height x width x 4: sRGB and an opaque alpha, the layout of a browser's ImageData."""

MAX_DECODED_PIXELS = 120_000_000

_SMALLEST_PX = 64
_WEBP_TO_JPEG = 0.92
"""A WebP's size as a share of the JPEG's. Paintings come to between 0.7 and 0.96."""
_BYTES_BY_WIDTH = 1.6
"""A painting's file size grows as this power of its width: under 2, since detail does not shrink."""


class Unreadable(ValueError):
    """A file that gives no picture. The message completes the sentence "The file ..."."""

    @classmethod
    def format(cls) -> "Unreadable":
        return cls("is not a picture that can be read; use a whole JPEG, PNG, WebP, GIF, BMP or AVIF file")

    @classmethod
    def size(cls) -> "Unreadable":
        return cls(f"has too many pixels; use at most {MAX_DECODED_PIXELS:,}")


class Codec(Protocol):
    async def encode(self, picture: Picture, width_px: int, quality: float) -> tuple[str, bytes]:
        """The MIME type and the file of the picture shrunk to a width, at a quality from 0 to 1."""

    async def jpeg(self, picture: Picture, width_px: int, quality: float) -> bytes: ...

    async def weigh(self, picture: Picture, width_px: int, quality: float) -> int:
        """The picture's size as a JPEG, a fair guide to `encode` that takes a tenth of the time."""

    async def decode(self, file: bytes, longest_px: int) -> Picture:
        """The picture upright, in sRGB, on white and no larger than asked. Raises Unreadable."""

    async def resize(self, picture: Picture, width_px: int, height_px: int) -> Picture: ...


def height_at(picture: Picture, width_px: int) -> int:
    return max(1, round(picture.shape[0] * width_px / picture.shape[1]))


def within(width: int, height: int, longest_px: int) -> tuple[int, int]:
    """A size, shrunk if either side is too long."""
    share = min(1, longest_px / max(width, height))
    return max(1, round(width * share)), max(1, round(height * share))


async def fit(
    picture: Picture, codec: Codec, width_px: int, quality: float, max_bytes: int
) -> tuple[str, bytes]:
    """The picture encoded at up to `width_px`, and narrower if that is what `max_bytes` takes."""
    width_px = min(width_px, picture.shape[1])
    for _ in range(2):
        if (size := _WEBP_TO_JPEG * await codec.weigh(picture, width_px, quality)) <= max_bytes:
            break
        width_px = _narrower(width_px, max_bytes / size)
    while True:
        mime_type, data = await codec.encode(picture, width_px, quality)
        if len(data) <= max_bytes or width_px <= _SMALLEST_PX:
            return mime_type, data
        width_px = _narrower(width_px, 0.95 * max_bytes / len(data))


def _narrower(width_px: int, share_of_bytes: float) -> int:
    return max(_SMALLEST_PX, int(width_px * share_of_bytes ** (1 / _BYTES_BY_WIDTH)))
