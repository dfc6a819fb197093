"""PNG files written a strip at a time, with a text inside. No codec at hand does either in the browser."""

import struct
import zlib
from collections.abc import Container, Iterator

import numpy as np

from sable.imaging.picture import Picture, Unreadable

SIGNATURE = b"\x89PNG\r\n\x1a\n"
MAX_TEXT_BYTES = 100_000_000

_TEXT = b"Sable\0\1\0\0\0"
"""How an iTXt chunk begins: its keyword, deflated, in no language."""
_MOST_IN_A_CHUNK = 1_000_000
"""Pillow refuses a PNG in which a text unpacks to over 1 MiB, and libpng a chunk of over 8 MB."""
_LONG_TEXT = b"saBl"
"""The private chunks that hold a longer text, deflated. Other readers pass over them."""
_FROM_THE_LEFT = 1


class Writer:
    """Writes a PNG in parts: `start`, then `rows` for each strip from the top, then `end`."""

    def __init__(self) -> None:
        # Paper's grain has few repeats to find, so looking only for runs is smaller as well as faster.
        self._packer = zlib.compressobj(strategy=zlib.Z_RLE)

    def start(self, width: int, height: int, text: str) -> bytes:
        header = _chunk(b"IHDR", struct.pack(">IIBBBBB", width, height, 8, 2, 0, 0, 0))
        return SIGNATURE + header + _chunk(b"sRGB", b"\0") + _text_chunks(text.encode())

    def rows(self, strip: Picture) -> bytes:
        levels = strip[..., :3].reshape(len(strip), -1)
        lines = np.insert(levels, 0, _FROM_THE_LEFT, axis=1)
        lines[:, 4:] -= levels[:, :-3]
        return _chunk(b"IDAT", self._packer.compress(lines.tobytes()))

    def end(self) -> bytes:
        return _chunk(b"IDAT", self._packer.flush()) + _chunk(b"IEND", b"")


def text_in(file: bytes) -> str | None:
    """The text that Writer put in a PNG, or None. A picture editor usually drops it when it saves."""
    pieces = []
    for kind, data in chunks(file):
        if kind == b"iTXt" and data.startswith(_TEXT):
            return _unpacked(data.removeprefix(_TEXT))
        if kind == _LONG_TEXT:
            pieces.append(data)
    return _unpacked(b"".join(pieces)) if pieces else None


def chunks(file: bytes) -> Iterator[tuple[bytes, bytes]]:
    """The kind and the data of each chunk of a PNG. Any other file has none."""
    return ((kind, data) for kind, data, _ in _chunks_as_stored(file))


def only(file: bytes, kinds: Container[bytes]) -> bytes:
    """A PNG without its chunks of other kinds, or those optional ones whose checksum is wrong."""
    return SIGNATURE + b"".join(
        stored
        for kind, data, stored in _chunks_as_stored(file)
        if kind in kinds and (kind[:1].isupper() or stored == _chunk(kind, data))
    )


def _chunks_as_stored(file: bytes) -> Iterator[tuple[bytes, bytes, bytes]]:
    at, kind = len(SIGNATURE), b""
    while file.startswith(SIGNATURE) and at + 8 <= len(file) and kind != b"IEND":
        length, kind = struct.unpack_from(">I4s", file, at)
        stored = file[at : at + length + 12]
        yield kind, stored[8 : 8 + length], stored
        at += len(stored)


def _text_chunks(text: bytes) -> bytes:
    packed = zlib.compress(text)
    if len(text) <= _MOST_IN_A_CHUNK:
        return _chunk(b"iTXt", _TEXT + packed)
    starts = range(0, len(packed), _MOST_IN_A_CHUNK)
    return b"".join(_chunk(_LONG_TEXT, packed[at : at + _MOST_IN_A_CHUNK]) for at in starts)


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
