"""What a session tells its listeners."""

from typing import Literal

from sable.document.settings import Record

Verb = Literal["did", "undid", "redid", "switched", "opened", "selected", "set reference", "played"]


class Event(Record, frozen=True):
    painter: str
    verb: Verb
    step: int | None = None
    """The index of the step that was done, undone or redone."""
    words: str = ""
    """The move in a duet that was played, such as "took part 2 of the duet"."""
