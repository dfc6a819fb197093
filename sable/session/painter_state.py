"""What each painter has of their own: a brush and a selection."""

from typing import Annotated, Any

import msgspec
from msgspec import Meta
from msgspec.structs import replace

from sable.commands.checks import checked
from sable.commands.marks import TimedStroke, with_shapes_named
from sable.document.mark import LAST_NUMBER, Mark
from sable.document.order import ORDER_GAP
from sable.document.painter import PERSON
from sable.document.painting import Painting
from sable.document.parsing import read
from sable.document.settings import MAX_MARKS, MarkId, Record


class PainterState(Record, frozen=True):
    brush: TimedStroke = TimedStroke(path="M 0 0")
    """What the pointer paints with when this painter has it."""
    selection: Annotated[tuple[MarkId, ...], Meta(max_length=MAX_MARKS)] = ()
    """A mark that has left the sheet is not selected, until an undo brings it back."""


def dab(brush: TimedStroke, painting: Painting, place: str = "") -> Mark:
    """The mark of one touch of a brush, less any layer or limits of its that have since been removed."""
    there = any(layer.id == brush.layer for layer in painting.sheet.layers)
    within, around = (tuple(filter(painting.marks.__contains__, ids)) for ids in (brush.within, brush.around))
    if brush.tool and (kept := painting.sheet.keeps(brush.tool)):
        brush = replace(brush, pigment=kept.pigment)
    brush = replace(brush, layer=brush.layer if there else None, within=within, around=around)
    return _as_mark(brush, painting, place)


def loaded(brush: TimedStroke, changes: dict[str, Any], painting: Painting) -> TimedStroke:
    """A brush with some fields changed, or taken off by None. Another brush comes at its own size."""
    now = dab(brush, painting).chosen(wait=brush.wait, tool=None if "pigment" in changes else brush.tool)
    now |= {"width": None} if "brush" in changes else {}
    if changes.get("tool"):
        now |= painting.sheet.kept(changes["tool"], "tool").mark_fields()
    wanted = read(msgspec.to_builtins(now) | changes, TimedStroke)
    mark = with_shapes_named(_as_mark(wanted, painting, ""), painting, "")
    return TimedStroke(**mark.chosen(seed=None, wait=wanted.wait, tool=wanted.tool))


def _as_mark(brush: TimedStroke, painting: Painting, place: str) -> Mark:
    layer = painting.sheet.layer(brush.layer, place + "layer").id
    fields = brush.chosen(layer=layer, seed=0, order=LAST_NUMBER * ORDER_GAP)
    return checked(Mark(**fields, number=LAST_NUMBER, painter=PERSON.id, time=0), painting.sheet, place)
