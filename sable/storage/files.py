"""The .sable file: a painting, its history and its table as JSON. docs/files.md describes it."""

import os
from collections.abc import Callable, Iterable
from pathlib import Path
from typing import Annotated, Literal

import msgspec
from msgspec import Meta
from msgspec.structs import replace

from sable.commands.checks import checked, checked_sheet
from sable.document.mark import Mark
from sable.document.painting import Painting
from sable.document.parsing import decode, read_decoded
from sable.document.refusal import Refusal, shown
from sable.document.settings import MAX_MARKS, Record
from sable.document.sheet import Sheet
from sable.session.history import History, Step
from sable.session.session import Session
from sable.session.workspace import Workspace, dab

VERSION = 1


class _File(Record, frozen=True):
    format: Literal["sable"]
    version: int
    sheet: Sheet
    marks: Annotated[tuple[Mark, ...], Meta(max_length=MAX_MARKS)]
    steps: tuple[Step, ...] = ()
    at: int | None = None
    tip: int | None = None
    table: Workspace = Workspace()


def to_text(session: Session) -> str:
    """With the paint as dry as it is at this moment."""
    painting, history = session.painting, session.history
    file = _File(
        format="sable",
        version=VERSION,
        sheet=painting.sheet,
        marks=tuple(painting.marks.values()),
        steps=tuple(history.steps),
        at=history.at,
        tip=history.tip,
        table=session.table,
    )
    return msgspec.json.encode(file).decode() + "\n"


def without_history(session: Session) -> str:
    """What is handed on: neither what was painted out nor the reference, which may be private."""
    return to_text(Session(History(session.painting), Workspace(duet=session.table.duet)))


def retitled(text: str, title: str) -> str:
    session = from_text(text)
    session.history.painting = Painting(replace(session.sheet, title=title), session.painting.marks)
    return to_text(session)


def from_text(text: str, clock: Callable[[], float] = lambda: 0) -> Session:
    data = decode(text, "The file")
    if not isinstance(data, dict) or data.get("format") != "sable":
        raise Refusal('The file is not a Sable painting, which is a JSON object with "format": "sable".')
    if (version := data.get("version")) not in (VERSION, str(VERSION)):
        raise Refusal(
            f"The file's version is {shown(version)} and this Sable reads {VERSION}; try a newer Sable."
        )
    file = read_decoded(data, _File)
    painting = checked_painting(file.sheet, file.marks)
    _check_steps(file, painting)
    dab(file.table.brush, painting, "table.brush.")
    table = replace(file.table, duet=file.table.duet and file.table.duet.checked("table.duet."))
    return Session(History(painting, file.steps, file.at, file.tip), table, clock)


def checked_painting(sheet: Sheet, marks: tuple[Mark, ...]) -> Painting:
    painting = Painting(checked_sheet(sheet, "sheet.")).edited(put=_checked(marks, sheet, "marks"))
    if len(painting.marks) < len(marks):
        raise Refusal("marks holds two marks with one number; give each its own.")
    return painting


def _checked(marks: tuple[Mark, ...], sheet: Sheet, place: str) -> list[Mark]:
    sound = [checked(mark, sheet, f"{place}[{i}].") for i, mark in enumerate(marks)]
    for i, mark in enumerate(sound):
        if mark.outlines:  # The layer that one was on may be gone.
            outlines = tuple(replace(each, layer=mark.layer) for each in mark.outlines)
            _checked(outlines, sheet, f"{place}[{i}].outlines")
    return sound


def _check_steps(file: _File, painting: Painting) -> None:
    """Refuse a history that undo or redo could not walk."""
    named = {f"table.versions[{i}].at": each.at for i, each in enumerate(file.table.versions)}
    for place, at in ({"at": file.at, "tip": file.tip} | named).items():
        if at is not None and not 0 <= at < len(file.steps):
            raise Refusal(f"{place} is {at}; use the index of one of the {len(file.steps)} steps.")
    sound = set(painting.marks.values())
    for i, step in enumerate(file.steps):
        place, (before, after) = f"steps[{i}]", step.change.sheets
        if step.parent is not None and not 0 <= step.parent < i:
            raise Refusal(f"{place}.parent is {step.parent}; use the index of an earlier step.")
        for name, marks, sheet in (("drop", step.change.drop, before), ("put", step.change.put, after)):
            checked_sheet(sheet, f"{place}.change.sheets.")
            if not sound.issuperset(marks):
                sound.update(_checked(marks, sheet, f"{place}.change.{name}"))


def load(path: Path) -> Session:
    try:
        return from_text(path.read_text(encoding="utf-8"))
    except UnicodeDecodeError:
        raise Refusal(f"{path} is not UTF-8 text; a Sable painting is a JSON file in UTF-8.") from None
    except Refusal as refusal:
        raise Refusal(f"{path}: {refusal}") from None


def save(session: Session, path: Path) -> None:
    write_whole(path, [to_text(session).encode()])


def write_whole(path: Path, pieces: Iterable[bytes]) -> None:
    """Replace the file in one move, so that a crash leaves the old one or the new."""
    path = path.resolve()
    draft = path.with_name(f".{path.name}.{os.getpid()}")
    try:
        with draft.open("wb") as file:
            file.writelines(pieces)
            file.flush()
            os.fsync(file.fileno())
        if path.exists():
            draft.chmod(path.stat().st_mode)
        draft.replace(path)
    finally:
        draft.unlink(missing_ok=True)
