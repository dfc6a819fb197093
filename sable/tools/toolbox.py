"""Running a tool for any host: from its arguments to its result."""

import base64
import json
from dataclasses import replace
from typing import Any

import msgspec

from sable.document.parsing import UnknownKey, read
from sable.document.refusal import Refusal, choose
from sable.document.settings import Record
from sable.imaging.picture import Picture, fit
from sable.session.describing import named
from sable.session.duet.moves import BEGAN
from sable.session.pictures import Pictures
from sable.session.session import Session
from sable.session.unread import UnreadEvents
from sable.storage.gallery import Gallery
from sable.tools import duet, receipts, selection
from sable.tools.descriptors import TOOLS, descriptor
from sable.tools.receipts import Delivery
from sable.tools.tool import Context, Detail, Reply, Tool
from sable.tools.unread_text import news_of

# In characters, which a client that pastes results into its model's context as text can still afford.
_USUAL_RESULT, _USUAL_PICTURE, _LEAST_PICTURE = 14_800, 12_000, 4_000
_DETAILED_PICTURE = 200_000
_AS_AN_IMAGE = 0.82
_COARSE, _FINE = 0.15, 0.75
"""A finer quality would spend a small picture's bytes on the paper's grain, and halve its width."""

Result = dict[str, Any]
"""{content: [text, image?], structuredContent, isError?}, as in MCP."""


class Toolbox:
    """One agent's tools. A host lets in one call at a time."""

    def __init__(self, session: Session, painter: str, pictures: Pictures, gallery: Gallery) -> None:
        self._session, self._painter, self._pictures, self._gallery = session, painter, pictures, gallery
        self.events = UnreadEvents(session, painter)

    def descriptors(self, *, fixed: bool = False) -> list[dict[str, Any]]:
        """The tools that apply now, or with `fixed`, a list for a host that can register only once."""
        if fixed:
            lasting = (tool for tool in TOOLS.values() if "{selection}" not in tool.description)
            return [descriptor(tool, None) for tool in lasting]
        medium, selected = self._session.medium, named(self._session.latest_selection())
        return [descriptor(tool, medium, selected) for tool in TOOLS.values() if tool.offered(self._session)]

    def state(self) -> object:
        """Something that changes when the descriptors do, and is much quicker to make."""
        offered = [name for name, tool in TOOLS.items() if tool.offered(self._session)]
        return self._session.sheet.medium, named(self._session.latest_selection()), offered

    async def call(
        self,
        name: str,
        arguments: object = None,
        delivery: Delivery | None = None,
        *,
        sees_images: bool = False,
    ) -> Result:
        """Run a tool. A refusal is a result too, since WebMCP loses a thrown message.

        With a `delivery`, the host must call `delivered` once the result has reached its client.
        `sees_images` says that the picture will reach a model as an image, and so can be a large one.
        """
        session = self._session
        context = Context(session, self._painter, self._pictures, self._gallery, sees_images=sees_images)
        try:
            tool = choose("The tool's name", str(name), TOOLS)
            record = read({} if arguments is None else arguments, tool.arguments)
            run = (
                self._once(context, tool, record, delivery) if delivery else self._run(context, tool, record)
            )
            return await self._result(context, tool, await run)
        except UnknownKey as unknown:
            return refused(str(UnknownKey(*unknown.about, offered=session.medium.wording.fields)))
        except Refusal as refusal:
            return refused(str(refusal))

    def delivered(self, delivery: Delivery) -> None:
        receipts.tear_up(self._session, delivery)

    async def _once(self, context: Context, tool: Tool, record: Record, delivery: Delivery) -> Reply:
        """Run a tool, unless the client is repeating a call whose reply it never had."""
        lost, call = (
            self._session.workspace.unanswered.get(delivery.client),
            receipts.fingerprint(tool, record),
        )
        if lost and lost.call == call:
            return await receipts.already_done(context, delivery, lost)
        did = lost and f"Your {lost.tool} call that was cut off had {receipts.in_words(self._session, lost)}."
        with receipts.writing(self._session, self._painter, delivery, tool, call):
            reply = await self._run(context, tool, record)
        return replace(reply, text=f"{reply.text}\n{did}") if did else reply

    async def _run(self, context: Context, tool: Tool, record: Record) -> Reply:
        if self._may_be_mistaken(tool):
            raise Refusal(f"Nothing was changed, in case you meant something else. {self._news()[0]}")
        reply = tool.handler(context, record)
        return reply if isinstance(reply, Reply) else await reply

    def _may_be_mistaken(self, tool: Tool) -> bool:
        """Whether what the call would change is no longer the thing that the agent last saw."""
        unread, session = self.events.unread, self._session
        if tool is selection.revise_selection and session.state_of(self._painter).selection:
            return any(event.verb == "selected" for event in unread.latest)
        if tool is duet.duet_start and any(run.event.words == BEGAN for run in unread.runs):
            return unread.listening
        return bool(unread.opened_by) and not tool.read_only

    def _news(self) -> tuple[str, list[str]]:
        return news_of(self.events.take(), self._session, self._painter)

    async def _result(self, context: Context, tool: Tool, reply: Reply) -> Result:
        text, data = reply.text, reply.data
        sentences, clauses = self._news()
        if clauses:
            text, data = f"{text}\n{sentences}", data | {"person": clauses}
        if tool.quotes_painters:
            data = data | {"untrustedContentHint": True}
        content = [{"type": "text", "text": text}]
        # Through JSON and back, so that Python's callers get the very lists and dicts that others do.
        result = {"content": content, "structuredContent": msgspec.json.decode(msgspec.json.encode(data))}
        if reply.picture is not None:
            mime_type, file = await _encoded(context, reply.picture, reply.detail, len(json.dumps(result)))
            content.append({"type": "image", "mimeType": mime_type, "data": base64.b64encode(file).decode()})
        return result


async def _encoded(context: Context, picture: Picture, detail: Detail, used: int) -> tuple[str, bytes]:
    """A reply's picture as a file. `used` is the length of the rest of the result."""
    codec, width_px = context.pictures.codec, min(context.width_px(detail), picture.shape[1])
    if context.sees_images:  # It then costs tokens by its size alone, and not every model reads WebP.
        return "image/jpeg", await codec.jpeg(picture, width_px, _AS_AN_IMAGE)
    room = min(max(_USUAL_RESULT - used, _LEAST_PICTURE), _USUAL_PICTURE)
    quality, characters = (_FINE, _DETAILED_PICTURE) if detail == "high" else (_COARSE, room)
    return await fit(picture, codec, width_px, quality, characters // 4 * 3)


def only_reads(name: str, arguments: object) -> bool:
    """Whether a call asks for no change: its tool only reads, or it previews, lists or looks."""
    if (tool := choose("The tool's name", name, TOOLS)).read_only:
        return True
    asked = read({} if arguments is None else arguments, tool.arguments)
    return getattr(asked, "preview", False) or getattr(asked, "action", None) in ("list", "look", "compare")


def refused(message: str) -> Result:
    content = [{"type": "text", "text": message}]
    return {"content": content, "structuredContent": {"error": message}, "isError": True}
