"""How long a watercolour mark stays open."""

from sable.document.mark import PENCIL, Mark

_SHORTEST_S, LONGEST_S = 20, 120


def is_wet(mark: Mark) -> bool:
    """Whether the mark puts water on the sheet."""
    return not (mark.special or mark.brush == PENCIL)


def drying_s(mark: Mark) -> float:
    return _SHORTEST_S + (LONGEST_S - _SHORTEST_S) * mark.water if is_wet(mark) else 0
