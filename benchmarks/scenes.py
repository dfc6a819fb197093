"""Scenes to time: read from a folder, or made up with the same mix of marks as the original was timed on."""

import cmath
import json
import math
import random
from pathlib import Path
from typing import Any, NamedTuple

import msgspec

from sable.document.painting import Painting
from sable.geometry.curves import transformed

Scene = list[dict[str, Any]]

_PIGMENTS = (
    "cerulean",
    "ultramarine",
    "indigo",
    "sap-green",
    "yellow-ochre",
    "burnt-sienna",
    "permanent-rose",
)


class _MarkSize(NamedTuple):
    """How many marks of one size a scene has, and the width and height of a typical one's box."""

    number: int
    width: float
    height: float


_MIXES = {  # Big washes, medium washes and small strokes.
    "study20": (_MarkSize(6, 980, 175), _MarkSize(6, 215, 85), _MarkSize(8, 85, 80)),
    "sketch200": (_MarkSize(10, 850, 150), _MarkSize(50, 85, 40), _MarkSize(140, 21, 25)),
    "portrait900": (_MarkSize(10, 400, 425), _MarkSize(250, 47, 62), _MarkSize(630, 22, 44)),
    "full3000": (_MarkSize(30, 640, 90), _MarkSize(720, 60, 29), _MarkSize(2250, 20, 22)),
}


def read_scenes(folder: Path) -> dict[str, Scene]:
    """The scenes in a folder, smallest first. Each is a NAME.json that holds {"strokes": [...]}."""
    scenes = {file.stem: json.loads(file.read_bytes())["strokes"] for file in sorted(folder.glob("*.json"))}
    return dict(sorted(scenes.items(), key=lambda item: len(item[1])))


def made_up_scenes() -> dict[str, Scene]:
    return {name: _scene(random.Random(name), *mix) for name, mix in _MIXES.items()}


def _scene(rng: random.Random, big: _MarkSize, medium: _MarkSize, small: _MarkSize) -> Scene:
    def mark(kind: _MarkSize, layer: str, water: float) -> dict[str, Any]:
        size, fill = rng.uniform(0.6, 1.4), kind is not small
        x, y = kind.width * size / 2, kind.height * size / 2
        centre = complex(rng.uniform(x, 1000 - x), rng.uniform(y, 700 - y))
        return {
            "path": blob(rng, centre, x, y) if fill else _flick(rng, centre, x, y),
            "fill": fill,
            "brush": "round" if fill else rng.choice(["round", "liner"]),
            "pigment": rng.choice(_PIGMENTS),
            "water": round(water + rng.uniform(-0.15, 0.15), 2),
            "pressure": round(rng.uniform(0, 0.5), 2),
            "opacity": round(rng.uniform(0.1, 0.5), 2),
            "layer": layer,
        }

    passes = (big, "Ground", 0.78), (medium, "Body", 0.6), (small, "Detail", 0.36)
    return [mark(kind, layer, water) for kind, layer, water in passes for _ in range(kind.number)]


def blob(rng: random.Random, centre: complex, x: float, y: float) -> str:
    spokes = [cmath.rect(rng.uniform(0.9, 1.3), i * math.tau / 7) for i in range(7)]
    corners = [centre + complex(spoke.real * x, spoke.imag * y) for spoke in spokes]
    middles = [(corner + corners[i - 1]) / 2 for i, corner in enumerate(corners)]
    curves = (f"Q {_xy(corner)} {_xy(middles[(i + 1) % 7])}" for i, corner in enumerate(corners))
    return f"M {_xy(middles[0])} {' '.join(curves)} Z"


def _flick(rng: random.Random, centre: complex, x: float, y: float) -> str:
    half = complex(rng.choice([-x, x]), y)
    bend = centre + half * 1j * rng.uniform(-0.4, 0.4)
    return f"M {_xy(centre + half)} Q {_xy(bend)} {_xy(centre - half)}"


def _xy(point: complex) -> str:
    return f"{point.real:.0f} {point.imag:.0f}"


def strokes_of(painting: Painting, shift: int) -> Scene:
    """A painting's marks as strokes again, moved a little so that no path is the same."""
    return [
        msgspec.to_builtins(
            mark.chosen(seed=None, path=transformed(mark.path, lambda p: p + shift * (3 + 1j)))
        )
        for mark in painting.marks.values()
    ]
