"""Choosing colour: limited palettes, and the tubes that mix to a colour."""

from collections.abc import Sequence
from itertools import combinations_with_replacement

import numpy as np

from sable.imaging.colour import difference, to_hex
from sable.imaging.grid import Grid
from sable.media.medium import mixture
from sable.media.oil.materials.tubes import WHITE, over, paint_of
from sable.media.reports import Recipe, palettes

PALETTES = palettes(
    ("sunny", "clear, bright, clean mixtures", "cobalt cadmium-yellow cadmium-red ultramarine"),
    ("earth", "quiet and warm", "yellow-ochre ultramarine burnt-sienna burnt-umber"),
    ("garden", "fresh leaves and petals", "sap-green lemon-yellow quinacridone-rose ultramarine"),
    ("grey-day", "mist, rain, storm", "paynes-grey raw-umber naples-yellow indigo"),
    ("dusk", "warm light in violet air", "ultramarine cadmium-orange quinacridone-rose burnt-umber"),
    ("night", "deep blue with a few lamps", "indigo cobalt cadmium-yellow ivory-black"),
    ("coast", "sea, sand and wind", "cerulean naples-yellow cadmium-red paynes-grey"),
    ("skin", "faces, pale to dark", "yellow-ochre cadmium-red cobalt burnt-umber"),
)

_RATIOS = np.array([(1, 9), (1, 5), (1, 3), (1, 2), (1, 1), (2, 1), (3, 1), (5, 1), (9, 1)])
_WHITES = np.array([0, 0.06, 0.12, 0.2, 0.3, 0.45, 0.7, 1, 1.5, 2.2, 3.5, 5, 8, 14, 25])
"""The parts of white that are tried, to each part of colour."""
_COVERS = 0.7


def recipes(wanted: str, tubes: Sequence[str], count: int) -> list[Recipe]:
    """The mixtures of one or two tubes and white that come nearest to a colour, the best first."""
    pairs = list(combinations_with_replacement([tube for tube in tubes if tube != WHITE] or [WHITE], 2))
    paints = np.array([[paint_of(tube) for tube in pair] for pair in pairs])
    tinted: Grid = np.einsum("ptc,rt->cpr", paints, _RATIOS / _RATIOS.sum(axis=1, keepdims=True))[..., None]
    tinted = (tinted + np.multiply.outer(paint_of(WHITE), _WHITES)[:, None, None]).reshape(4, len(pairs), -1)
    colours = np.moveaxis(over(tinted, 9, np.zeros(1, np.float32)) * 255 + 0.5, 0, -1).astype(np.uint8)
    misses = difference(colours, wanted)
    found = []
    for i in np.argsort(misses.min(axis=1) - [one == other for one, other in pairs], kind="stable")[:count]:
        ratio, white = divmod(best := int(misses[i].argmin()), _WHITES.size)
        parts = dict(zip(pairs[i], _RATIOS[ratio].tolist(), strict=True))
        parts |= {WHITE: round(_WHITES[white] * sum(parts.values()), 2)} if white else {}
        found.append(Recipe(mixture(parts), _COVERS, to_hex(colours[i, best]), float(misses[i, best])))
    return found
