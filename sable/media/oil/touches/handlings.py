"""The ways of working paint over a region, and what a mark's fields come to in oil."""

from typing import Literal, NamedTuple

from sable.document.mark import Mark
from sable.document.settings import Handling
from sable.media.oil.materials.brushes import BRUSHES, Brush

SHORTEST_S, LONGEST_S = 600, 3600
_THICKEST = 1.6

Action = Literal["paint", "blend", "wipe", "scrape"]


class FillStyle(NamedTuple):
    brush: str
    """The brush that is used if the mark has the default one."""
    width: tuple[float, float, float]
    """A stroke's width as a share of the region's thickness, then the least and the greatest width."""
    length: float
    """A stroke's length, in widths."""
    overlap: float
    """How many strokes cross a usual point."""
    stray: float
    """How far a stroke's direction strays, in radians."""
    variety: float
    """How much the colour differs from one stroke to the next."""
    rubbed_in: bool = False
    """Whether the region is first rubbed over, so that no ground shows."""
    film: float = 1
    dryness: float = 0
    soft: float = 0
    clear: float = 0
    """The share of the paint that is oil, with no pigment."""


FILL_STYLES: dict[Handling, FillStyle] = {
    "broad": FillStyle("flat", (0.9, 9, 74), 4.6, 1.7, 0.13, 0.075, rubbed_in=True, film=0.75),
    "body": FillStyle("filbert", (0.82, 4, 36), 3.2, 1.45, 0.3, 0.125, rubbed_in=True),
    "detail": FillStyle("round", (0.36, 2, 12), 3.2, 1.2, 0.4, 0.11, rubbed_in=True, film=0.85),
    "glaze": FillStyle(
        "badger", (1.1, 12, 150), 3.5, 0.9, 0.2, 0.02, rubbed_in=True, film=0.135, soft=0.5, clear=0.87
    ),
    "scumble": FillStyle("flat", (0.6, 8, 44), 2.2, 3.6, 0.6, 0.08, film=0.055, dryness=0.46, soft=0.3),
    "blend": FillStyle("badger", (1.0, 14, 84), 2.6, 4, 0.25, 0),
    "hatch": FillStyle("rigger", (0.1, 1.6, 4), 13, 0.52, 0.1, 0.2),
    "stipple": FillStyle("round", (0.18, 3, 9), 0.7, 0.62, 1.2, 0.32),
}


def style_of(mark: Mark) -> FillStyle | None:
    """How the mark fills its region, or None for a plain stroke."""
    handling = mark.handling or (("blend" if mark.blend else "body") if mark.fill else None)
    return FILL_STYLES[handling] if handling else None


def brush_of(mark: Mark) -> Brush:
    style = style_of(mark)
    usual = style.brush if style and (mark.fill or style.soft) else "badger" if mark.blend else "round"
    return BRUSHES[usual if mark.brush == "round" else mark.brush]


def action_of(mark: Mark) -> Action:
    if mark.lift:
        return "wipe" if mark.water else "scrape"
    if mark.blend or mark.handling == "blend":
        return "blend"
    if mark.colours or not brush_of(mark).stays_wet:
        return "paint"
    return "blend" if mark.brush == "badger" else "wipe"


def film(opacity: float) -> float:
    return 1.5 * opacity**2.4 + 0.05 * opacity


def film_of(mark: Mark) -> float:
    """The amount of paint that the mark leaves."""
    style, brush = style_of(mark), brush_of(mark)
    tool = style.film if style and style.soft else brush.film * (style.film if style else 1)
    return film(mark.opacity) * (1.5 - mark.water) * tool


def drying_s(mark: Mark) -> float:
    """How long the mark stays open. Thick paint takes longer."""
    if action_of(mark) == "blend":  # What it moves is open for at least this long.
        return SHORTEST_S
    if action_of(mark) != "paint" or not brush_of(mark).stays_wet:
        return 0
    return SHORTEST_S + (LONGEST_S - SHORTEST_S) * min(film_of(mark) / _THICKEST, 1)
