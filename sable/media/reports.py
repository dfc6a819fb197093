"""What a medium tells of a mark that it has drawn, and of its paints."""

from collections.abc import Mapping
from typing import Literal, NamedTuple

Side = Literal["right", "bottom", "left", "top"]
SIDES: tuple[Side, ...] = "right", "bottom", "left", "top"
"""The sides in clockwise order, as angles go."""


class Bloom(NamedTuple):
    at: complex
    inside: str
    """The id of the mark whose pigment the bloom moved."""


class MarkReport(NamedTuple):
    """What happened between a mark and the paint under it."""

    fused: list[str]
    """The ids of the marks that this mark mingled with."""
    blooms: list[Bloom]
    unseen: str | None
    """Why the mark makes no difference to the picture, if it makes none."""


class Edges(NamedTuple):
    """Where a mark's paint finished."""

    past_path: float
    """How far the paint ran outside the mark's shape, or outside its brush's width."""
    farthest: complex
    soft_share: float
    soft_sides: list[Side]


class Palette(NamedTuple):
    """A few tubes that suit each other."""

    mood: str
    tubes: Mapping[str, str]
    """Tube ids by their role: dominant, secondary, accent and dark."""


def palettes(*rows: tuple[str, str, str]) -> dict[str, Palette]:
    """Palettes by name, from rows of a name, a mood, and four tubes with spaces between."""
    parts = "dominant", "secondary", "accent", "dark"
    return {name: Palette(mood, dict(zip(parts, tubes.split(), strict=True))) for name, mood, tubes in rows}


class Recipe(NamedTuple):
    pigment: str
    opacity: float
    colour: str
    """The colour that the recipe gives, as #rrggbb."""
    miss: float
    """The distance in L*a*b* from the recipe's colour to the one that was wanted."""
