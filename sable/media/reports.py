"""What a medium tells of a mark that it has drawn, and of its paints."""

from collections.abc import Mapping
from typing import Literal, NamedTuple

Side = Literal["right", "bottom", "left", "top"]
SIDES: tuple[Side, ...] = "right", "bottom", "left", "top"
"""Clockwise, as angles go."""


class Bloom(NamedTuple):
    at: complex
    inside: str
    """The id of the mark whose pigment it moved."""


class MarkReport(NamedTuple):
    """What a mark met."""

    fused: list[str]
    """The ids of the marks that it mingled with."""
    blooms: list[Bloom]
    unseen: str | None
    """Why it makes no difference to the picture, if it makes none."""


class Edges(NamedTuple):
    """Where a mark's paint finished."""

    past_path: float
    """How far outside its shape, or outside its brush's width."""
    farthest: complex
    soft_share: float
    soft_sides: list[Side]


class Palette(NamedTuple):
    """A few tubes that suit each other."""

    mood: str
    tubes: Mapping[str, str]
    """By the part that each plays."""


def palettes(*rows: tuple[str, str, str]) -> dict[str, Palette]:
    """From each one's name, its mood, and its tubes with spaces between."""
    parts = "dominant", "secondary", "accent", "dark"
    return {name: Palette(mood, dict(zip(parts, tubes.split(), strict=True))) for name, mood, tubes in rows}


class Recipe(NamedTuple):
    pigment: str
    opacity: float
    colour: str
    """What it gives."""
    miss: float
    """How far that is from what was wanted, in L*a*b*."""
