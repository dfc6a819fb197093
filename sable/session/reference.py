"""The picture that is painted from: a photo, or the view of a stand."""

from typing import Annotated

from msgspec import Meta

from sable.document.settings import Record
from sable.document.sheet import Sheet
from sable.geometry.box import Box
from sable.still_life.arrangement import Stand

REFERENCE_PX = 1600
"""The longer side of a reference as it is kept."""
_Side = Annotated[int, Meta(ge=1, le=REFERENCE_PX)]


class Reference(Record, frozen=True):
    """A reference picture. A photo is encoded afresh, so it has lost where and when it was taken."""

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
