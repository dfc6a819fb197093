"""SVG path data as lines and cubic curves in absolute coordinates, and written out again."""

import cmath
import math
from collections.abc import Callable, Iterable
from typing import NamedTuple

from svg.path import Arc

from sable.geometry.path_parser import commands

Segment = tuple[complex, ...]
"""A line (two points) or a cubic Bézier curve (four). A point is x + iy."""

_NEGLIGIBLE = 1e-6


class Subpath(NamedTuple):
    segments: list[Segment]
    closed: bool


def parse(data: str) -> list[Subpath]:
    """The subpaths that draw something. A path that only moves is the point where it stops."""
    subpaths: list[Subpath] = []
    segments: list[Segment] = []
    here = start = handle = 0j
    last = ""
    for command, numbers in commands(data):
        kind = command.upper()
        origin = 0j if kind == command else here
        if kind == "H":
            points = [complex(origin.real + numbers[0], here.imag)]
        elif kind == "V":
            points = [complex(here.real, origin.imag + numbers[0])]
        else:
            pairs = numbers[-2:] if kind == "A" else numbers
            points = [origin + complex(pairs[i], pairs[i + 1]) for i in range(0, len(pairs), 2)] or [start]
        if kind in "ST":
            follows_its_kind = last in ("CS" if kind == "S" else "QT")
            points.insert(0, 2 * here - handle if follows_its_kind else here)
        end = points[-1]
        if kind == "M":
            start = end
        elif kind == "A":
            segments += _arc(here, numbers, end)
        elif kind in "QT":
            segments.append((here, (here + 2 * points[0]) / 3, (end + 2 * points[0]) / 3, end))
        else:
            segments.append((here, *points))
        if kind in "MZ" and segments:
            subpaths.append(Subpath(segments, closed=kind == "Z"))
            segments = []
        here, handle, last = end, points[len(points) - 2], kind
    if segments or not subpaths:
        subpaths.append(Subpath(segments or [(here, here)], closed=False))
    return subpaths


def _arc(start: complex, numbers: list[float], end: complex) -> list[Segment]:
    """An arc as one cubic per quarter turn or less, which is true to 0.03% of the radius."""
    rx, ry, rotation, large, sweep = abs(numbers[0]), abs(numbers[1]), *numbers[2:5]
    if min(rx, ry, abs(end - start)) < _NEGLIGIBLE:
        return [(start, end)]
    arc = Arc(start, complex(rx, ry), rotation, bool(large), bool(sweep), end)
    count = max(1, math.ceil(abs(arc.delta) / 90))
    step = math.radians(arc.delta) / count
    handle = 4j / 3 * math.tan(step / 4)
    tilt = cmath.rect(arc.radius_scale, math.radians(rotation))
    cubics: list[Segment] = []
    for i in range(count):
        a, b = (cmath.rect(1, math.radians(arc.theta) + step * k) for k in (i, i + 1))
        on_circle = a, a * (1 + handle), b * (1 - handle), b
        cubics.append(tuple(arc.center + tilt * complex(p.real * rx, p.imag * ry) for p in on_circle))
    return cubics


def transformed(data: str, move: Callable[[complex], complex]) -> str:
    """The path after an affine map."""
    moved = [Subpath([tuple(map(move, each)) for each in curves], closed) for curves, closed in parse(data)]
    return spelled(moved)


def spelled(subpaths: list[Subpath]) -> str:
    """Path data in absolute lines and cubics, to a hundredth of a unit."""

    def spell(point: complex) -> str:
        return f"{round(point.real, 2) + 0:.10g} {round(point.imag, 2) + 0:.10g}"

    words = []
    for segments, closed in subpaths:
        words += ["M", spell(segments[0][0])]
        for segment in segments[:-1] if closed else segments:
            words += ["L" if len(segment) == 2 else "C", *map(spell, segment[1:])]
        words += ["Z"] * closed
    return " ".join(words)


def polygons(rings: Iterable[list[complex]]) -> str:
    return " ".join("M" + "L".join(f"{p.real:.1f} {p.imag:.1f}" for p in ring) + "Z" for ring in rings)
