"""The base class of commands."""

from typing import ClassVar

from sable.document.painting import Painting
from sable.document.settings import Record


class Command(Record, frozen=True):
    replaces_painting: ClassVar[bool] = False

    def apply(self, painting: Painting, painter: str) -> Painting:
        """The next painting. Raises Refusal if any part of the command cannot be done."""
        raise NotImplementedError

    def label(self) -> str:
        """A few words for the history, such as "paint 3 marks". They hold no painter's text."""
        raise NotImplementedError


def counted(count: int, noun: str = "mark") -> str:
    return f"{count:,} {noun}{'' if count == 1 else 's'}"
