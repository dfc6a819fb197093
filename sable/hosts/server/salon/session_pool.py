"""Running a tool on a stored canvas.

The database has the truth, and each process keeps the studios that it last used. A tool runs outside any
transaction. Its change is then stored only if the canvas is still at the version that it began from, and
otherwise it runs again. The painter is answered after that, so what is acknowledged is never lost.
"""

import threading
import time
from functools import lru_cache

from sqlalchemy.orm import Session

from sable.api.studio import Studio
from sable.hosts.server.salon import canvases, limits, tool_rules
from sable.hosts.server.salon.database import Database, insert
from sable.hosts.server.salon.http_error import HttpError, locked
from sable.hosts.server.salon.idempotency import IdempotencyKey
from sable.hosts.server.salon.names import printable
from sable.hosts.server.salon.tables import CanvasRow, PainterRow, PartRow
from sable.storage.journal import Journal, restored
from sable.tools import looking, measuring, painting
from sable.tools.tool import Tool
from sable.tools.toolbox import Result

_BOOTHS = 32
"""Each is about 15 MB in watercolour, and up to 80 in oil."""
_ALWAYS_A_LOOK = looking.look_at_canvas, looking.inspect_region, looking.squint, measuring.assess_painting
_AGAIN = "This is the answer to the same request, made earlier. Nothing was done again"


class _Booth:
    def __init__(self) -> None:
        self.turn = threading.Lock()
        self.studio = Studio()
        self.studio.session.house_rule = tool_rules.Capacity()
        self.version: int | None = None
        """None if the studio may differ from every version that was stored."""


class SessionPool:
    def __init__(self, database: Database) -> None:
        self._database = database
        self._booth = lru_cache(_BOOTHS)(lambda _key: _Booth())

    def call(self, key: str, tool: Tool, arguments: object, ticket: IdempotencyKey) -> Result:
        with self._database.begin() as session:
            canvas = canvases.own(session, ticket.painter_id, key)
            if tool in _ALWAYS_A_LOOK:
                limits.use(session, limits.LOOKS, ticket.painter_id, count=0)
        if canvas.call_id:
            tool_rules.admit_to_entry(tool, arguments)
        booth = self._booth(canvas.id)
        with locked(booth.turn, "An earlier request to this canvas"):
            while not (result := self._attempt(booth, canvas.id, tool, arguments, ticket)):
                pass  # Another process changed the canvas meanwhile.
            return result

    def _attempt(
        self, booth: _Booth, key: str, tool: Tool, arguments: object, ticket: IdempotencyKey
    ) -> Result | None:
        easel = booth.studio.session
        with self._database.begin() as session:
            canvas = canvases.own(session, ticket.painter_id, key, lock=True)
            if not tool.read_only:
                if earlier := ticket.answered(session, canvas.version if tool is painting.paint else None):
                    return _repeated(earlier, ticket)
                canvases.require_open(canvas)
            parts = None if booth.version == canvas.version else canvases.parts_of(session, key)
        if parts:
            easel.become(restored(parts, lambda: 0))
        version, booth.version = canvas.version, None
        journal, first_number = Journal(easel, stored_as=key), easel.history.next_number
        result = booth.studio.call(tool.name, arguments)
        entry, looked = journal.entry(), len(result["content"]) > 1
        booth.version = None if entry else version
        if result.get("isError"):
            raise HttpError(422, result["content"][0]["text"])

        with self._database.begin() as session:
            session.get(
                PainterRow, ticket.painter_id, with_for_update={"key_share": True}
            )  # One key, one receipt.
            canvas = canvases.own(session, ticket.painter_id, key, lock=True)
            if entry and (
                canvas.version != version or canvas.finished or (ticket.key and ticket.answered(session))
            ):
                return None
            if looked:
                limits.use(session, limits.LOOKS, ticket.painter_id)
            if not canvas.finished:
                canvas.looks, canvas.touched = canvas.looks + looked, time.time()
            if entry:
                _store(session, canvas, entry["parts"])
                canvas.title, canvas.marks = printable(entry["title"]), entry["marks"]
                canvas.strokes += easel.history.next_number - first_number
                ticket.answer(session, result | {"content": result["content"][:1]}, canvas.version)
        booth.version = version + bool(entry)
        return result


def _store(session: Session, canvas: CanvasRow, parts: dict[str, str]) -> None:
    canvas.version += 1
    canvas.characters += sum(len(text) for name, text in parts.items() if name.startswith("step"))
    if canvas.characters > limits.HISTORY_CHARACTERS:
        raise HttpError(
            409, f"The canvas's history would pass {limits.HISTORY_CHARACTERS:,} characters, the most kept."
        )
    rows = insert(session, PartRow).values(
        [{"canvas_id": canvas.id, "name": n, "text": text} for n, text in parts.items()]
    )
    session.execute(
        rows.on_conflict_do_update(
            index_elements=[PartRow.canvas_id, PartRow.name], set_={"text": rows.excluded.text}
        )
    )


def _repeated(result: Result, ticket: IdempotencyKey) -> Result:
    how = "." if ticket.key else "; to lay the same marks twice, send an Idempotency-Key header."
    result["content"][0]["text"] += f"\n{_AGAIN}{how}"
    return result | {"repeated": True}
