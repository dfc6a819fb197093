"""The tubes, and how paint mixes and covers, after Kubelka and Munk 1931.

Their formulae are applied to sRGB levels and not to light. Three bands of light would let any dark swamp a
mixture, where real spectra overlap and are gentler.
"""

from functools import lru_cache
from typing import NamedTuple

import numpy as np

from sable.document.mark import WATER
from sable.imaging.colour import levels_of
from sable.imaging.grid import Grid
from sable.media.pigment_parser import PigmentParser

WHITE = "titanium-white"
_HIDING = 17
"""The optical depth of an amount of 1, which is about what a loaded brush leaves."""


class Tube(NamedTuple):
    name: str
    masstone: str
    scatter: float
    """How well the paint covers. Under 0.3 it is a glazing colour."""


TUBES = {
    WHITE: Tube("Titanium White", "#fbfaf5", 1.9),
    "lead-white": Tube("Lead White", "#f7f0df", 0.9),
    "naples-yellow": Tube("Naples Yellow", "#efcf85", 1.1),
    "lemon-yellow": Tube("Lemon Yellow", "#f6e23c", 0.7),
    "cadmium-yellow": Tube("Cadmium Yellow", "#f9bd1d", 0.8),
    "indian-yellow": Tube("Indian Yellow", "#e08f14", 0.2),
    "cadmium-orange": Tube("Cadmium Orange", "#f0741c", 0.75),
    "cadmium-red": Tube("Cadmium Red", "#cf2c20", 0.7),
    "quinacridone-rose": Tube("Quinacridone Rose", "#9a2048", 0.26),
    "alizarin-crimson": Tube("Alizarin Crimson", "#681422", 0.2),
    "dioxazine-violet": Tube("Dioxazine Violet", "#2a1650", 0.24),
    "ultramarine": Tube("French Ultramarine", "#1c2a78", 0.25),
    "cobalt": Tube("Cobalt Blue", "#2a52a0", 0.42),
    "cerulean": Tube("Cerulean Blue", "#3680b3", 0.62),
    "phthalo-blue": Tube("Phthalo Blue", "#0c2c5e", 0.27),
    "indigo": Tube("Indigo", "#171e33", 0.28),
    "viridian": Tube("Viridian", "#1a4c42", 0.25),
    "sap-green": Tube("Sap Green", "#31461f", 0.24),
    "olive-green": Tube("Olive Green", "#585c2a", 0.5),
    "yellow-ochre": Tube("Yellow Ochre", "#c08a33", 0.7),
    "burnt-sienna": Tube("Burnt Sienna", "#7c351b", 0.29),
    "raw-umber": Tube("Raw Umber", "#4c3b26", 0.36),
    "burnt-umber": Tube("Burnt Umber", "#3a2218", 0.36),
    "paynes-grey": Tube("Payne's Grey", "#232a33", 0.36),
    "ivory-black": Tube("Ivory Black", "#171615", 0.42),
}

PIGMENT_PARSER = PigmentParser(
    {key: tube.name for key, tube in TUBES.items()},
    {
        **dict.fromkeys(("clean", "none", "medium"), WATER),
        "white": WHITE,
        "black": "ivory-black",
        "ultramarine blue": "ultramarine",
        "alizarin": "alizarin-crimson",
        # Watercolour's tubes, so that a score or a scene can be painted in either medium.
        "permanent rose": "quinacridone-rose",
        "peach": "#ef9a7c",
        "aureolin": "lemon-yellow",
        "sepia": "burnt-umber",
        "neutral tint": "paynes-grey",
        "lamp black": "ivory-black",
    },
)


@lru_cache(maxsize=1024)
def paint_of(pigment: str) -> Grid:
    """A pigment's absorption in R, G and B, then scattering. They mix in proportion. Not to be written to."""
    parts, paint = PIGMENT_PARSER.parts(pigment), np.zeros(4, np.float32)
    for key, amount in parts.items():
        if key != WATER:
            shown = (levels_of(TUBES[key].masstone if key in TUBES else key) / 255).clip(0.04, 0.995)
            scatter = TUBES[key].scatter if key in TUBES else 0.3 + 1.1 * shown.mean()
            paint += np.append((1 - shown) ** 2 / (2 * shown), 1) * (scatter * amount / sum(parts.values()))
    return paint


def over(paint: Grid, amount: Grid | float, under: Grid) -> Grid:
    """The colour of a film of paint over another, as levels from 0 to 1. Channels are the first axis."""
    depth = amount * _HIDING
    scatter, absorb = paint[3] * depth, paint[:3] * depth
    root = np.sqrt(absorb * (absorb + 2 * scatter) + 1e-8)
    root /= np.tanh(root)
    absorb += scatter
    return (scatter + under * (root - absorb)) / (absorb - under * scatter + root)
