"""What a photo's file holds besides its pixels, where decoders differ or fail over it.

Browsers do not agree on the orientation of a PNG or a WebP, so both codecs take it out and apply it here.
"""

import struct
from contextlib import suppress

import numpy as np

from sable.imaging import png
from sable.imaging.picture import Picture

_PIXEL_CHUNKS = b"IHDR", b"PLTE", b"tRNS", b"IDAT", b"IEND"
_COLOUR_CHUNKS = b"cICP", b"iCCP", b"sRGB", b"gAMA", b"cHRM"
_ORIENTATION_TAG = 0x112
_TURNS = {2: (0, True), 3: (2, False), 4: (2, True), 5: (3, True), 6: (3, False), 7: (1, True), 8: (1, False)}
"""For each EXIF orientation, the quarter turns anticlockwise that right it, and whether to mirror it then."""


def stripped(file: bytes) -> bytes:
    """The file without what `exif_in` finds, and if it is a PNG, without its texts or later frames."""
    if file.startswith(png.SIGNATURE):
        return png.only(file, _PIXEL_CHUNKS + _COLOUR_CHUNKS)
    span = _webp_exif(file)
    return file[: span.start] + bytes(len(file[span])) + file[span.stop :]


def pixels_only(file: bytes) -> bytes:
    """The file, and if it is a PNG, only its pixels. Pillow refuses one with a long text or profile."""
    return png.only(file, _PIXEL_CHUNKS) if file.startswith(png.SIGNATURE) else file


def exif_in(file: bytes) -> bytes:
    """The EXIF data of a PNG or a WebP, or nothing."""
    return next((data for kind, data in png.chunks(file) if kind == b"eXIf"), file[_webp_exif(file)])


def upright(picture: Picture, exif: bytes) -> Picture:
    """The picture turned as its EXIF data says."""
    turns, mirror = _TURNS.get(_orientation(exif.removeprefix(b"Exif\0\0")), (0, False))
    turned = np.rot90(picture, turns)
    return np.ascontiguousarray(turned[:, ::-1] if mirror else turned)


def _orientation(tiff: bytes) -> int:
    order = "<" if tiff.startswith(b"II") else ">"
    with suppress(struct.error):
        (start,) = struct.unpack_from(order + "I", tiff, 4)
        (count,) = struct.unpack_from(order + "H", tiff, start)
        for entry in range(count):
            tag, value = struct.unpack_from(order + "H6xH", tiff, start + 2 + 12 * entry)
            if tag == _ORIENTATION_TAG:
                return int(value)
    return 1


def _webp_exif(file: bytes) -> slice:
    at = 12
    while file[8:12] == b"WEBP" and at + 8 <= len(file):
        kind, length = struct.unpack_from("<4sI", file, at)
        if kind == b"EXIF":
            return slice(at + 8, at + 8 + length)
        at += 8 + length + length % 2
    return slice(0, 0)
