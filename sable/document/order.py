"""Order keys: whole numbers with gaps between them, so that moving one record changes no other."""

from collections.abc import Sequence
from typing import Annotated

from msgspec import Meta

ORDER_GAP = 1024
Order = Annotated[int, Meta(ge=-(2**41), le=2**41)]


def with_key_at(keys: Sequence[int], position: int) -> list[int]:
    """Rising keys with one more at `position`. The others change only when their gap is used up."""
    below, above = list(keys[:position]), list(keys[position:])
    if not (below and above):
        return [above[0] - ORDER_GAP, *above] if above else [*below, below[-1] + ORDER_GAP if below else 0]
    if above[0] - below[-1] < 2:
        return [i * ORDER_GAP for i in range(len(keys) + 1)]
    return [*below, (below[-1] + above[0]) // 2, *above]
