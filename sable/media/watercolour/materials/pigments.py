"""The tubes, and the optical density of any load of any mixture of them."""

import math
from functools import lru_cache
from typing import NamedTuple

import numpy as np

from sable.document.mark import WATER
from sable.imaging.grid import Grid
from sable.media.pigment_parser import PigmentParser
from sable.media.watercolour.compositing.density import density_of

TINT_LOAD = 0.34


class Tube(NamedTuple):
    name: str
    masstone: str
    """The colour on white at full load."""
    tint: str
    """The colour at TINT_LOAD. Giving this as well holds the hue where a painter expects it."""
    granulation: float
    staining: float


TUBES = {
    "quinacridone-rose": Tube("Quinacridone Rose", "#c31d51", "#f5a1c3", 0.05, 0.85),
    "permanent-rose": Tube("Permanent Rose", "#d93167", "#f9b3cb", 0.05, 0.7),
    "alizarin-crimson": Tube("Alizarin Crimson", "#881a2e", "#e89daa", 0.1, 0.8),
    "cadmium-red": Tube("Cadmium Red", "#d4301f", "#f9a692", 0.25, 0.3),
    "peach": Tube("Peach Blossom", "#ef8467", "#fdd5c1", 0.08, 0.35),
    "cadmium-orange": Tube("Cadmium Orange", "#f26f17", "#fec98a", 0.2, 0.25),
    "cadmium-yellow": Tube("Cadmium Yellow", "#f9b315", "#fee88a", 0.2, 0.25),
    "aureolin": Tube("Aureolin", "#f5d224", "#fdf39e", 0.05, 0.4),
    "naples-yellow": Tube("Naples Yellow", "#eec97a", "#fcefcf", 0.3, 0.15),
    "ultramarine": Tube("French Ultramarine", "#21379a", "#9ab5f0", 0.9, 0.3),
    "cobalt": Tube("Cobalt Blue", "#2655b3", "#a3c5f1", 0.6, 0.25),
    "cerulean": Tube("Cerulean Blue", "#2b7ebc", "#a8d6ef", 0.85, 0.2),
    "phthalo-blue": Tube("Phthalo Blue", "#14437e", "#73c0e8", 0.03, 0.95),
    "indigo": Tube("Indigo", "#1d2636", "#8da1bc", 0.5, 0.6),
    "dioxazine-violet": Tube("Dioxazine Violet", "#38205e", "#b49ddc", 0.1, 0.85),
    "viridian": Tube("Viridian", "#1d6a59", "#9dd8c6", 0.7, 0.3),
    "sap-green": Tube("Sap Green", "#3b5a24", "#b3cf86", 0.15, 0.55),
    "olive-green": Tube("Olive Green", "#4f5323", "#c6c78a", 0.3, 0.45),
    "yellow-ochre": Tube("Yellow Ochre", "#c3862e", "#f3d9a0", 0.55, 0.25),
    "burnt-sienna": Tube("Burnt Sienna", "#8d3f1d", "#ebb68d", 0.75, 0.35),
    "raw-umber": Tube("Raw Umber", "#61482b", "#d3be9d", 0.65, 0.3),
    "sepia": Tube("Sepia", "#32261d", "#b59f8c", 0.45, 0.5),
    "paynes-grey": Tube("Payne's Grey", "#262e37", "#9eacb9", 0.55, 0.45),
    "neutral-tint": Tube("Neutral Tint", "#2d2b33", "#a8a4af", 0.35, 0.55),
    "lamp-black": Tube("Lamp Black", "#1f1f20", "#9a9a9c", 0.3, 0.6),
}

PIGMENT_PARSER = PigmentParser(
    {key: tube.name for key, tube in TUBES.items()},
    {
        "ultramarine blue": "ultramarine",
        "alizarin": "alizarin-crimson",
        "clean water": WATER,
        "clear water": WATER,
    },
    no_white=" There is no white: leave the paper bare, or lift.",
)


class Ink(NamedTuple):
    """Pigment that travels together in a wash."""

    density: tuple[float, ...]
    granulation: float
    staining: float


@lru_cache(maxsize=4096)
def inks(pigment: str, load: float) -> tuple[Ink, ...]:
    """What a load of paint leaves: no ink for water, one for a tube, and for a mixture up to two.

    The heavy pigments of a mixture settle apart from the fine ones, which is why its colour separates.
    """
    parts = PIGMENT_PARSER.parts(pigment)
    total = sum(parts.values())
    heavy: list[Ink] = []
    fine: list[Ink] = []
    for key, amount in parts.items():
        if key != WATER and load:
            tube = TUBES.get(key) or Tube(key, masstone=key, tint="", granulation=0.3, staining=0.5)
            ink = Ink(tuple(density_at(tube, load) * amount / total), tube.granulation, tube.staining)
            (heavy if tube.granulation >= 0.8 else fine).append(ink)
    return tuple(_merged(group) for group in (heavy, fine) if group)


def _merged(group: list[Ink]) -> Ink:
    weights = [sum(ink.density) + 1e-9 for ink in group]
    return Ink(
        tuple(float(sum(channel)) for channel in zip(*(ink.density for ink in group), strict=True)),
        float(np.average([ink.granulation for ink in group], weights=weights)),
        float(np.average([ink.staining for ink in group], weights=weights)),
    )


def density_at(tube: Tube, load: float | Grid) -> Grid:
    """A load's density: in each channel, the power of the load that fits the tint and the masstone."""
    masstone = density_of(tube.masstone)
    power = np.log(density_of(tube.tint) / masstone) / math.log(TINT_LOAD) if tube.tint else 1.25
    return masstone * load**power


def character(tube: Tube) -> str:
    """How a tube behaves, in a painter's words."""
    traits = {
        "granulates": tube.granulation >= 0.6,
        "smooth": tube.granulation <= 0.15,
        "stains": tube.staining >= 0.7,
        "lifts well": tube.staining <= 0.3,
    }
    return ", ".join(trait for trait, has in traits.items() if has)
