"""Writing ICC profiles of version 2 (ICC.1:2001-04), which Pillow can apply but not make."""

import struct
from collections.abc import Sequence

import numpy as np
from numpy.typing import NDArray

Floats = NDArray[np.floating]

_D50 = np.array([0.9642, 1, 0.8249])
_BRADFORD = np.array([[0.8951, 0.2664, -0.1614], [-0.7502, 1.7135, 0.0367], [0.0389, -0.0685, 1.0296]])


def to_xyz(primaries: Sequence[float]) -> Floats:
    """The matrix from linear RGB to XYZ under D50, given the x and y of white, red, green and blue."""
    x, y = np.reshape(primaries, (4, 2)).T
    points = np.array([x, y, 1 - x - y])
    with np.errstate(all="raise"):
        white, inks = points[:, 0] / y[0], points[:, 1:]
        adapted = np.linalg.inv(_BRADFORD) * (_BRADFORD @ _D50 / (_BRADFORD @ white)) @ _BRADFORD
        return adapted @ (inks * np.linalg.solve(inks, white))


def matrix_profile(primaries: Sequence[float], curve: Floats) -> bytes:
    """An RGB profile from its primaries, and the light that each level stands for."""
    tags = {b"wtpt": _xyz_tag(_D50)}
    for letter, column in zip((b"r", b"g", b"b"), to_xyz(primaries).T, strict=True):
        tags |= {letter + b"XYZ": _xyz_tag(column), letter + b"TRC": curve_tag(curve)}
    return assembled(b"mntrRGB XYZ ", tags)


def table_profile(xyz: Floats) -> bytes:
    """An RGB profile from the XYZ at evenly spaced levels, as red x green x blue x 3."""
    identity = 65536 * np.eye(3, dtype=int).ravel()
    head = struct.pack(">4s4x3Bx9i2H", b"mft2", 3, 3, len(xyz), *identity, 2, 2)
    straight, table = b"\0\0\xff\xff" * 3, np.round(32768 * xyz).clip(0, 65535).astype(">u2")
    return assembled(b"scnrRGB XYZ ", {b"A2B0": head + straight + table.tobytes() + straight})


def curve_tag(curve: Floats) -> bytes:
    return struct.pack(">4s4xI", b"curv", len(curve)) + np.round(curve * 65535).astype(">u2").tobytes()


def assembled(spaces: bytes, tags: dict[bytes, bytes]) -> bytes:
    """A profile from its header's class and two colour spaces, and its tags."""
    table, body, start = b"", b"", 132 + 12 * len(tags)
    for name, data in tags.items():
        table += struct.pack(">4sII", name, start + len(body), len(data))
        body += data
    size, white = start + len(body), _xyz_tag(_D50)[8:]
    return struct.pack(">I4xB3x12s12x4s28x12s48xI", size, 2, spaces, b"acsp", white, len(tags)) + table + body


def _xyz_tag(values: Floats) -> bytes:
    return struct.pack(">4s4x3i", b"XYZ ", *(round(65536 * value) for value in values))
