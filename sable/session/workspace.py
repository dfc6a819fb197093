"""What lies beside the sheet. Both painters share it, and it is no part of the painting or its history."""

from typing import Annotated, Any

import msgspec
from msgspec import Meta
from msgspec.structs import asdict, replace

from sable.commands.checks import checked
from sable.commands.marks import TimedStroke, with_shapes_named
from sable.document.duet import Duet
from sable.document.mark import Mark, Moment
from sable.document.painting import Painting
from sable.document.parsing import read
from sable.document.settings import MAX_MARKS, MarkId, Name, Record
from sable.document.sheet import Sheet
from sable.geometry.box import Box
from sable.still_life.arrangement import Stand

MAX_VERSIONS = 100
REFERENCE_PX = 1600
"""The longer side of a reference as it is kept."""
_Side = Annotated[int, Meta(ge=1, le=REFERENCE_PX)]


class Reference(Record, frozen=True):
    """A picture to paint from. A photo is encoded afresh, so it has lost where and when it was taken."""

    file: bytes
    width: _Side
    height: _Side
    crop: Box | None = None
    """The pixels that are shown, if not all."""
    stand: Stand | None = None
    """What it is the view of, if it is not a photo. A stand may be looked at and not measured."""

    @property
    def rough(self) -> bool:
        """Whether it is the first, quick view of a stand."""
        return bool(self.stand) and max(self.width, self.height) < REFERENCE_PX

    @property
    def part(self) -> Box:
        whole = Box(0, 0, self.width, self.height)
        return (self.crop and self.crop & whole) or whole

    def placed(self, sheet: Sheet) -> Box:
        """Where it lies over the sheet: as large as it goes, and in the middle."""
        (across, down), part = sheet.size, self.part
        scale = min(across / part.width, down / part.height)
        width, height = max(1, round(part.width * scale)), max(1, round(part.height * scale))
        return Box(0, 0, width, height).moved((across - width) // 2, (down - height) // 2)

    def pixels_under(self, box: Box, sheet: Sheet) -> Box:
        """The photo's own pixels that lie at a part of the sheet, or would if it were not cropped."""
        lies, part = self.placed(sheet), self.part
        found = box.moved(-lies.left, -lies.top).scaled(max(part.shape) / max(lies.shape))
        return found.moved(part.left, part.top) & Box(0, 0, self.width, self.height)


class Version(Record, frozen=True):
    """A point of the history that has a name."""

    name: Name
    at: int | None = None
    clock: Moment | None = None
    """The sheet's clock, if paint had been drying since that step."""
    fork: bool = False
    """Whether it moves along with the painting, once it has been switched to."""
    origin: int | None = None
    """The step at which a fork began."""


class Workspace(Record, frozen=True):
    brush: TimedStroke = TimedStroke(path="M 0 0")
    """What the pointer paints with."""
    selection: Annotated[tuple[MarkId, ...], Meta(max_length=MAX_MARKS)] = ()
    """A mark that has left the sheet is not selected, until an undo brings it back."""
    reference: Reference | None = None
    duet: Duet | None = None
    versions: Annotated[tuple[Version, ...], Meta(max_length=MAX_VERSIONS)] = ()
    on_fork: Name | None = None


def dab(brush: TimedStroke, painting: Painting, place: str = "") -> Mark:
    """The mark of one touch of a brush, less any layer or limits of its that have since been removed."""
    there = any(layer.id == brush.layer for layer in painting.sheet.layers)
    within, around = (tuple(filter(painting.marks.__contains__, ids)) for ids in (brush.within, brush.around))
    if brush.tool and (kept := painting.sheet.keeps(brush.tool)):
        brush = replace(brush, pigment=kept.pigment)
    return _as_mark(
        replace(brush, layer=brush.layer if there else None, within=within, around=around), painting, place
    )


def loaded(brush: TimedStroke, changes: dict[str, Any], painting: Painting) -> TimedStroke:
    """With some fields changed, or taken off by None. Another brush comes at its own size."""
    now = dab(brush, painting).chosen(wait=brush.wait, tool=None if "pigment" in changes else brush.tool)
    now |= {"width": None} if "brush" in changes else {}
    if changes.get("tool"):
        kept = asdict(painting.sheet.kept(changes["tool"], "tool"))
        now |= {field: value for field, value in kept.items() if field != "name"}
    wanted = read(msgspec.to_builtins(now) | changes, TimedStroke)
    mark = with_shapes_named(_as_mark(wanted, painting, ""), painting, "")
    return TimedStroke(**mark.chosen(seed=None, wait=wanted.wait, tool=wanted.tool))


def _as_mark(brush: TimedStroke, painting: Painting, place: str) -> Mark:
    layer = painting.sheet.layer(brush.layer, place + "layer").id
    mark = Mark(**brush.chosen(layer=layer, seed=0), number=2**31 - 1, author="human", time=0)
    return checked(mark, painting.sheet, place)
