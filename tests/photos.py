"""Small photos in every form on which decoders are apt to differ."""

import io
import re
import struct
import zlib

import numpy as np
from PIL import ExifTags, Image

from sable.imaging import icc_writer, png

PATCH_PX = 32
COLOURS = [
    [(128, 128, 128), (200, 60, 40), (60, 160, 80), (50, 70, 190)],
    [(20, 20, 20), (230, 200, 150), (64, 64, 64), (240, 240, 240)],
]
LEVELS = np.array(COLOURS, np.uint8).repeat(PATCH_PX, 0).repeat(PATCH_PX, 1)
CHART = Image.fromarray(LEVELS)

_RAMP = np.linspace(0, 1, 256)
_WIDE = 0.3457, 0.3585, 0.7347, 0.2653, 0.1596, 0.8404, 0.0366, 0.0001
PROPHOTO = icc_writer.matrix_profile(_WIDE, _RAMP**1.8)
LINEAR_GREY = icc_writer.assembled(b"mntrGRAYXYZ ", {b"kTRC": icc_writer.curve_tag(_RAMP)})


def press_profile():
    """A CMYK profile whose inks are duller than the ideal ones, as a table of L*a*b*."""
    c, m, y, k = np.indices((9, 9, 9, 9)).reshape(4, -1) / 8
    lightness = (255 - 90 * c - 100 * m - 20 * y) * (1 - 0.85 * k)
    lab = np.stack([lightness, 128 + (55 * m - 30 * c) * (1 - k), 128 + (65 * y - 40 * c) * (1 - k)], 1)
    head = struct.pack(">4s4x4B9i", b"mft1", 4, 3, 9, 0, *(65536 * np.eye(3, dtype=int).ravel()))
    tables = {
        name: head + bytes(range(256)) * 4 + values.astype(np.uint8).tobytes() + bytes(range(256)) * 3
        for name, values in ((b"A2B0", lab), (b"A2B1", lab * [0.8, 1, 1]))  # Perceptual, and colorimetric.
    }
    return icc_writer.assembled(b"prtrCMYKLab ", tables)


def patches(image):
    """The colour at the middle of each patch."""
    return np.asarray(image, int)[PATCH_PX // 2 :: PATCH_PX, PATCH_PX // 2 :: PATCH_PX, :3]


def saved(image, image_format="PNG", **options):
    image.save(file := io.BytesIO(), image_format, **{"quality": 98, "subsampling": "4:4:4"} | options)
    return file.getvalue()


def with_chunks(file, at=33, **chunks):
    """A PNG with more chunks, by default just after its header."""
    return file[:at] + b"".join(png._chunk(kind.encode(), data) for kind, data in chunks.items()) + file[at:]


def deep(levels, colour_type):
    """A PNG of 16 bits, which Pillow can write only in grey."""
    height, width = levels.shape[:2]
    rows = b"".join(b"\0" + (row.astype(int) * 257).astype(">u2").tobytes() for row in levels)
    header = struct.pack(">IIBBBBB", width, height, 16, colour_type, 0, 0, 0)
    return with_chunks(png.SIGNATURE, IHDR=header, IDAT=zlib.compress(rows), IEND=b"")


def numbers(*values):
    return struct.pack(f">{len(values)}I", *(round(value * 100_000) for value in values))


def turned(orientation, endian=">"):
    exif = Image.Exif()
    exif.endian, exif[ExifTags.Base.Make], exif[ExifTags.Base.Orientation] = endian, "A camera", orientation
    return exif.tobytes()


def of_every_kind():
    """Files by name. Each is one that some decoder reads in its own way."""
    plain, grey, alpha = saved(CHART), CHART.convert("L"), LEVELS[::-1, :, 1]
    sheer, palette, cmyk = np.dstack([LEVELS, alpha]), CHART.quantize(), CHART.convert("CMYK")
    linear, wide, cut = numbers(1), saved(CHART, icc_profile=PROPHOTO), PROPHOTO[:300]
    xmp = b'<x:xmpmeta xmlns:x="adobe:ns:meta/"><rdf:Description tiff:Orientation="6"/></x:xmpmeta>'
    return {
        "linear gAMA": with_chunks(plain, gAMA=linear),
        "the usual gAMA": with_chunks(plain, gAMA=numbers(0.45455)),
        "gAMA and cHRM": with_chunks(plain, gAMA=numbers(0.55556), cHRM=numbers(*_WIDE)),
        "cHRM of zeros": with_chunks(plain, gAMA=linear, cHRM=bytes(32)),
        "gAMA with a wrong checksum": with_chunks(plain, gAMA=linear).replace(linear, numbers(0.9), 1),
        "sRGB over gAMA": with_chunks(plain, sRGB=b"\0", gAMA=linear),
        "gAMA over a cut profile": with_chunks(saved(CHART, icc_profile=cut), gAMA=linear),
        "cICP over a profile": with_chunks(wide, cICP=bytes([12, 13, 0, 1])),
        "cICP of video": with_chunks(plain, cICP=bytes([9, 1, 0, 1])),
        "HDR by PQ": with_chunks(plain, cICP=bytes([12, 16, 0, 1])),
        "HDR by HLG": with_chunks(plain, cICP=bytes([1, 18, 0, 1])),
        "AVIF in P3": re.sub(rb"(?s)(?<=colrnclx)....", bytes([0, 12, 0, 1]), saved(CHART, "AVIF")),
        "grey with a profile": saved(grey, "JPEG", icc_profile=LINEAR_GREY),
        "grey with a colour profile": saved(grey, icc_profile=PROPHOTO),
        "colour with a grey profile": saved(CHART, "JPEG", icc_profile=LINEAR_GREY),
        "a sheer palette with a profile": saved(palette, transparency=b"\0\x60\xb0", icc_profile=PROPHOTO),
        "alpha with a profile": saved(Image.fromarray(sheer), "WEBP", icc_profile=PROPHOTO),
        "CMYK": saved(cmyk, "JPEG"),
        "CMYK with a profile": saved(cmyk, "JPEG", icc_profile=press_profile()),
        "a cut profile": saved(CHART, "JPEG", icc_profile=cut),
        "a large profile": saved(CHART, icc_profile=PROPHOTO + bytes(2_000_000)),
        "a large text": with_chunks(plain, zTXt=b"Comment\0\0" + zlib.compress(bytes(3_000_000))),
        "16-bit with alpha": with_chunks(deep(sheer, 6), gAMA=linear),
        "16-bit with a clear grey": with_chunks(deep(np.asarray(grey), 0), tRNS=b"\x80\x80"),
        "a turned JPEG": saved(CHART, "JPEG", exif=turned(5, "<")),
        "a turned PNG": saved(CHART, exif=turned(7)),
        "a turned WebP": saved(CHART, "WEBP", exif=turned(6)),
        "a turned AVIF": saved(CHART, "AVIF", exif=turned(8)),
        "EXIF after the pixels": with_chunks(plain, -12, eXIf=turned(6)[6:]),
        "cut EXIF": saved(CHART, "JPEG", exif=turned(6)[:19]),
        "turned only in XMP": saved(CHART, "JPEG", xmp=xmp),
    }
