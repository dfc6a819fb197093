"""A picture of part of the sheet, with the box that it shows."""

from typing import NamedTuple

from sable.geometry.box import NOWHERE, Box
from sable.imaging.picture import Picture


class FramedPicture(NamedTuple):
    frame: Box
    """The part of the sheet that is shown, in sheet units."""
    picture: Picture
    reference: Picture | None = None
    """The same part of the reference at the same size, on white."""
    covered: Box = NOWHERE
    """The part of the frame that the reference reaches."""

    @property
    def scale(self) -> float:
        return float(self.picture.shape[1] / self.frame.width)

    def pixel_of(self, point: complex) -> complex:
        return (point - complex(self.frame.left, self.frame.top)) * self.scale

    def pixels_of(self, box: Box) -> Box:
        height, width, _ = self.picture.shape
        return box.moved(-self.frame.left, -self.frame.top).scaled(self.scale) & Box(0, 0, width, height)
