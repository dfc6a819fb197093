"""An easel as parts that can be stored one at a time, so that saving a change costs only that change.

docs/files.md lists the parts. web/storage/autosave.js stores them.
"""

import hashlib
import uuid
from collections.abc import Callable, Mapping
from typing import Any

import msgspec
from msgspec.structs import replace

from sable.document.refusal import Refusal
from sable.document.settings import Record
from sable.session.history import History, Step
from sable.session.session import Session
from sable.session.workspace import Reference, Workspace
from sable.storage import files

_DRYING_STEP_S = 5


class _Head(Record, frozen=True):
    at: int | None = None
    tip: int | None = None
    clock: float = 0
    table: Workspace = Workspace()


class Journal:
    def __init__(self, session: Session, stored_as: str | None = None) -> None:
        """`stored_as` is the id under which the easel's parts are already stored, if they are."""
        self.session, self._id = session, stored_as
        self._steps, self._reference = len(session.history.steps), session.table.reference
        self._state = self._state_now() if stored_as else None
        self._as_opened: tuple[object, str] = None, ""

    def entry(self) -> dict[str, Any] | None:
        """The parts that have changed since the last entry. A sheet that was never touched has none."""
        session, history, table = self.session, self.session.history, self.session.table
        worth_keeping = history.steps or history.painting.marks or table.reference or table.duet
        if (state := self._state_now()) == self._state or not (self._id or worth_keeping):
            return None
        head = _Head(
            at=history.at,
            tip=history.tip,
            clock=session.painting.sheet.clock,
            table=replace(table, reference=None),
        )
        records: dict[str, object] = {"head": head}
        if self._id:
            records |= {f"step {i}": history.steps[i] for i in range(self._steps, len(history.steps))}
        if table.reference is not self._reference or not self._id:
            records["reference"] = table.reference
        parts = {name: msgspec.json.encode(record).decode() for name, record in records.items()}
        if not self._id:
            self._id, parts["base"] = uuid.uuid4().hex, files.to_text(Session(history))
            whole = parts["base"] + parts["reference"] + msgspec.json.encode(head.table).decode()
            self._as_opened = state[0], hashlib.sha256(whole.encode()).hexdigest()
        self._state, self._steps, self._reference = state, len(history.steps), table.reference
        return {
            "id": self._id,
            "title": session.sheet.title,
            "marks": len(history.painting.marks),
            # So that opening one link again and again leaves one sheet, and not a heap.
            "untouched": self._as_opened[1] if state[0] == self._as_opened[0] else None,
            "parts": parts,
        }

    def _state_now(self) -> tuple[object, object]:
        """What painters have done, and what time has."""
        session, history = self.session, self.session.history
        dried_s = min(session.painting.sheet.clock - session.sheet.clock, session.medium.longest_drying_s)
        return (history.at, len(history.steps), session.table), (
            session.sheet.clock,
            dried_s // _DRYING_STEP_S,
        )


def blank() -> dict[str, str]:
    """The parts of a new sheet."""
    return {"base": files.to_text(Session()), "head": "{}", "reference": "null"}


def restored(parts: Mapping[str, str], clock: Callable[[], float]) -> Session:
    try:
        base = files.from_text(parts["base"]).history
        head, steps = msgspec.json.decode(parts["head"], type=_Head), base.steps
        while text := parts.get(f"step {len(steps)}"):
            steps.append(msgspec.json.decode(text, type=Step))
        history = History(base.painting, steps, base.at)
        history.go_to(head.at, head.tip)
        reference = msgspec.json.decode(parts["reference"], type=Reference | None)
    except (Refusal, LookupError, msgspec.DecodeError) as error:
        raise Refusal(
            f"The sheet that this browser kept cannot be read, and is left as it is: {error}"
        ) from None
    history.painting = history.painting.at_time(head.clock)
    return Session(history, replace(head.table, reference=reference), clock)
