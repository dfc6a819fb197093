"""Where a painting is lighter or darker than its reference."""

from typing import Literal, NamedTuple

import numpy as np

from sable.analysis.framed_picture import FramedPicture
from sable.analysis.passages import Passage, passages
from sable.analysis.views import BLUE, ORANGE, dyed
from sable.imaging.colour import lightness
from sable.imaging.grid import smooth
from sable.imaging.picture import Picture

TOLERANCE = 10
"""The largest difference in L* that still matches: one step on a painter's scale of ten."""
_BLANK = 100 - TOLERANCE
_SQUINT = 1 / 200
"""The blur, as a share of the frame's width. Finer differences are of drawing, not of value."""


class Miss(NamedTuple):
    fault: Literal["too light", "too dark"]
    passage: Passage
    painted: int
    wanted: int
    """The painting's L* and the reference's, at the passage's heart."""


class Comparison(NamedTuple):
    picture: Picture
    """The painting in grey: orange where it is too light, and blue where it is too dark."""
    matched: float
    """The share of the picture that is within TOLERANCE, leaving out what is blank in both."""
    misses: list[Miss]

    def in_words(self) -> str:
        matched = f"{self.matched:.0%}"
        lines = [f"{matched} is within {TOLERANCE} of the reference in lightness, blank paper aside."]
        for fault, (box, heart, _), painted, wanted in self.misses:
            lines.append(
                f"{fault.capitalize()} in x {box.left}-{box.right}, y {box.top}-{box.bottom}: {painted} at "
                f"({heart.real:.0f}, {heart.imag:.0f}), where the reference has {wanted}."
            )
        return "\n".join(lines)


def compare(framed: FramedPicture) -> Comparison:
    assert framed.reference is not None
    value = lightness(framed.picture)
    ours, theirs = smooth(np.array([value, lightness(framed.reference)]), max(1, _SQUINT * value.shape[1]))
    inside, covered = np.zeros(value.shape, bool), framed.pixels_of(framed.covered)
    inside[covered.index] = bool(framed.covered)
    light, dark = inside & (ours > theirs + TOLERANCE), inside & (ours < theirs - TOLERANCE)

    def miss(fault: Literal["too light", "too dark"], passage: Passage) -> Miss:
        pixel = framed.pixel_of(passage.heart)
        at = int(pixel.imag), int(pixel.real)
        return Miss(fault, passage, round(float(ours[at])), round(float(theirs[at])))

    misses = [miss("too light", each) for each in passages(light, framed.frame, least=0.001)]
    misses += [miss("too dark", each) for each in passages(dark, framed.frame, least=0.001)]
    return Comparison(
        dyed(value, light + 2 * dark.view(np.uint8), (ORANGE, BLUE)),
        1 - int((light | dark).sum()) / max(int((inside & (np.minimum(ours, theirs) < _BLANK)).sum()), 1),
        sorted(misses, key=lambda each: -each.passage.share),
    )
