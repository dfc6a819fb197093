"""What the hand does to the width of a stroke, in any medium."""

from typing import TypeVar

import numpy as np

from sable.document.settings import Gesture
from sable.geometry.rng import Numbers

Amount = TypeVar("Amount", float, Numbers | float)

STEADY_HAND = Gesture()
ON_ITS_SIDE = 0.9
"""The share that full tilt adds to a stroke's width."""


def during(values: tuple[float, ...], along: Numbers, length: float, otherwise: float) -> Numbers | float:
    """A gesture's values at each distance along a stroke, or `otherwise` if it has none."""
    if not values:
        return otherwise
    places = np.linspace(0, length, len(values))
    # Averaging over a short stretch rounds off the corner at each value, as a hand would.
    stretch = min(0.3 * length / len(values), 15)
    return np.mean([np.interp(along + k * stretch, places, values) for k in (-1, -0.35, 0.35, 1)], axis=0)


def widest(width: float, pressure: float, gesture: Gesture | None) -> float:
    """The greatest width that any part of a stroke can have."""
    gesture = gesture or STEADY_HAND
    return pressed(width, max(gesture.pressure or [pressure])) * (1 + ON_ITS_SIDE * max(gesture.tilt or [0]))


def pressed(width: float, pressure: Amount) -> Amount:
    return width * (0.34 + 0.92 * pressure)
