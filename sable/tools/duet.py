"""Tools for painting a duet with the person."""

from functools import reduce
from operator import or_
from typing import Annotated, Any

from msgspec import Meta

from sable.commands.command import counted
from sable.document.duet import Duet, Parts, Score
from sable.document.mark import PENCIL, Mark
from sable.document.refusal import Refusal, choose, shown
from sable.document.settings import Name, Record, Title
from sable.session.describing import ids_of, listed, span
from sable.session.duet import moves
from sable.session.duet.scores import SCORES
from sable.session.session import Session
from sable.tools.tool import Context, Nothing, Reply, tool
from sable.tools.wet_summary import box_of

_PATH_CHARACTERS = 2_500
"""Room in a brief for the paths of the marks that it leans on."""
_MOST_IDS = 20
_END = Meta(description="true puts away the duet under way: alone, or to make room for this one.")


def _under_way(session: Session) -> object:
    return session.sheet.duet


class Start(Record, frozen=True):
    score: Annotated[Name, Meta(description=f"One of the studio's: {', '.join(SCORES)}.")] | None = None
    title: Annotated[Title, Meta(description="For a score of your own.")] | None = None
    parts: Annotated[Parts, Meta(description="A score of your own, on any subject.")] | None = None
    end: Annotated[bool, _END] = False


@tool(quotes_painters=True)
def duet_start(context: Context, start: Start) -> Reply:
    """Begin a duet: one picture split into named parts that you and the person take as you like, with no
    turns. Choose a score, or compose one with 4 to 8 parts that need each other, such as their branch and
    your blossom. Give the person bold, simple parts. Marks already on the sheet stay.
    """
    if (start.score and start.parts) or not (start.score or start.parts or start.end):
        raise Refusal(f"Give one of score ({', '.join(SCORES)}) and parts, or end: true.")
    duet = choose("score", start.score, SCORES) if start.score else None
    if start.parts:
        duet = Score(title=start.title or "A duet", parts=start.parts).checked()
    now = context.painting.duet
    if now and not (start.end or now.finished or now.only_offered):
        raise Refusal("A duet is under way, which duet_status shows. To put it away, also pass end: true.")
    moves.start(context.session, duet, context.painter)
    return _status(context, "The duet has begun.") if duet else Reply("There is no duet now.", {"duet": None})


@tool(read_only=True, quotes_painters=True, offered=_under_way)
def duet_status(context: Context, _arguments: Nothing) -> Reply:
    """The duet's board: each part, who has it, and where its marks are."""
    return _status(context, "")


class WhichPart(Record, frozen=True):
    part: Annotated[Name, Meta(description="Its name or number.")]


@tool(quotes_painters=True, offered=_under_way)
async def duet_take_part(context: Context, which: WhichPart) -> Reply:
    """Take a part that nobody holds, and get its brief, its guide, and where the marks that it leans on
    really landed. Paint to fit those marks, not the guide. What you paint is its work, until you finish it
    or take another.
    """
    i = moves.play(context.session, "take", which.part, context.painter)
    duet, painting = moves.board(context.session), context.painting
    part = duet.parts[i]
    lines = [f"You have {shown(part.name)}. Brief: {part.brief}"]
    if part.painter == "human":
        lines.append("The score suggests the person for it, so ask them or release it.")
    if part.guide:
        lines.append(f"Its guide, in pencil in this picture only: {part.guide}")
    leans = [_leaning(context, duet, duet.index(name), len(part.leans_on)) for name in part.leans_on]
    lines += [line for words, _ in leans for line in words]

    guide = Mark(
        path=part.guide or "M -99 -99",
        brush=PENCIL,
        width=3,
        opacity=1,
        layer=painting.sheet.layer(None).id,
        painter=context.painter,
        number=painting.ledger.next_number,
        order=painting.next_order,
        seed=1,
        time=0,
    )
    canvas = await context.pictures.imagine(painting.edited(put=[guide]))
    data = _part_as_data(context, duet, i) | {"guide": part.guide, "leans_on": [found for _, found in leans]}
    return Reply("\n".join(lines), data, canvas.pixels(canvas.window))


@tool(quotes_painters=True, offered=_under_way)
def duet_finish_part(context: Context, which: WhichPart) -> Reply:
    """Say that a part you hold is done, so that the person can build on it."""
    i = moves.play(context.session, "finish", which.part, context.painter)
    return _status(context, f"You finished part {i + 1}.")


@tool(quotes_painters=True, offered=_under_way)
def duet_release_part(context: Context, which: WhichPart) -> Reply:
    """Put a part that you hold back, unfinished, for either of you to take. Its marks stay."""
    i = moves.play(context.session, "release", which.part, context.painter)
    return _status(context, f"You released part {i + 1}.")


def _status(context: Context, headline: str) -> Reply:
    duet = moves.board(context.session)
    parts = [_part_as_data(context, duet, i) for i in range(len(duet.parts))]
    done = sum(claim.finished for claim in duet.claims)
    lines = [f"{headline} {shown(duet.title)}: {done} of {len(parts)} parts are finished.".strip()]
    for i, (part, data) in enumerate(zip(duet.parts, parts, strict=True)):
        line = f"{i + 1}. {shown(part.name)}: {_state(context, duet, i)}."
        if data["state"] == "free":
            suggested = {"human": "the person", "agent": "you", "either": "either"}[part.painter]
            waits = ", ".join(str(k + 1) for k in duet.waits_for(i))
            line += f" Suggested for {suggested}{f', best after {waits}' if waits else ''}."
        lines.append(line)
        del data["brief"]
    return Reply("\n".join(lines), {"duet": {"title": duet.title, "parts": parts}})


def _state(context: Context, duet: Duet, i: int) -> str:
    """A part's state, such as "taken by you, with m3 in x 10-90, y 20-60"."""
    claim, marks = duet.claims[i], duet.marks(i, context.painting.marks)
    boxes = [box_of(mark, context.painting) for mark in marks]
    where = f", with {listed(ids_of(marks))} in {span(reduce(or_, boxes))}" if marks else ""
    return claim.state + (f" by {context.who(claim.holder)}" if claim.holder else "") + where


def _part_as_data(context: Context, duet: Duet, i: int) -> dict[str, Any]:
    part, claim = duet.parts[i], duet.claims[i]
    return {
        "number": i + 1,
        "name": part.name,
        "brief": part.brief,
        "suggested": part.painter,
        "state": claim.state,
        "holder": claim.holder and context.painting.painter(claim.holder).kind,
        "ids": ids_of(duet.marks(i, context.painting.marks)[:_MOST_IDS]),
        "waits_for": [k + 1 for k in duet.waits_for(i)],
    }


def _leaning(context: Context, duet: Duet, i: int, among: int) -> tuple[list[str], dict[str, Any]]:
    """Where a part's marks really are: as many of their paths as there is room for, and else their boxes."""
    marks = duet.marks(i, context.painting.marks)
    lines = [f"It leans on {shown(duet.parts[i].name)}, which is {_state(context, duet, i)}."]
    if not duet.claims[i].finished:
        lines[0] += " You may go ahead, but it would be easier afterwards."
    found, room = list[dict[str, Any]](), _PATH_CHARACTERS // among
    for mark in marks:
        box = box_of(mark, context.painting)
        fits = len(mark.path) + 60 <= room
        room -= len(mark.path) + 60 if fits else 60
        if room < 0:
            lines.append(f"  read_painting gives the other {counted(len(marks) - len(found))}.")
            break
        lines.append(f"  {mark.id}, a {mark.kind} of {mark.pigment}: {mark.path if fits else span(box)}")
        found.append({"id": mark.id, "box": list(box)} | ({"path": mark.path} if fits else {}))
    return lines, {"number": i + 1, "state": duet.claims[i].state, "marks": found}
