"""How wet a mark is at a time. Every question about drying is answered from `wetness`."""

from collections.abc import Iterator
from typing import NamedTuple

from sable.document.mark import Mark
from sable.document.painting import Painting
from sable.media import medium_of

DAMP_AT = 0.5
"""The share of its drying time after which a mark has lost its shine."""


class Wetness(NamedTuple):
    share: float
    """1 for a mark that has just landed, falling evenly to 0 for one that is dry."""
    damp_in_s: float
    dry_in_s: float


def wetness(mark: Mark, layer_clock: float, drying_s: float) -> Wetness:
    """`drying_s` is how long the mark stays open in its medium."""
    age_s = layer_clock - mark.layer_time
    if not drying_s or age_s >= drying_s:
        return Wetness(0, 0, 0)
    return Wetness(min(1 - age_s / drying_s, 1), max(DAMP_AT * drying_s - age_s, 0), drying_s - age_s)


def wet_marks(painting: Painting) -> dict[Mark, Wetness]:
    """The marks that are still open."""
    return dict(_wet(painting))


def is_any_wet(painting: Painting) -> bool:
    return any(_wet(painting))


def _wet(painting: Painting) -> Iterator[tuple[Mark, Wetness]]:
    medium, clocks = medium_of(painting.sheet), painting.sheet.layer_clocks()
    # This runs several times for every edit, so the many marks that are long dry are passed over cheaply.
    since = {key: clock - medium.longest_drying_s for key, clock in clocks.items()}
    return (
        (mark, state)
        for mark in painting.marks.values()
        if mark.time + mark.skipped > since[mark.layer]
        and (state := wetness(mark, clocks[mark.layer], medium.drying_s(mark))).dry_in_s
    )
