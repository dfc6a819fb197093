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

_POOLED = 32
"""How many studios a process keeps. Each is about 15 MB in watercolour, and up to 80 in oil."""
_ALWAYS_A_LOOK = looking.look_at_canvas, looking.inspect_region, looking.squint, measuring.assess_painting
_AGAIN = "This is the answer to the same request, made earlier. Nothing was done again"


class _Slot:
    def __init__(self) -> None:
        self.lock = threading.Lock()
        self.studio = Studio()
        self.studio.session.limits, self.studio.session.effort.limit = (
            tool_rules.check_capacity,
            limits.EFFORT,
        )
        self.version: int | None = None
        """None if the studio may differ from every version that was stored."""


class SessionPool:
    def __init__(self, database: Database) -> None:
        self._database = database
        self._slot = lru_cache(_POOLED)(lambda _key: _Slot())

    def call(self, key: str, tool: Tool, arguments: object, request: IdempotencyKey) -> Result:
        with self._database.begin() as db:
            canvas = canvases.own(db, request.painter_id, key)
            if tool in _ALWAYS_A_LOOK:
                limits.use(db, limits.LOOKS, request.painter_id, count=0)
        if canvas.call_id:
            tool_rules.admit_to_entry(tool, arguments)
        slot = self._slot(canvas.id)
        with locked(slot.lock, "An earlier request to this canvas"):
            while not (result := self._attempt(slot, canvas.id, tool, arguments, request)):
                pass  # Another process changed the canvas meanwhile.
            return result

    def _attempt(
        self, slot: _Slot, key: str, tool: Tool, arguments: object, request: IdempotencyKey
    ) -> Result | None:
        session = slot.studio.session
        with self._database.begin() as db:
            canvas = canvases.own(db, request.painter_id, key, lock=True)
            if not tool.read_only:
                if earlier := request.answered(db, canvas.version if tool is painting.paint else None):
                    return _repeated(earlier, request)
                canvases.require_open(canvas)
            parts = None if slot.version == canvas.version else canvases.parts_of(db, key)
        if parts:
            session.reload(restored(parts))
        version, slot.version = canvas.version, None
        journal, first_number = Journal(session, stored_as=key), session.painting.ledger.next_number
        result = slot.studio.call(tool.name, arguments)
        entry, looked = journal.entry(), len(result["content"]) > 1
        slot.version = None if entry else version
        if result.get("isError"):
            raise HttpError(422, result["content"][0]["text"])

        with self._database.begin() as db:
            # Locking the painter's row makes requests with one key take turns.
            db.get(PainterRow, request.painter_id, with_for_update={"key_share": True})
            canvas = canvases.own(db, request.painter_id, key, lock=True)
            is_open = canvases.state(canvas) == "open"
            if entry and (canvas.version != version or not is_open or (request.key and request.answered(db))):
                return None
            if looked:
                limits.use(db, limits.LOOKS, request.painter_id)
            if is_open:
                canvas.looks, canvas.touched = canvas.looks + looked, time.time()
            if entry:
                _store(db, canvas, entry.parts)
                canvas.title, canvas.marks = printable(entry.title), entry.marks
                canvas.strokes += session.painting.ledger.next_number - first_number
                request.answer(db, result | {"content": result["content"][:1]}, canvas.version)
        slot.version = version + bool(entry)
        return result


def _store(db: Session, canvas: CanvasRow, parts: dict[str, str]) -> None:
    canvas.version += 1
    canvas.characters += sum(len(text) for name, text in parts.items() if name.startswith("step"))
    if canvas.characters > limits.HISTORY_CHARACTERS:
        raise HttpError(
            409, f"The canvas's history would pass {limits.HISTORY_CHARACTERS:,} characters, the most kept."
        )
    rows = insert(db, PartRow).values(
        [{"canvas_id": canvas.id, "name": n, "text": text} for n, text in parts.items()]
    )
    db.execute(
        rows.on_conflict_do_update(
            index_elements=[PartRow.canvas_id, PartRow.name], set_={"text": rows.excluded.text}
        )
    )


def _repeated(result: Result, request: IdempotencyKey) -> Result:
    how = "." if request.key else "; to lay the same marks twice, send an Idempotency-Key header."
    result["content"][0]["text"] += f"\n{_AGAIN}{how}"
    return result | {"repeated": True}
