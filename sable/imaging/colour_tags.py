"""The colour space that a PNG or an AVIF declares, as an ICC profile that ImageCms can apply.

The order of precedence is that of PNG's third edition, and the numbered spaces are those of ITU-T H.273.
Where those leave a choice, this makes Chromium's, so that a photo reads as it does in the page.
"""

import re
import struct
import zlib
from contextlib import suppress
from itertools import takewhile

import numpy as np

from sable.imaging import colour, icc_writer, png

_MAX_PROFILE_BYTES = 30_000_000
_UNSAID = 2
_D65, _ILLUMINANT_C = (0.3127, 0.329), (0.31, 0.316)
_P3 = 0.68, 0.32, 0.265, 0.69, 0.15, 0.06
_PRIMARIES = {
    1: (*_D65, 0.64, 0.33, 0.3, 0.6, 0.15, 0.06),
    4: (*_ILLUMINANT_C, 0.67, 0.33, 0.21, 0.71, 0.14, 0.08),
    5: (*_D65, 0.64, 0.33, 0.29, 0.6, 0.15, 0.06),
    **dict.fromkeys((6, 7), (*_D65, 0.63, 0.34, 0.31, 0.595, 0.155, 0.07)),
    8: (*_ILLUMINANT_C, 0.681, 0.319, 0.243, 0.692, 0.145, 0.049),
    9: (*_D65, 0.708, 0.292, 0.17, 0.797, 0.131, 0.046),
    10: (1 / 3, 1 / 3, 1, 0, 0, 1, 0, 0),
    11: (0.314, 0.351, *_P3),
    12: (*_D65, *_P3),
    22: (*_D65, 0.63, 0.34, 0.295, 0.605, 0.155, 0.077),
}
"""The x and y of white, red, green and blue."""
_LEVELS = np.arange(256) / 255
_SRGB, _VIDEO, _PQ, _HLG, _REC_2020 = 13, (1, 6, 14, 15), 16, 18, 9
_CURVES = {
    **dict.fromkeys((*_VIDEO, 11), _LEVELS**2.4),
    4: _LEVELS**2.2,
    5: _LEVELS**2.8,
    7: np.where(_LEVELS < 0.0913, _LEVELS / 4, ((_LEVELS + 0.1115) / 1.1115) ** (1 / 0.45)),
    8: _LEVELS,
    _SRGB: colour.linear(np.arange(256, dtype=np.uint8)),
    17: np.minimum(52.37 / 48 * _LEVELS**2.6, 1),
}
"""The light that each level stands for."""
_TONE_MAP = (
    (0, 203, 244, 302, 377, 468, 576, 701, 842, 1000),
    (0, 0.5, 0.579, 0.653, 0.723, 0.787, 0.848, 0.903, 0.954, 1.0),
)
"""Nits of an HDR photo's brightest channel, and the light that shows them. Diffuse white takes half."""


def declared_in(file: bytes) -> bytes:
    """The profile for a file's colours, or nothing if it declares none that can be used."""
    if file[4:8] == b"ftyp" and (found := re.search(rb"(?s)colrnclx\0(.)\0(.)", file)):
        primaries, curve = found[1][0], found[2][0]
        return _numbered(
            1 if primaries == _UNSAID else primaries, _SRGB if curve in (_UNSAID, *_VIDEO) else curve
        )
    chunks = dict(takewhile(lambda chunk: chunk[0] != b"IDAT", png.chunks(file)))
    for declared in (_by_numbers, _embedded, _by_gamma):
        with suppress(LookupError, ValueError, ArithmeticError, struct.error, zlib.error):
            if profile := declared(chunks):
                return profile
    return b""


def _numbered(primaries: int, curve: int) -> bytes:
    if primaries not in _PRIMARIES:
        return b""
    if curve in (_PQ, _HLG):
        return icc_writer.table_profile(_tone_mapped(primaries, curve))
    return icc_writer.matrix_profile(_PRIMARIES[primaries], _CURVES[curve]) if curve in _CURVES else b""


def _tone_mapped(primaries: int, curve: int) -> icc_writer.Floats:
    """The XYZ that shows each colour of an HDR photo (ITU-R BT.2100), at every fifth level."""
    levels = np.stack(np.meshgrid(*[_LEVELS[::5]] * 3, indexing="ij"), axis=-1)
    widest = icc_writer.to_xyz(_PRIMARIES[_REC_2020])
    widen = np.linalg.solve(widest, icc_writer.to_xyz(_PRIMARIES[primaries])).T
    if curve == _PQ:
        root = levels ** (1 / 78.84375)
        nits = 10_000 * ((root - 0.8359375).clip(0) / (18.8515625 - 18.6875 * root)) ** 6.277395 @ widen
    else:
        bright = (np.exp((levels - 0.55991) / 0.17883) + 0.28467) / 12
        scene = np.where(levels <= 0.5, levels**2 / 3, bright) @ widen
        nits = 1000 * scene * (scene @ [[0.2627], [0.678], [0.0593]]).clip(0) ** 0.2
    peak = nits.max(axis=-1, keepdims=True).clip(1e-6)
    return (nits * np.interp(peak, *_TONE_MAP) / peak) @ widest.T


def _by_numbers(chunks: dict[bytes, bytes]) -> bytes:
    primaries, curve, matrix, full_range = chunks[b"cICP"]
    return _numbered(primaries, curve) if (matrix, full_range) == (0, 1) else b""


def _embedded(chunks: dict[bytes, bytes]) -> bytes:
    _name, _, packed = chunks[b"iCCP"].partition(b"\0\0")
    profile = zlib.decompressobj().decompress(packed, _MAX_PROFILE_BYTES)
    length, signature = struct.unpack_from(">I32x4s", profile)
    return profile if signature == b"acsp" and length <= len(profile) else b""


def _by_gamma(chunks: dict[bytes, bytes]) -> bytes:
    if b"sRGB" in chunks:
        return b""
    gamma = struct.unpack(">I", chunks[b"gAMA"])[0] / 100_000
    curve = _LEVELS ** (1 / gamma)
    if len(given := chunks.get(b"cHRM", b"")) == 32:
        return icc_writer.matrix_profile([each / 100_000 for each in struct.unpack(">8I", given)], curve)
    # Editors write a gamma of 1 / 2.2 to mean sRGB.
    return b"" if abs(2.2 * gamma - 1) < 0.05 else icc_writer.matrix_profile(_PRIMARIES[1], curve)
