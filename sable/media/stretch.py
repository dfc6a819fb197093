"""How a canvas is shown a stroke that is still under the hand."""

from sable.document.mark import Mark


class Stretch(Mark, frozen=True, kw_only=True):
    """Part of an unfinished stroke. It is drawn, but is never in a stored painting."""

    after: float
    """How far the brush had come by its start."""
    goes_on: bool
    """False for the last stretch, which the brush is still on."""


def place_in_stroke(mark: Mark) -> tuple[float, bool]:
    """How far along its stroke a mark begins, and whether the stroke goes on past it."""
    return (mark.after, mark.goes_on) if isinstance(mark, Stretch) else (0, False)
