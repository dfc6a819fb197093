"""What a tool is: one declaration that serves WebMCP, the page, MCP, Python and the command line."""

import inspect
from collections.abc import Awaitable, Callable
from dataclasses import dataclass, field
from typing import Annotated, Any, Literal, get_type_hints

from msgspec import Meta

from sable.document.settings import Record
from sable.imaging.picture import Picture
from sable.session.session import Session

Detail = Annotated[
    Literal["usual", "high"],
    Meta(description="high is a much sharper picture. Use it if pictures reach you as images, not as text."),
]
WIDTHS_PX: dict[Detail, int] = {"usual": 720, "high": 1400}
"""The most that a reply's picture has."""


@dataclass(frozen=True)
class Reply:
    text: str
    """Stands alone, because some clients drop the rest."""
    data: dict[str, Any] = field(default_factory=dict)
    picture: Picture | None = None
    detail: Detail = "usual"


class Nothing(Record, frozen=True):
    """The arguments of a tool that takes none."""


Handler = Callable[..., Reply | Awaitable[Reply]]


@dataclass(frozen=True)
class Tool:
    name: str
    description: str
    arguments: type[Record]
    handler: Handler
    read_only: bool
    quotes_painters: bool
    """Whether its replies hold titles, names or notes, which anyone may have written."""
    offered: Callable[[Session], object]
    """Whether it applies at the moment."""
    subject: Callable[[Session], str]
    """What stands for {subject} in its description."""
    always_registered: bool
    """Whether a host that cannot change its list of tools gets it."""


def tool(
    *,
    read_only: bool = False,
    quotes_painters: bool = False,
    offered: Callable[[Session], object] = lambda _: True,
    subject: Callable[[Session], str] | None = None,
) -> Callable[[Handler], Tool]:
    """Make a tool of `name(easel, arguments)`, or of `async name(easel, arguments, eyes[, gallery])`.

    Its docstring is what the agent reads.
    """

    def declare(handler: Handler) -> Tool:
        _, arguments, *_ = inspect.signature(handler).parameters
        return Tool(
            name=handler.__name__,
            description=" ".join((handler.__doc__ or "").split()),
            arguments=get_type_hints(handler)[arguments],
            handler=handler,
            read_only=read_only,
            quotes_painters=quotes_painters,
            offered=offered,
            subject=subject or (lambda _: ""),
            always_registered=subject is None,
        )

    return declare
