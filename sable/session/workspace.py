"""What is stored with a painting, but is no part of it or of its history."""

from typing import Annotated

from msgspec import Meta

from sable.document.mark import Moment
from sable.document.painter import PainterId
from sable.document.settings import Name, Record
from sable.session.events import Verb
from sable.session.painter_state import PainterState
from sable.session.reference import Reference

MAX_VERSIONS = 100
MAX_RECEIPTS = 16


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


class Receipt(Record, frozen=True):
    """A tool call that moved the history, and whose reply is not known to have reached its client."""

    key: Name
    call: Name
    """A hash of the tool's name and its arguments."""
    tool: Name
    verb: Verb
    step: int | None = None


class Workspace(Record, frozen=True):
    painters: dict[PainterId, PainterState] = {}  # noqa: RUF012
    """Each painter's state. Whoever last made a selection comes last."""
    reference: Reference | None = None
    versions: Annotated[tuple[Version, ...], Meta(max_length=MAX_VERSIONS)] = ()
    on_fork: Name | None = None
    unanswered: Annotated[dict[Name, Receipt], Meta(max_length=MAX_RECEIPTS)] = {}  # noqa: RUF012
    """At most one for each client, by its name."""
