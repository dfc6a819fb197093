"""What a tool is: one declaration that serves WebMCP, the page, Python and the command line."""

import inspect
from collections.abc import Callable
from dataclasses import dataclass, field
from typing import Any, get_type_hints

from sable.document.settings import Record
from sable.imaging.picture import Picture


@dataclass(frozen=True)
class Reply:
    text: str
    """Stands alone, because some clients drop the rest."""
    data: dict[str, Any] = field(default_factory=dict)
    picture: Picture | None = None
    """A tool that changes the painting needs none: its reply shows the sheet."""
    detailed: bool = False


@dataclass(frozen=True)
class Tool:
    name: str
    description: str
    arguments: type[Record]
    handler: Callable[..., Reply]
    read_only: bool
    sees: bool
    """Whether the handler takes the finished picture as a third argument."""
    quotes_painters: bool
    """Whether its replies hold titles, names or notes, which anyone may have written."""


def tool(*, read_only: bool = False, quotes_painters: bool = False) -> Callable[[Callable[..., Reply]], Tool]:
    """Make a tool of `name(easel, arguments[, picture])`. Its docstring is what the agent reads."""

    def declare(handler: Callable[..., Reply]) -> Tool:
        _, arguments, *picture = inspect.signature(handler).parameters
        return Tool(
            name=handler.__name__,
            description=" ".join((handler.__doc__ or "").split()),
            arguments=get_type_hints(handler)[arguments],
            handler=handler,
            read_only=read_only,
            sees=bool(picture),
            quotes_painters=quotes_painters,
        )

    return declare
