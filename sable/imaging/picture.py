"""Pictures, and fitting one into a reply of bounded size."""

from collections.abc import Awaitable, Callable

import numpy as np
from numpy.typing import NDArray

Picture = NDArray[np.uint8]
"""Height x width x 4: sRGB and an opaque alpha, the layout of a browser's ImageData."""

Encoder = Callable[[Picture, int, float], Awaitable[tuple[str, bytes]]]
"""A host's codec: (picture, width to shrink it to, quality from 0 to 1) gives (MIME type, file)."""

_QUALITY = 0.6
_SMALLEST_PX = 64


async def fit(picture: Picture, encode: Encoder, width_px: int, max_bytes: int) -> tuple[str, bytes]:
    """The picture encoded at up to `width_px`, and narrower if that is what `max_bytes` takes."""
    width_px = min(width_px, picture.shape[1])
    while True:
        mime_type, data = await encode(picture, width_px, _QUALITY)
        if len(data) <= max_bytes or width_px <= _SMALLEST_PX:
            return mime_type, data
        # Size goes roughly with area. Aiming a little under makes the second try the last.
        width_px = max(_SMALLEST_PX, int(width_px * (0.92 * max_bytes / len(data)) ** 0.55))
