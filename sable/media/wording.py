"""The shape of what each medium says of itself, in the tools and in the page."""

from collections.abc import Mapping
from typing import NamedTuple


class FieldText(NamedTuple):
    label: str
    """On its control in the page."""
    description: str
    """In a tool's schema, and as its control's hint."""
    how_to_use: str = ""
    """Shown to the person while the field is on."""


class Wording(NamedTuple):
    fields: Mapping[str, FieldText]
    """By the name that `by_medium` gives. A field that is not here is not offered, and is refused."""
    # In the tools' descriptions.
    paint: str
    wait: str
    set_sheet: str
    manage_layers: str
    # In the tools' replies.
    fused_with: str
    met_wet_paint: str
    mixing: str
    cannot_lighten: str
    cannot_match: str
    no_dark: str
    no_light: str
    mud: str
    # In the page.
    clean_brush: str
    wait_half_way: str
    how_to_erase: str
    how_to_charge: str
