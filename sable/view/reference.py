"""The reference as the person sees it."""

from typing import Annotated, Literal

from msgspec import Meta

from sable.document.settings import Record
from sable.imaging.picture import Picture
from sable.looking.comparing import compare
from sable.studio.eyes import Eyes

Showing = Literal["beside", "alone", "values", "hidden"]

_PHOTO_PX, _VALUES_PX = 1600, 700


class Show(Record, frozen=True):
    showing: Annotated[Showing, Meta(description="Values marks where the painting is too light or too dark.")]


async def seen(eyes: Eyes, showing: Showing) -> tuple[Picture, str]:
    """A picture of the sheet's shape, and its caption."""
    sight = await eyes.sight(_VALUES_PX if showing == "values" else _PHOTO_PX, reference=True)
    assert sight.reference is not None
    if showing != "values":
        return sight.reference, ""
    found = compare(sight)
    return found.picture, f"Orange is too light and blue too dark. {found.matched:.0%} matches the reference."
