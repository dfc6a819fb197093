"""The moves of a duet. A click and a tool make the same ones, on the same board."""

from typing import Literal

from msgspec.structs import replace

from sable.commands import SetDuet, SetSheet
from sable.commands.marks import TimedStroke
from sable.document.duet import Claim, Duet, Part, Score
from sable.document.painting import Painting
from sable.document.refusal import Refusal, shown
from sable.document.sheet import Sheet
from sable.session.describing import role
from sable.session.events import Event
from sable.session.painter_state import dab
from sable.session.session import Session

Move = Literal["take", "finish", "release", "free"]
"""To free a part is to release it for its holder. The page offers that, for a painter who has gone."""

BEGAN = "started a duet"
_DONE: dict[Move, str] = {"take": "took", "finish": "finished", "release": "released", "free": "freed"}


def board(session: Session) -> Duet:
    if (duet := session.painting.duet) is None:
        raise Refusal("No duet is under way. duet_start begins one.")
    return duet


def start(session: Session, score: Score | None, painter: str) -> None:
    """Begin a duet, or with None end it. Putting one away is a step, so that it can be undone."""
    for i, part in enumerate(score.parts if score else ()):
        brush_for(part, session.painting, f"parts[{i}].brush.")
    if not score or ((now := session.painting.duet) and not now.only_offered):
        session.do(SetDuet(score=score), painter)
        return
    if not session.painting.marks and session.sheet.title == Sheet().title:
        session.do(SetSheet(title=score.title), painter)
    session.history.painting = SetDuet(score=score).apply(session.history.painting, painter)
    session.tell(Event(painter=painter, verb="played", words=BEGAN))


def brush_for(part: Part, painting: Painting, place: str = "") -> TimedStroke | None:
    if part.brush is None:
        return None
    brush = TimedStroke(path="M 0 0", **part.brush.given())
    return TimedStroke(**dab(brush, painting, place).chosen(seed=None, fill=False))


def play(session: Session, move: Move, part: str, painter: str) -> int:
    """Make a move on the part with a name or number, and give that part's index."""
    duet, painting = board(session), session.history.painting
    i, claims, since = duet.index(part), list(duet.claims), painting.ledger.next_number
    claim, name = claims[i], shown(duet.parts[i].name)
    holder = (move == "free" and claim.holder) or painter
    if claim.state != "taken" and move != "take":
        raise Refusal(f"The part {name} is {claim.state}, and nobody holds it; take it first.")
    if claim.state == "taken" and claim.holder not in (None, holder):
        advice = "take another" if move == "take" else "only its holder can put it down"
        who = role(painting, claim.holder, painter)
        raise Refusal(f"The part {name} has already been taken by {who}; {advice}.")

    # A painter's marks go to the last part that they took and still hold, so the others are paused.
    others = [k for k in duet.held_by(holder) if k != i]
    for k in (*others, i):
        claims[k] = replace(claims[k], paused=True, marks=tuple(m.id for m in duet.marks(k, painting.marks)))
    if move != "take":
        finished = move == "finish"
        claims[i] = Claim(holder=holder if finished else None, finished=finished, marks=claims[i].marks)
    for k in [i] if move == "take" else others[-1:]:
        claims[k] = Claim(holder=holder, since=since, marks=claims[k].marks)
    every = list(painting.ledger.claims)
    every[duet.key] = tuple(claims)
    session.history.painting = painting.with_ledger(claims=tuple(every))
    session.tell(Event(painter=painter, verb="played", words=f"{_DONE[move]} part {i + 1} of the duet"))
    return i
