"""PNG files written a strip at a time, with a text inside. No codec at hand does either in the browser."""

import struct
import zlib

import numpy as np

from sable.imaging.picture import Picture, Unreadable

SIGNATURE = b"\x89PNG\r\n\x1a\n"
MAX_TEXT_BYTES = 100_000_000

_TEXT = b"Sable\0\1\0\0\0"
"""How an iTXt chunk begins: its keyword, deflated, in no language."""
_FROM_THE_LEFT = 1


class Writer:
    """Writes a PNG in parts: `start`, then `rows` for each strip from the top, then `end`."""

    def __init__(self) -> None:
        # Paper's grain has few repeats to find, so looking only for runs is smaller as well as faster.
        self._packer = zlib.compressobj(strategy=zlib.Z_RLE)

    def start(self, width: int, height: int, text: str) -> bytes:
        header = _chunk(b"IHDR", struct.pack(">IIBBBBB", width, height, 8, 2, 0, 0, 0))
        metadata = _chunk(b"sRGB", b"\0") + _chunk(b"iTXt", _TEXT + zlib.compress(text.encode()))
        return SIGNATURE + header + metadata

    def rows(self, strip: Picture) -> bytes:
        levels = strip[..., :3].reshape(len(strip), -1)
        lines = np.insert(levels, 0, _FROM_THE_LEFT, axis=1)
        lines[:, 4:] -= levels[:, :-3]
        return _chunk(b"IDAT", self._packer.compress(lines.tobytes()))

    def end(self) -> bytes:
        return _chunk(b"IDAT", self._packer.flush()) + _chunk(b"IEND", b"")


def text_in(file: bytes) -> str | None:
    """The text that Writer put in a PNG, or None. A picture editor usually drops it when it saves."""
    at = len(SIGNATURE)
    while file.startswith(SIGNATURE) and at + 8 <= len(file):
        length, kind = struct.unpack_from(">I4s", file, at)
        if kind == b"iTXt" and file.startswith(_TEXT, at + 8):
            return _unpacked(file[at + 8 + len(_TEXT) : at + 8 + length])
        at += length + 12
    return None


def _unpacked(data: bytes) -> str:
    unpacker = zlib.decompressobj()
    try:
        text = unpacker.decompress(data, MAX_TEXT_BYTES).decode()
    except (zlib.error, UnicodeError):
        raise Unreadable("holds a painting that is damaged") from None
    if not unpacker.eof:
        raise Unreadable(f"holds a painting that is cut short, or of over {MAX_TEXT_BYTES:,} bytes")
    return text


def _chunk(kind: bytes, data: bytes) -> bytes:
    return struct.pack(">I", len(data)) + kind + data + struct.pack(">I", zlib.crc32(data, zlib.crc32(kind)))
