"""What lies beside the sheet. Both painters share it, and it is no part of the painting or its history."""

from typing import Annotated, Any

from msgspec import Meta
from msgspec.structs import asdict, replace

from sable.document import settings
from sable.document.mark import Mark
from sable.document.settings import MAX_MARKS, MarkId, Record
from sable.document.sheet import Sheet
from sable.geometry.box import Box
from sable.studio.checks import checked
from sable.studio.duet import Duet

REFERENCE_PX = 1600
"""The longer side of a reference as it is kept."""
_Side = Annotated[int, Meta(ge=1, le=REFERENCE_PX)]


class Reference(Record, frozen=True):
    """A photo to paint from. It is encoded afresh, so it has lost where and when it was taken."""

    file: bytes
    width: _Side
    height: _Side
    crop: Box | None = None
    """The pixels that are shown, if not all."""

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


class Brush(Record, frozen=True):
    """What the pointer paints with. A field that is left out takes a mark's default."""

    pigment: settings.PigmentName | None = None
    brush: settings.BrushName | None = None
    width: settings.Width | None = None
    water: settings.Water | None = None
    opacity: settings.Opacity | None = None
    layer: settings.LayerName | None = None

    def dab(self, sheet: Sheet, place: str = "") -> Mark:
        """The mark of one touch. If its layer has been deleted, it is on the usual one."""
        there = any(layer.id == self.layer for layer in sheet.layers)
        fields: dict[str, Any] = self.given() | {"layer": sheet.layer(self.layer if there else None).id}
        return checked(Mark(path="M 0 0", number=1, seed=0, author="human", time=0, **fields), sheet, place)

    def loaded(self, changes: "Brush", sheet: Sheet) -> "Brush":
        """With some fields changed. Another brush comes at its own size."""
        given = ({"width": None} if changes.brush else {}) | changes.given()
        dab = checked(replace(self.dab(sheet), **given), sheet, "")
        return Brush(**{name: getattr(dab, name) for name in asdict(self)})


class Table(Record, frozen=True):
    brush: Brush = Brush()
    selection: Annotated[tuple[MarkId, ...], Meta(max_length=MAX_MARKS)] = ()
    """A mark that has left the sheet is not selected, until an undo brings it back."""
    reference: Reference | None = None
    duet: Duet | None = None
