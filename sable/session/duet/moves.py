"""The moves of a duet. A click and a tool make the same ones, on the same board."""

from typing import Literal

from sable.commands import SetSheet
from sable.commands.marks import TimedStroke
from sable.document.duet import Duet, Part
from sable.document.painting import Painting
from sable.document.refusal import Refusal
from sable.document.settings import Author
from sable.document.sheet import Sheet
from sable.session.session import Session
from sable.session.workspace import dab

Move = Literal["take", "finish", "release", "free"]
"""To free a part is to release it for its holder. The page offers that, for an agent that has gone."""

_DONE: dict[Move, str] = {"take": "took", "finish": "finished", "release": "released", "free": "freed"}


def board(session: Session) -> Duet:
    if session.table.duet is None:
        raise Refusal("No duet is under way. duet_start begins one.")
    return session.table.duet


def start(session: Session, duet: Duet | None, author: Author) -> None:
    """None ends the duet. The marks on the sheet are never touched."""
    for i, part in enumerate(duet.parts if duet else ()):
        brush_for(part, session.painting, f"parts[{i}].brush.")
    if duet and not session.painting.marks and session.sheet.title == Sheet().title:
        session.do(SetSheet(title=duet.title), author)
    session.set_table(author, duet=duet)
    _tell(session, author, "started a duet" if duet else "ended the duet")


def brush_for(part: Part, painting: Painting, place: str = "") -> TimedStroke | None:
    if part.brush is None:
        return None
    brush = TimedStroke(path="M 0 0", **part.brush.given())
    return TimedStroke(**dab(brush, painting, place).chosen(seed=None, fill=False))


def play(session: Session, move: Move, part: str, author: Author) -> int:
    """The index of the part that was played."""
    duet = board(session)
    i = duet.index(part)
    if move == "take":
        duet = duet.taken(i, author, session.history.next_number)
    else:
        holder = duet.claims[i].holder if move == "free" else None
        duet = duet.put_down(i, holder or author, session.painting, finished=move == "finish")
    session.set_table(author, duet=duet)
    _tell(session, author, f"{_DONE[move]} part {i + 1} of the duet")
    return i


def _tell(session: Session, author: Author, clause: str) -> None:
    if author == "human":
        session.news.deeds.append(clause)
