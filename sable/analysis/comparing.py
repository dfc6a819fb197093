"""Where a painting is lighter or darker than its reference."""

from typing import Literal, NamedTuple

import numpy as np

from sable.analysis.framed_picture import FramedPicture
from sable.analysis.passages import Passage, passages
from sable.analysis.views import BLUE, ORANGE, dyed
from sable.imaging.colour import lightness
from sable.imaging.grid import Grid, smooth
from sable.imaging.picture import Picture

TOLERANCE = 10
"""The largest difference in L* that still matches: one step on a painter's scale of ten."""
_BLANK = 100 - TOLERANCE
_SQUINT = 1 / 200
"""The blur, as a share of the frame's width. Finer differences are of drawing, not of value."""
_LIFTS, _COST_OF_A_LIFT = (0, 0.25, 0.5, 0.75, 1), 0.1


class Miss(NamedTuple):
    fault: Literal["too light", "too dark"]
    passage: Passage
    painted: int
    wanted: int
    """The painting's L*, and the reference's in the painting's key, at the passage's heart."""


class Comparison(NamedTuple):
    picture: Picture
    """The painting in grey: orange where it is too light, and blue where it is too dark."""
    matched: float
    """The share of the picture that is within TOLERANCE, leaving out what is blank in both."""
    misses: list[Miss]
    lighter_key: bool
    """Whether the reference was lightened all over to the painting's key, before they were compared."""

    def in_words(self) -> str:
        matched = f"{self.matched:.0%}"
        lines = [f"{matched} is within {TOLERANCE} of the reference in lightness, blank paper aside."]
        if self.lighter_key:
            lines.append(
                "The painting is in a lighter key, as watercolours are, so it is judged in that key."
            )
        for fault, (box, heart, _), painted, wanted in self.misses:
            lines.append(
                f"{fault.capitalize()} in x {box.left}-{box.right}, y {box.top}-{box.bottom}: {painted} at "
                f"({heart.real:.0f}, {heart.imag:.0f}), where the reference asks for {wanted}."
            )
        return "\n".join(lines)


def compare(framed: FramedPicture, *, any_key: bool) -> Comparison:
    """With `any_key`, the painting may be in a lighter key than the reference all over."""
    assert framed.reference is not None
    value = lightness(framed.picture)
    ours, theirs = smooth(np.array([value, lightness(framed.reference)]), max(1, _SQUINT * value.shape[1]))
    inside, covered = np.zeros(value.shape, bool), framed.pixels_of(framed.covered)
    inside[covered.index] = bool(framed.covered)
    telling = inside & (np.minimum(ours, theirs) < _BLANK)
    sample = ours[telling][::37], theirs[telling][::37]
    lift = max(_LIFTS, key=lambda each: _fit(*sample, each)) if any_key and telling.any() else 0
    wanted = _in_key(theirs, lift)
    light, dark = inside & (ours > wanted + TOLERANCE), inside & (ours < wanted - TOLERANCE)

    def miss(fault: Literal["too light", "too dark"], passage: Passage) -> Miss:
        pixel = framed.pixel_of(passage.heart)
        at = int(pixel.imag), int(pixel.real)
        return Miss(fault, passage, round(float(ours[at])), round(float(wanted[at])))

    misses = [miss("too light", each) for each in passages(light, framed.frame, least=0.001)]
    misses += [miss("too dark", each) for each in passages(dark, framed.frame, least=0.001)]
    return Comparison(
        dyed(value, light + 2 * dark.view(np.uint8), (ORANGE, BLUE)),
        1 - int((light | dark).sum()) / max(int((telling | light | dark).sum()), 1),
        sorted(misses, key=lambda each: -each.passage.share),
        lift > 0,
    )


def _in_key(values: Grid, lift: float) -> Grid:
    """At a lift of 1, L* 10 becomes 42 and 50 becomes 73: the palest key in which darks are still darks."""
    return values + lift * (20 + 77 * (values / 100).clip(0, 1) ** 0.55 - values).clip(0)


def _fit(ours: Grid, theirs: Grid, lift: float) -> float:
    """The share that matches in a key. A lighter key must earn its place."""
    return float((abs(ours - _in_key(theirs, lift)) <= TOLERANCE).mean()) - _COST_OF_A_LIFT * lift
