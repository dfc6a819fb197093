"""What the person has chosen to see. None of it is in the painting, and the agent's pictures ignore it."""

from typing import Annotated, Literal

from msgspec import Meta

from sable.document.settings import Record

LOG_PAGE = 100

Showing = Literal["beside", "alone", "values", "hidden"]
_SHOWING = Meta(description="Values marks where it is too light or too dark.")


class ViewOptions(Record, frozen=True):
    squint: Annotated[bool, Meta(description="Four flat tones, as if with half-closed eyes")] = False
    values: Annotated[bool, Meta(description="Light and dark, without colour")] = False
    mirror: Annotated[bool, Meta(description="Flipped, which shows faults of drawing")] = False
    reference: Annotated[Showing, _SHOWING] = "beside"
    guides: bool = True
    log_length: int = LOG_PAGE
    mixing: Annotated[bool, Meta(description="Each pan you touch adds a part to the mixture")] = False
    points: Annotated[bool, Meta(description="Drag the points of its path")] = False
    picking: Literal["nothing", "within", "around"] = "nothing"
    """The field to which the next mark that is clicked will be added."""
