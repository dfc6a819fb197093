"""A session as parts that can be stored one at a time, so that saving a change costs only that change.

docs/files.md lists the parts. web/storage/autosave.js and the salon store them.
"""

import hashlib
import uuid
from collections.abc import Mapping

import msgspec
from msgspec import convert
from msgspec.structs import asdict, replace

from sable.document.refusal import Refusal
from sable.session.history import History, Step
from sable.session.reference import Reference
from sable.session.session import Session
from sable.storage import files
from sable.storage.migrations.version_1 import Head1, Step1
from sable.storage.schema import VERSION, Head

_DRYING_STEP_S = 5


class Entry(msgspec.Struct):
    """The parts that have changed, and what a list of stored sheets shows."""

    id: str
    title: str
    marks: int
    untouched: str | None
    """A hash of the sheet as it was opened, until it changes. Opening one link twice leaves one sheet."""
    parts: dict[str, str]


class Journal:
    def __init__(self, session: Session, stored_as: str | None = None) -> None:
        self._session = session
        self.begin(stored_as)

    def begin(self, stored_as: str | None = None) -> None:
        """Start on the session's painting. `stored_as` is the id of its parts, if they are stored already."""
        self.id, self._as_opened = stored_as, dict[object, str]()
        self._steps, self._reference = len(self._session.history.steps), self._session.workspace.reference
        self._state = self._state_now() if stored_as else None

    def entry(self) -> Entry | None:
        """What has changed since the last entry. A sheet that was never touched has none."""
        session, history, workspace = self._session, self._session.history, self._session.workspace
        painted = history.steps or history.painting.marks
        worth_keeping = painted or workspace.reference or workspace.versions or session.sheet.duet
        if (state := self._state_now()) == self._state or not (self.id or worth_keeping):
            return None
        head = Head(
            version=VERSION,
            at=history.at,
            undone=tuple(history.undone),
            clock=session.painting.sheet.clock,
            duet=session.sheet.duet,
            ledger=history.painting.ledger,
            workspace=replace(workspace, reference=None),
        )
        records: dict[str, object] = {"head": head}
        if self.id:
            records |= {f"step {i}": history.steps[i] for i in range(self._steps, len(history.steps))}
        if workspace.reference is not self._reference or not self.id:
            records["reference"] = workspace.reference
        parts = {name: msgspec.json.encode(record).decode() for name, record in records.items()}
        if not self.id:
            self.id, parts["base"] = uuid.uuid4().hex, files.to_text(Session(history))
            whole = parts["base"] + parts["reference"] + msgspec.json.encode(head.workspace).decode()
            self._as_opened = {state[0]: hashlib.sha256(whole.encode()).hexdigest()}
        self._state, self._steps, self._reference = state, len(history.steps), workspace.reference
        untouched = self._as_opened.get(state[0])
        return Entry(self.id, session.sheet.title, len(history.painting.marks), untouched, parts)

    def _state_now(self) -> tuple[object, object]:
        """A value that changes when a painter acts, and another that changes as the paint dries."""
        session, history = self._session, self._session.history
        dried_s = min(session.painting.sheet.clock - session.sheet.clock, session.medium.longest_drying_s)
        done = history.at, len(history.steps), len(history.undone), history.painting.ledger
        return (*done, session.workspace_revision), (session.sheet.clock, dried_s // _DRYING_STEP_S)


def blank() -> dict[str, str]:
    """The parts of a new sheet."""
    head = msgspec.json.encode(Head(version=VERSION)).decode()
    return {"base": files.to_text(Session()), "head": head, "reference": "null"}


def restored(parts: Mapping[str, str]) -> Session:
    """The session in stored parts. Each is read as the version that wrote it, so none need be rewritten."""
    try:
        base = files.from_text(parts["base"]).history
        while text := parts.get(f"step {len(base.steps)}"):
            step = msgspec.json.decode(text, type=dict)
            base.steps.append(convert(step, Step1).upgraded() if "author" in step else convert(step, Step))
        stored = msgspec.json.decode(parts["head"], type=dict)
        files.check_version(stored.get("version", 1), "Its")
        head = convert(stored, Head) if "version" in stored else convert(stored, Head1).upgraded(base.steps)
        painting = base.painting_at(head.at).with_sheet(clock=head.clock, duet=head.duet)
        reference = msgspec.json.decode(parts["reference"], type=Reference | None)
    except (Refusal, LookupError, msgspec.DecodeError) as error:
        raise Refusal(f"The sheet that was kept cannot be read, and is left as it is: {error}") from None
    painting = painting.with_ledger(**asdict(head.ledger))
    history = History(painting, base.steps, head.at, head.undone)
    return Session(history, replace(head.workspace, reference=reference))
