"""Painting small studies, and measuring them as one would a scan."""

import numpy as np

from sable import Studio
from sable.commands import COMMANDS
from sable.document.parsing import read

DRY = 130
"""Seconds after which any mark is dry."""


def rect(x, y, width, height):
    return f"M {x} {y} h {width} v {height} h {-width} Z"


def disc(x, y, r):
    return f"M {x - r} {y} a {r} {r} 0 1 0 {2 * r} 0 a {r} {r} 0 1 0 {-2 * r} 0 Z"


def wash(path, pigment="phthalo-blue", water=0.6, opacity=0.4, **more):
    return {"path": path, "fill": True, "pigment": pigment, "water": water, "opacity": opacity, **more}


def line(path, pigment="phthalo-blue", water=0.5, opacity=0.5, **more):
    return wash(path, pigment, water, opacity, fill=False, **more)


def do(studio, command, author="agent", **arguments):
    """A command without the picture that a tool would draw and encode."""
    return studio.session.do(read(arguments, COMMANDS[command]), author)


def painted(*strokes, **sheet):
    studio = Studio()
    do(studio, "sheet", **sheet)
    if strokes:
        do(studio, "paint", strokes=strokes)
    return studio


def fresh_canvas(studio, scale=1):
    """The painting on a new canvas, which has seen nothing else."""
    session = studio.session
    canvas = session.medium.canvas(session.sheet, scale)
    canvas.show(session.painting)
    while canvas.work():
        pass
    return canvas


def fresh_pixels(studio, scale=1):
    canvas = fresh_canvas(studio, scale)
    return canvas.pixels(canvas.window)[..., :3]


def densities(studio):
    """-log of each pixel over bare paper, by channel."""
    bare = painted(paper=studio.session.sheet.paper, shape=studio.session.sheet.shape).pixels()
    return np.log(bare.astype(float) / studio.pixels())


def density(*strokes, **sheet):
    return densities(painted(*strokes, **sheet)).mean(axis=2)


def lab(rgb):
    """CIE L*a*b* under D65, written from the standard rather than with the product's own conversion."""
    level = np.asarray(rgb) / 255
    linear = np.where(level <= 0.04045, level / 12.92, ((level + 0.055) / 1.055) ** 2.4)
    to_xyz = np.array([[0.4124, 0.3576, 0.1805], [0.2126, 0.7152, 0.0722], [0.0193, 0.1192, 0.9505]])
    xyz = linear @ to_xyz.T / to_xyz.sum(axis=1)
    x, y, z = np.moveaxis(np.where(xyz > 0.008856, np.cbrt(xyz), 7.787 * xyz + 16 / 116), -1, 0)
    return np.stack([116 * y - 16, 500 * (x - y), 200 * (y - z)], axis=-1)


def colour(*strokes, **sheet):
    """Mean L*a*b* of the middle of a wash over rect(100, 100, 300, 300)."""
    return lab(painted(*strokes, **sheet).pixels()[130:370, 130:370]).mean(axis=(0, 1))


def smoothed(values, size):
    """Means of size x size windows, the same shape as `values`."""
    windows = np.lib.stride_tricks.sliding_window_view(np.pad(values, size // 2, mode="edge"), (size, size))
    return windows.mean(axis=(2, 3))


def edge_width(profile):
    """The distance over which a falling profile goes from 80% to 20% of its first value."""
    return 1 + int(((profile < 0.8 * profile[0]) & (profile > 0.2 * profile[0])).sum())
