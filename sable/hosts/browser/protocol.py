"""Every message between the page and the worker. The person's own requests are in ui/actions.py.

A request is JSON text, with an `id` beside its fields, and gets one Answer. A message is JSON text with any
pictures beside it. `python -m tooling.protocol_types` writes web/engine/protocol.d.ts from these classes.
"""

from typing import Any, Literal

from msgspec import Struct

from sable.session.unread import Unread
from sable.storage.journal import Entry
from sable.tools.receipts import Delivery
from sable.ui.actions import Action, Request, SetUpStand, Tool
from sable.ui.agent_status import Client, Route
from sable.ui.arrivals import Arrived


class TabState(Struct):
    """What a tab keeps through a reload, whichever sheet is open."""

    hand: str
    tool: Tool
    unread: Unread


class Call(Request, frozen=True):
    """Run a tool. `not_json` tells of a value that could not be sent.

    `sheet` is the id of the stored sheet that the caller takes this one for.
    """

    name: str
    route: Route
    delivery: Delivery
    arguments: Any = None
    not_json: str | None = None
    sheet: str | None = None


class Cancel(Request, frozen=True):
    """The caller has stopped waiting for the call with this key. If it has not begun, it never will."""

    key: str


class Delivered(Request, frozen=True):
    delivery: Delivery


class Tools(Request, frozen=True):
    fixed: bool = False


class Agent(Request, frozen=True):
    """The MCP clients that are connected, or with no list, that WebMCP has taken the tools."""

    clients: tuple[Client, ...] | None = None


class Open(Request, frozen=True):
    """Open a file's text, a link, an autosave's parts, or else a blank sheet.

    Parts that are not `stored_as` anything go on as a copy. Unless `discard`, unsaved work stops it.
    """

    discard: bool = False
    text: str | None = None
    link: str | None = None
    parts: dict[str, str] | None = None
    stored_as: str | None = None


class Resume(Request, frozen=True):
    state: TabState


class Look(Request, frozen=True):
    """The sheet's width in the screen's pixels when it fits, the part that is visible, and the zoom."""

    width_px: float
    seen: list[float]
    zoom: float


class Glimpse(Request, frozen=True):
    link: str


class Export(Request, frozen=True):
    """Draw a PNG at a scale. Any that is being drawn is called off."""

    scale: int | None = None


class ReadPicture(Request, frozen=True):
    """The text of the painting inside a PNG.

    With `as_reference`, make the picture the reference, and say whether that replaced another.
    """

    url: str
    as_reference: bool = False


class MakePicture(Request, frozen=True):
    """Draw one of the pictures in ui/panel_pictures.py, or else a version of the painting."""

    name: str
    of_version: bool = False


class UseGallery(Request, frozen=True):
    what: Literal["list", "hang", "read", "rename", "remove", "restore"]
    painting: str = ""
    title: str = ""


SlowRequest = Call | Export | ReadPicture | MakePicture | UseGallery | SetUpStand
"""These run beside the drawing. The rest are answered in order, between its slices."""
REQUESTS = [*(each for each in Request.__subclasses__() if each is not Action), *Action.__subclasses__()]


class Message(Struct, tag_field="type", tag=str.lower):
    """A message from the worker. Its `type` is its class's name in lower case."""


class Answer(Message):
    id: int
    value: Any = None
    refusal: str | None = None


class Notice(Message):
    text: str
    fault: bool = False


class View(Message):
    """The sections of the view-model that have changed."""

    view: dict[str, Any]


class Toolbox(Message):
    tools: list[dict[str, Any]]


class Sheet(Message):
    """Another sheet has been opened. It has an id if it is stored."""

    id: str | None


class Keep(Message):
    """What the page is to store."""

    entry: Entry | None
    tab: TabState


class Acted(Message):
    """The call with this key has taken its step, which the last Keep holds. `words` say what it did."""

    key: str
    words: str


class Frame(Message):
    """Changed rectangles of a canvas, each as its left, top and width. With no window, the lens goes."""

    surface: Literal["sheet", "lens"]
    window: list[int] | None = None
    scale: float = 1
    patches: list[list[int]] = []
    done: bool = True
    heard: int = 0
    """The id of the last request that the pixels take account of."""
    arrivals: Arrived | None = None


class Image(Message):
    """A picture of the wet sheen, which is 0 wide when the sheet is dry, or a glimpse of a link."""

    of: Literal["sheen", "glimpse"]
    width: int


class Progress(Message):
    of: Literal["drawing", "export"]
    percent: int


class Loading(Message):
    """web/engine/worker.js sends this and the next two itself, before Python starts or after it dies."""

    fraction: float
    stage: str


class Lifeline(Message):
    name: str


class Failed(Message):
    text: str
