"""What lies at each pixel of the canvas, and what a touch does to it."""

import math

import numpy as np
from numpy.typing import NDArray

from sable.imaging.colour import levels_of
from sable.imaging.grid import Grid, ramp
from sable.media.oil.laying.contact import Contact, cells, looked_up
from sable.media.oil.materials.tubes import over
from sable.media.oil.touches.touch import Touch

PAINT, AMOUNT, UNTIL, RELIEF, UNDER = slice(0, 4), 4, 5, 6, 7
PLANES = 8
"""The planes of a state: the open paint as in tubes.py, its amount, when it will be dry, the height of its
surface, and the colour of all that has dried beneath it, packed in the bits of a float.
"""

_TACKY_MINUTES = 8
_LIES_FLAT = 0.13


def packed(colour: str) -> int:
    return int.from_bytes(levels_of(colour).tobytes(), "little")


def under(state: Grid) -> Grid:
    return _levels(state[UNDER].view(np.uint32))


def colour(state: Grid) -> Grid:
    """The paint's colour as three levels from 0 to 1, before any light falls on it."""
    return over(state[PAINT], state[AMOUNT], under(state))


def movable(state: Grid, touch: Touch, met: Contact) -> Grid:
    """The share of a pixel's paint that the touch takes up. Tacky paint gives little, and dry none."""
    open_ = ((state[UNTIL] - touch.params.now) * (1 / _TACKY_MINUTES)).clip(0, 1)
    open_ *= met.share
    if touch.params.action == "wipe":
        # Paint covers until nearly all is gone, so half a touch leaves the root of what a whole one does.
        open_ *= np.maximum(met.hair * 0.2 + 1, 0)
        return 1 - np.exp(open_ * math.log(1 - touch.params.take))
    streaks = 0.7 if touch.params.action == "paint" else 0.2 * touch.params.brush.furrows
    open_ *= (met.lock * streaks + 1).clip(0, 1 / (touch.params.take + 1e-6))
    open_ *= touch.params.take
    return open_


def lay(state: Grid, touch: Touch, met: Contact, carried: Grid | None) -> None:
    """Change `state`, which is over the contact's box. A pixel that is not touched keeps every bit.

    `carried` has the paint on each tuft in each row, or on all alike, and for a blend the amount too.
    """
    params, share, amount = touch.params, met.share, state[AMOUNT]
    touched = share > 0
    if params.action == "scrape":
        _set(state, touched)
        gone, priming = share[touched] * params.take, _levels(np.array([params.priming], np.uint32))
        _put_under(state, touched, under(state[:, touched]) * (1 - gone) + priming * gone)
        state[RELIEF][touched] *= 1 - gone
        return
    if params.action != "paint":
        taken = movable(state, touch, met)
        amount *= 1 - taken
        state[RELIEF] *= 1 - 0.85 * taken
    if carried is None:
        return

    brought = looked_up(carried, cells(touch, met)) if len(carried) > 1 else carried.T[..., None]
    if params.action == "blend":
        weight = brought[AMOUNT] * share
        touched = weight > 0
    _set(state, touched & (state[UNTIL] != params.until if params.seals else state[UNTIL] <= params.now))
    if params.action == "blend":
        amount += weight
        weight /= amount + 1e-12
        ploughed = 0.3 * amount * (1 + 0.25 * params.brush.furrows * met.hair)
        state[RELIEF] += (ploughed - state[RELIEF]) * (0.6 * weight)
    else:
        weight = _spread(state, touch, met)
    change = np.subtract(brought[PAINT], state[PAINT], order="C")
    if params.action == "paint":
        change[3] += brought[3] * np.maximum(met.lock * (params.marble * touch.streaky), -0.7)
    change *= weight
    state[PAINT] += change
    np.maximum(state[UNTIL], touched * np.float32(params.until), out=state[UNTIL])


def _spread(state: Grid, touch: Touch, met: Contact) -> Grid:
    """Level the paint to the tool's own film, and give the share of the colour that is now the tool's.

    If films added up, strokes of one colour would show a stripe wherever they overlap.
    """
    brush, share, amount, relief = touch.params.brush, met.share, state[AMOUNT], state[RELIEF]
    ploughed = np.maximum(met.hair * ((0.2 * brush.furrows + 0.06) * touch.streaky) + 1, 0.3)
    # Half a film would cover as well as a whole one, and no edge would be soft.
    squared = share * share
    film = ploughed * squared * touch.film
    # Wet paint comes up between the hairs, and most where they are few: along the edges, and as they leave.
    at_edge = ramp(met.inside, 0.5 + min(0.55 * touch.breadth, 9), 0) * min(0.5 * touch.breadth, 3.4)
    stirred = at_edge + 1 - 0.75 * touch.streaky * met.lock
    weight = film / (film + amount * stirred * stirred * touch.params.sinks + 1e-12)
    short = ploughed * touch.film - amount
    amount += np.maximum(short, 0.35 * short - 0.65 * touch.film) * (squared * squared)
    if touch.film < _LIES_FLAT:
        return weight
    # Paint is pushed out to the sides of a stroke.
    ridge = 1 + np.maximum(1 - abs(met.inside - 1.6) * 0.55, 0) * (0.6 if brush.hair == "blade" else 0.13)
    relief += (ploughed * ridge * touch.film - relief) * (share * min(1.3 * touch.film, 0.8))
    return weight


def _set(state: Grid, where: NDArray[np.bool_]) -> None:
    """Make the paint at some pixels part of the dry ground."""
    if np.count_nonzero(where := where & (state[UNTIL] > 0)):
        _put_under(state, where, colour(np.array([plane[where] for plane in state])))
        state[: UNTIL + 1] *= ~where


def _put_under(state: Grid, where: NDArray[np.bool_], levels: Grid) -> None:
    red, green, blue = (levels * 255 + 0.5).clip(0, 255).astype(np.uint32)
    state[UNDER].view(np.uint32)[where] = red | green << 8 | blue << 16


def _levels(colours: NDArray[np.uint32]) -> Grid:
    return np.array([colours & 255, colours >> 8 & 255, colours >> 16], np.float32) * np.float32(1 / 255)
