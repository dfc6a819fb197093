"""The .sable file: a painting, its history and its workspace as JSON. docs/files.md describes it."""

import msgspec

from sable.document.painting import Painting
from sable.document.parsing import decode, read_decoded
from sable.document.refusal import Refusal, shown
from sable.media.effort import Effort
from sable.session.history import History
from sable.session.session import Session
from sable.storage.migrations.version_1 import File1
from sable.storage.schema import VERSION, File
from sable.storage.validation import check_history, checked_painting


def to_text(session: Session) -> str:
    """The file's text, with the paint as dry as it is at this moment."""
    painting, history = session.painting, session.history
    file = File(
        format="sable",
        version=VERSION,
        sheet=painting.sheet,
        marks=tuple(painting.marks.values()),
        outlines=tuple(painting.outlines.values()),
        ledger=painting.ledger,
        steps=tuple(history.steps),
        at=history.at,
        undone=tuple(history.undone),
        workspace=session.workspace,
    )
    return msgspec.json.encode(file).decode() + "\n"


def painting_to_text(painting: Painting) -> str:
    """A file with neither what was painted out nor the reference, which may be private."""
    return to_text(Session(History(painting)))


def check_version(version: object, whose: str) -> int:
    if str(version) not in ("1", str(VERSION)):
        reads = f"this Sable reads 1 and {VERSION}"
        raise Refusal(f"{whose} version is {shown(version)} and {reads}; try a newer Sable.")
    return int(str(version))


def from_text(text: str) -> Session:
    data = decode(text, "The file")
    if not isinstance(data, dict) or data.get("format") != "sable":
        raise Refusal('The file is not a Sable painting, which is a JSON object with "format": "sable".')
    old = check_version(data.get("version"), "The file's") == 1
    file = read_decoded(data, File1).upgraded() if old else read_decoded(data, File)
    painting, effort = checked_painting(file), Effort()
    if not file.ledger.predates_effort_limit:
        effort.check(None, painting)
    check_history(file, painting)
    session = Session(History(painting, file.steps, file.at, file.undone), file.workspace)
    session.effort.take_over(effort)
    return session
