"""Squinting: detail and colour go, and the pattern of light and dark is left."""

from typing import NamedTuple

import numpy as np

from sable.imaging.colour import grey, lightness
from sable.imaging.grid import enlarge, smooth
from sable.imaging.picture import Picture

TONES = {"dark": 24, "mid": 50, "light": 74, "paper": 95}
"""Each flat tone's L*, as shown."""
_BOUNDARIES = (38, 62, 85)
SAMPLES_ACROSS = 250
_BLUR_SAMPLES = 2.2


class Squint(NamedTuple):
    picture: Picture
    shares: dict[str, float]
    """How much of the sheet each tone takes."""
    weight: complex | None
    """The centre of all that is darker than the paper tone, with the sheet's sides as 1."""


def squint(picture: Picture) -> Squint:
    """Blur a picture that is SAMPLES_ACROSS wide, and flatten it to the four TONES."""
    value = enlarge(smooth(lightness(picture), _BLUR_SAMPLES), 3)
    tone = np.digitize(value, _BOUNDARIES)
    shares = np.bincount(tone.ravel(), minlength=len(TONES)) / tone.size

    depth = np.maximum(_BOUNDARIES[-1] - value, 0)
    weight = None
    if total := depth.sum():
        profiles = depth.sum(0), depth.sum(1)
        weight = complex(*(np.dot(line, np.arange(line.size) + 0.5) / line.size / total for line in profiles))
    greys = grey(np.array(list(TONES.values()), np.float32))
    return Squint(greys[tone], dict(zip(TONES, shares.tolist(), strict=True)), weight)
