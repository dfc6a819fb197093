"""What a tool is: one declaration that serves WebMCP, the page, MCP, Python and the command line."""

from collections.abc import Awaitable, Callable
from dataclasses import dataclass, field
from typing import Annotated, Any, Literal, get_type_hints

from msgspec import Meta

from sable.commands import Command
from sable.document.painting import Painting
from sable.document.refusal import Refusal
from sable.document.settings import Record
from sable.document.sheet import Sheet
from sable.imaging.picture import Picture
from sable.media.medium import Medium
from sable.session.describing import role
from sable.session.history import Step
from sable.session.pictures import Pictures
from sable.session.session import Session
from sable.storage.gallery import Gallery

Detail = Annotated[Literal["usual", "high"], Meta(description="high is a larger, sharper picture.")]


@dataclass(frozen=True)
class Reply:
    text: str
    """The text must stand alone, because some clients drop the rest."""
    data: dict[str, Any] = field(default_factory=dict)
    picture: Picture | None = None
    detail: Detail = "usual"


class Nothing(Record, frozen=True):
    """The arguments of a tool that takes none."""


class Context:
    """All that one call of a tool can reach. `painter` is the caller's id."""

    def __init__(
        self, session: Session, painter: str, pictures: Pictures, gallery: Gallery, *, sees_images: bool
    ) -> None:
        self._session, self._openings = session, session.openings
        self.painter, self.pictures, self.gallery = painter, pictures, gallery
        self.sees_images = sees_images
        """Whether pictures reach the model as images. Otherwise their base64 may, and must be short."""
        self.own_words: set[str] = set()
        """The notes that the caller wrote in this call. Any other may be a stranger's, and is not quoted."""

    def width_px(self, detail: Detail = "usual") -> int:
        """The greatest width of a reply's picture."""
        return 1400 if detail == "high" else 1000 if self.sees_images else 720

    @property
    def session(self) -> Session:
        """The session. Refuses if the person opened another painting while the call was waiting."""
        if self._session.openings != self._openings:
            raise Refusal("Another painting was opened meanwhile. Look before you go on.")
        return self._session

    @property
    def painting(self) -> Painting:
        return self.session.painting

    @property
    def sheet(self) -> Sheet:
        return self.session.sheet

    @property
    def medium(self) -> Medium:
        return self.session.medium

    def do(self, command: Command) -> Step | None:
        return self.session.do(command, self.painter)

    def who(self, painter: str) -> str:
        """A painter as the caller knows them. Names are left out, since anyone may have written those."""
        return role(self.session.history.painting, painter, self.painter)


Handler = Callable[[Context, Any], Reply | Awaitable[Reply]]


@dataclass(frozen=True)
class Tool:
    name: str
    description: str
    """A format string: see `descriptor` in descriptors.py."""
    arguments: type[Record]
    handler: Handler
    read_only: bool
    irreversible: bool
    """Whether it can discard something that no undo brings back."""
    quotes_painters: bool
    """Whether its replies hold titles, names or notes, which anyone may have written."""
    offered: Callable[[Session], object]
    """Whether the tool applies to a session as it now is."""


def tool(
    *,
    read_only: bool = False,
    irreversible: bool = False,
    quotes_painters: bool = False,
    offered: Callable[[Session], object] = bool,
) -> Callable[[Handler], Tool]:
    """Make a tool of `name(context, arguments)`, which may be async. The agent reads its docstring."""

    def declare(handler: Handler) -> Tool:
        _, arguments, _ = get_type_hints(handler).values()
        description = " ".join((handler.__doc__ or "").split())
        return Tool(
            handler.__name__,
            description,
            arguments,
            handler,
            read_only,
            irreversible,
            quotes_painters,
            offered,
        )

    return declare
