"""The drying clock: how long a mark stays open, and how wet it is meanwhile."""

from sable.document.mark import PENCIL, Mark

_SHORTEST_S, LONGEST_S = 20, 120


def is_wet(mark: Mark) -> bool:
    """Whether the mark puts water on the sheet."""
    return not (mark.special or mark.brush == PENCIL)


def drying_s(mark: Mark) -> float:
    return _SHORTEST_S + (LONGEST_S - _SHORTEST_S) * mark.water if is_wet(mark) else 0


def openness(mark: Mark, age_s: float) -> float:
    """1 for a mark that has just landed, falling evenly to 0 for one that is dry."""
    return min(max(1 - age_s / drying_s(mark), 0), 1) if is_wet(mark) else 0
