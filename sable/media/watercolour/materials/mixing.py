"""Choosing colour: limited palettes, and the mixture that turns one colour into another."""

from collections.abc import Sequence
from itertools import combinations

import numpy as np

from sable.imaging.colour import difference, to_hex
from sable.imaging.grid import Grid
from sable.media.medium import mixture as mixture_of
from sable.media.reports import Recipe, palettes
from sable.media.watercolour.compositing.density import CLEAR, UNIT, density_of, levels
from sable.media.watercolour.materials.pigments import TUBES, density_at

PALETTES = palettes(
    ("sunny", "clear, bright, clean mixtures", "phthalo-blue aureolin quinacridone-rose indigo"),
    ("earth", "quiet, warm, grainy", "yellow-ochre ultramarine burnt-sienna sepia"),
    ("garden", "fresh leaves and petals", "sap-green cadmium-yellow permanent-rose indigo"),
    ("grey-day", "mist, rain, winter", "cobalt raw-umber cadmium-orange paynes-grey"),
    ("autumn", "glowing rust and gold", "burnt-sienna cadmium-yellow cobalt sepia"),
    ("dusk", "warm light in violet air", "ultramarine quinacridone-rose cadmium-orange neutral-tint"),
    ("night", "deep blue with a few lamps", "indigo dioxazine-violet cadmium-yellow lamp-black"),
    ("coast", "sea, sand and wind", "cerulean naples-yellow cadmium-red indigo"),
    ("blossom", "pale and tender", "permanent-rose cerulean olive-green neutral-tint"),
    ("skin", "faces, pale to dark", "burnt-sienna quinacridone-rose cobalt sepia"),
)

_RATIOS = (1, 1), (3, 2), (2, 1), (3, 1), (5, 1), (9, 1)
_LOADS = np.arange(2, 101, 2, dtype=np.float32) / 100
_SHORTLIST = 60
_COST_OF_A_TUBE = 2
"""What each tube adds to a mixture's miss, in L*a*b*, so a simpler one wins unless visibly further off."""

_Mixture = tuple[tuple[int, int], ...]
"""Each tube's index, with its parts."""
_Trial = tuple[_Mixture, Recipe]


def recipes(wanted: str, under: str, tubes: Sequence[str], count: int) -> list[Recipe]:
    """Glazes that bring `under` nearest to `wanted`, best first, no two with the same set of tubes."""
    densities = np.array([density_at(TUBES[key], _LOADS[:, None]) for key in tubes])
    indices = range(len(tubes))
    pairs = [
        ((a, p), (b, q))
        for one, other in combinations(indices, 2)
        for a, b in ((one, other), (other, one))
        for p, q in _RATIOS
    ]
    found = _tried([*(((i, 1),) for i in indices), *pairs], densities, wanted, under)
    threes = [
        (*((i, parts * times) for i, parts in mixture), (third, 1))
        for mixture, _ in found[:6]
        for third in indices
        for times in (1, 2, 4)
        if len(mixture) == 2 and third not in dict(mixture)
    ]
    best: dict[frozenset[int], Recipe] = {}
    for mixture, recipe in sorted(found + _tried(threes, densities, wanted, under), key=_cost):
        pigment = mixture_of({tubes[i]: n for i, n in mixture})
        best.setdefault(frozenset(dict(mixture)), recipe._replace(pigment=pigment))
    return list(best.values())[:count]


def _cost(found: _Trial) -> float:
    return found[1].miss + _COST_OF_A_TUBE * len(found[0])


def _tried(mixtures: Sequence[_Mixture], densities: Grid, wanted: str, under: str) -> list[_Trial]:
    """The most promising mixtures, each at its best load. `densities` is tubes x loads x 3."""
    if not mixtures:
        return []
    shares = np.zeros((len(mixtures), len(densities)), np.float32)
    for row, mixture in zip(shares, mixtures, strict=True):
        for i, parts in mixture:
            row[i] = parts
    shares /= shares.sum(axis=1, keepdims=True)
    # Every fifth load is enough to tell which mixtures are worth a closer look.
    rough = _misses(shares, densities[:, 2::5], wanted, under)[1].min(axis=1)
    sizes = np.count_nonzero(shares, axis=1)
    shortlist = np.argsort(rough + 2 * _COST_OF_A_TUBE * sizes, kind="stable")[:_SHORTLIST]
    colours, misses = _misses(shares[shortlist], densities, wanted, under)
    found = [
        (mixtures[i], Recipe("", round(float(_LOADS[load]), 2), to_hex(colour[load]), float(miss[load])))
        for i, colour, miss, load in zip(shortlist, colours, misses, misses.argmin(axis=1), strict=True)
    ]
    return sorted(found, key=_cost)


def _misses(shares: Grid, densities: Grid, wanted: str, under: str) -> tuple[np.ndarray, Grid]:
    total = np.tensordot(shares, densities, 1) + density_of(under)
    colours = levels(np.moveaxis(total, -1, 0) * UNIT + CLEAR)
    return colours, difference(colours, wanted)
