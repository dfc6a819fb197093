"""A visible mark, with the facts about it that InteractionIndex needs most often."""

from collections.abc import Hashable
from functools import lru_cache

from msgspec import Struct

from sable.document.mark import Mark
from sable.geometry.box import Box
from sable.media.stretch import Stretch
from sable.media.watercolour.drying import drying_s
from sable.media.watercolour.interaction.wet_context import FARTHEST_REACH
from sable.media.watercolour.outline.footprint_key import Form, Ground, form_of

_LINE = 9
"""A stroke narrower than this, and no wetter than _LINE_WATER, has no standing water.

It melts into a wet wash, but no other mark notices it.
"""
_LINE_WATER = 0.5
_PERIOD_S = 64
THROUGH_LAYERS = ("masks, and marks that rework others",)

Keys = tuple[Hashable, ...]


class IndexedMark(Struct, frozen=True, eq=False, gc=False):
    """These facts depend on the mark alone, so copies of an index can share them."""

    mark: Mark
    id: str
    form: Form
    box: Box
    influence: Box
    """The box in which the mark can act on other marks."""
    rank: tuple[int, int]
    start: float
    end: float
    wet: bool
    unnoticed: bool
    """Whether the mark melts into wet washes without affecting them."""
    leaves_pigment: bool
    through_layers: bool
    wash_keys: Keys
    """Keys of the grid buckets that can hold washes wet at the same time as this mark."""
    unnoticed_keys: Keys
    keys: Keys
    """The keys under which the mark itself is filed."""


def index_entry(mark: Mark, ground: Ground) -> IndexedMark:
    form, start = form_of(mark, ground), mark.layer_time
    box, end, through_layers = form.box, start + drying_s(mark), mark.reworks or mark.mask
    wet, soft = end > start, mark.blend or (mark.reworks and mark.loses_edges)
    line = not mark.fill and form.widest < _LINE and mark.water <= _LINE_WATER
    # If a wash took notice of a moving brush, it would have to dry again in every frame.
    unnoticed = wet and (line or (isinstance(mark, Stretch) and not mark.goes_on))
    wash_keys, unnoticed_keys = _period_keys(mark.layer, int(start // _PERIOD_S), int(end // _PERIOD_S))
    keys = unnoticed_keys if unnoticed else wash_keys
    return IndexedMark(
        mark=mark,
        id=mark.id,
        form=form,
        box=box,
        influence=box.grown(FARTHEST_REACH) if soft else box,
        rank=(-box.width * box.height, mark.order),
        start=start,
        end=end,
        wet=wet,
        unnoticed=unnoticed,
        leaves_pigment=not (mark.lift or mark.blend or mark.salt or (mark.mask and mark.peeled_before)),
        through_layers=through_layers,
        wash_keys=wash_keys,
        unnoticed_keys=unnoticed_keys,
        keys=(keys * wet + THROUGH_LAYERS) if through_layers else keys,
    )


@lru_cache(maxsize=256)
def _period_keys(layer: str, first: int, last: int) -> tuple[Keys, Keys]:
    # Strings remember their hashes, and these are looked up for every tile under every mark.
    keys = [f"{layer} {period}" for period in range(first, last + 1)]
    return tuple(keys), tuple(key + " unnoticed" for key in keys)
