"""Tools for painting a duet with the person."""

from functools import reduce
from operator import or_
from typing import Annotated, Any

from msgspec import Meta

from sable.commands.command import counted
from sable.document.duet import Duet, Parts
from sable.document.mark import PENCIL, Mark
from sable.document.refusal import Refusal, choose, shown
from sable.document.settings import Name, Record
from sable.document.sheet import Title
from sable.session.describing import ids_of, listed, span
from sable.session.duet import moves
from sable.session.duet.scores import SCORES
from sable.session.pictures import Pictures
from sable.session.session import Session
from sable.tools.tool import Nothing, Reply, tool
from sable.tools.wet_summary import box_of

_PATH_CHARACTERS = 2_500
"""Room in a brief for the paths of the marks that it leans on."""
_MOST_IDS = 20


def _under_way(session: Session) -> object:
    return session.table.duet


class Start(Record, frozen=True):
    score: Annotated[Name, Meta(description=f"One of the studio's: {', '.join(SCORES)}.")] | None = None
    title: Annotated[Title, Meta(description="For a score of your own.")] | None = None
    parts: Annotated[Parts, Meta(description="A score of your own, on any subject.")] | None = None
    end: Annotated[
        bool, Meta(description="true puts away the duet under way: alone, or to make room for this one.")
    ] = False


@tool(quotes_painters=True)
def duet_start(session: Session, start: Start) -> Reply:
    """Begin a duet: one picture split into named parts that you and the person take as you like, with no
    turns. Choose a score, or compose one with 4 to 8 parts that need each other, such as their branch and
    your blossom. Give the person bold, simple parts. Marks already on the sheet stay.
    """
    if (start.score and start.parts) or not (start.score or start.parts or start.end):
        raise Refusal(f"Give one of score ({', '.join(SCORES)}) and parts, or end: true.")
    duet = choose("score", start.score, SCORES) if start.score else None
    if start.parts:
        duet = Duet(title=start.title or "A duet", parts=start.parts).checked()
    now = session.table.duet
    if now and not start.end and {claim.state for claim in now.claims} not in ({"free"}, {"finished"}):
        raise Refusal("A duet is under way, which duet_status shows. To put it away, also pass end: true.")
    moves.start(session, duet, "agent")
    return _status(session, "The duet has begun.") if duet else Reply("There is no duet now.", {"duet": None})


@tool(read_only=True, quotes_painters=True, offered=_under_way)
def duet_status(session: Session, _arguments: Nothing) -> Reply:
    """The duet's board: each part, who has it, and where its marks are."""
    return _status(session, "")


class Which(Record, frozen=True):
    part: Annotated[Name, Meta(description="Its name or number.")]


@tool(quotes_painters=True, offered=_under_way)
async def duet_take_part(session: Session, which: Which, eyes: Pictures) -> Reply:
    """Take a part that nobody holds, and get its brief, its guide, and where the marks that it leans on
    really landed. Paint to fit those marks, not the guide. What you paint until you finish it is its work.
    """
    i = moves.play(session, "take", which.part, "agent")
    duet, painting = moves.board(session), session.painting
    part = duet.parts[i]
    lines = [f"You have {shown(part.name)}. Brief: {part.brief}"]
    if part.painter == "human":
        lines.append("The score suggests the person for it, so ask them or release it.")
    if part.guide:
        lines.append(f"Its guide, in pencil in this picture only: {part.guide}")
    leans = [_leaning(session, duet, duet.index(name), len(part.leans_on)) for name in part.leans_on]
    lines += [line for words, _ in leans for line in words]

    guide = Mark(
        path=part.guide or "M -99 -99",
        brush=PENCIL,
        width=3,
        opacity=1,
        layer=painting.sheet.layer(None).id,
        author="agent",
        number=session.history.next_number,
        seed=1,
        time=0,
    )
    canvas = await eyes.imagine(painting.edited(put=[guide]))
    data = _part_as_data(session, duet, i) | {"guide": part.guide, "leans_on": [found for _, found in leans]}
    return Reply("\n".join(lines), data, canvas.pixels(canvas.window))


@tool(quotes_painters=True, offered=_under_way)
def duet_finish_part(session: Session, which: Which) -> Reply:
    """Say that a part you hold is done, so that the person can build on it."""
    return _status(session, f"You finished part {moves.play(session, 'finish', which.part, 'agent') + 1}.")


@tool(quotes_painters=True, offered=_under_way)
def duet_release_part(session: Session, which: Which) -> Reply:
    """Put a part that you hold back, unfinished, for either of you to take. Its marks stay."""
    return _status(session, f"You released part {moves.play(session, 'release', which.part, 'agent') + 1}.")


def _status(session: Session, headline: str) -> Reply:
    duet = moves.board(session)
    parts = [_part_as_data(session, duet, i) for i in range(len(duet.parts))]
    done = sum(claim.finished for claim in duet.claims)
    lines = [f"{headline} {shown(duet.title)}: {done} of {len(parts)} parts are finished.".strip()]
    for i, (part, data) in enumerate(zip(duet.parts, parts, strict=True)):
        line = f"{i + 1}. {shown(part.name)}: {_state(duet, i)}{_where(session, duet.marks(i, session.painting))}."
        if data["state"] == "free":
            suggested = {"human": "the person", "agent": "you", "either": "either"}[part.painter]
            waits = ", ".join(str(k + 1) for k in duet.waits_for(i))
            line += f" Suggested for {suggested}{f', best after {waits}' if waits else ''}."
        lines.append(line)
        del data["brief"]
    return Reply("\n".join(lines), {"duet": {"title": duet.title, "parts": parts}})


def _state(duet: Duet, i: int) -> str:
    claim = duet.claims[i]
    return claim.state + {None: "", "agent": " by you", "human": " by the person"}[claim.holder]


def _where(session: Session, marks: list[Mark]) -> str:
    boxes = [box_of(mark, session.painting) for mark in marks]
    return f", with {listed(ids_of(marks))} in {span(reduce(or_, boxes))}" if marks else ""


def _part_as_data(session: Session, duet: Duet, i: int) -> dict[str, Any]:
    part, claim = duet.parts[i], duet.claims[i]
    return {
        "number": i + 1,
        "name": part.name,
        "brief": part.brief,
        "suggested": part.painter,
        "state": claim.state,
        "holder": claim.holder,
        "ids": ids_of(duet.marks(i, session.painting)[:_MOST_IDS]),
        "waits_for": [k + 1 for k in duet.waits_for(i)],
    }


def _leaning(session: Session, duet: Duet, i: int, among: int) -> tuple[list[str], dict[str, Any]]:
    """Where a part's marks really are: as many of their paths as there is room for, and else their boxes."""
    marks = duet.marks(i, session.painting)
    lines = [f"It leans on {shown(duet.parts[i].name)}, which is {_state(duet, i)}{_where(session, marks)}."]
    if not duet.claims[i].finished:
        lines[0] += " You may go ahead, but it would be easier afterwards."
    found, room = list[dict[str, Any]](), _PATH_CHARACTERS // among
    for mark in marks:
        box = box_of(mark, session.painting)
        fits = len(mark.path) + 60 <= room
        room -= len(mark.path) + 60 if fits else 60
        if room < 0:
            lines.append(f"  read_painting gives the other {counted(len(marks) - len(found))}.")
            break
        lines.append(f"  {mark.id}, a {mark.kind} of {mark.pigment}: {mark.path if fits else span(box)}")
        found.append({"id": mark.id, "box": list(box)} | ({"path": mark.path} if fits else {}))
    return lines, {"number": i + 1, "state": duet.claims[i].state, "marks": found}
