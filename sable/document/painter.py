"""Who paints: a person or an agent, known by an id."""

from typing import Annotated, Literal

from msgspec import Meta

from sable.document.settings import MAX_NAME, Record

MAX_PAINTERS = 256

Kind = Literal["human", "agent"]
PainterId = Annotated[
    str, Meta(pattern=r"^[\w-]{1,40}\Z", extra={"accepts": "1 to 40 letters, digits and dashes"})
]


class Painter(Record, frozen=True):
    id: PainterId
    kind: Kind
    name: Annotated[str, Meta(max_length=MAX_NAME)] = ""


PERSON, AGENT = Painter(id="human", kind="human"), Painter(id="agent", kind="agent")
"""Whoever is at this studio, and their agent. Every painting has these two."""
GUEST = Painter(id="guest", kind="human", name="an earlier painter")
"""What the person becomes in a link or a PNG, so that nobody who opens it is taken for them."""
