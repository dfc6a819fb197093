"""Tools that put paint on the sheet and change it."""

from dataclasses import replace
from typing import Annotated

from msgspec import Meta

from sable.commands import Command, Paint, Remove, Revise, Transform, Wait
from sable.document.painting import Change
from sable.document.refusal import Refusal, shown
from sable.session.describing import holds, ids_of, listed
from sable.session.pictures import Pictures
from sable.session.session import Session
from sable.tools.change_reply import answer, reply_on, unseen
from sable.tools.tool import Detail, Reply, tool

_MOST_NOTES = 40


class PaintOrPreview(Paint, frozen=True):
    preview: Annotated[
        bool,
        Meta(description="true shows the result and paints nothing. The same call then paints just that."),
    ] = False
    picture: Annotated[bool, Meta(description="false answers at once, with the ids and no picture.")] = True
    detail: Detail = "usual"


@tool()
async def paint(session: Session, command: PaintOrPreview, eyes: Pictures) -> Reply:
    """Lay up to 500 marks, in order, as one step (an undo tool then appears). You get a picture, and what
    the water did. Read how_to_paint first. The sheet is 1000 units wide and 700 tall unless set_sheet
    changed it, y down. Paint is transparent: work from light to dark and leave the whites bare. A mark
    stays wet for 20 to 120 s by its water, and marks that meet wet on one layer fuse with soft edges. For
    a crisp edge use another layer, or give the mark a wait of 120, which passes on its layer only. In the
    page, paint also dries while you think, so put a wet-in-wet passage in one call.
    """
    if command.preview and not command.picture:
        raise Refusal("preview is true and picture is false, which would do nothing; leave one out.")
    if not command.preview:
        reply = await put(session, command, eyes, "Painted", command.detail if command.picture else None)
        # By a mark that it made, since its name is a painter's words.
        made = zip(command.strokes, reply.data["ids"], strict=False)
        used = {session.sheet.keeps(stroke.tool): key for stroke, key in made if stroke.tool}
        lines = [f"The kept brush that made {key} now holds {holds(b)}." for b, key in used.items() if b]
        return replace(reply, text="\n".join([reply.text, *lines]))
    painting = session.tried(command, "agent")
    marks = Change.between(session.painting, painting).put
    headline = f"Preview of {listed(ids_of(marks))}. Nothing was painted."
    return reply_on(
        await eyes.imagine(painting), painting, headline, marks, command.detail, ids=[], preview=True
    )


class ReviseAndSee(Revise, frozen=True, kw_only=True):
    detail: Detail = "usual"


@tool()
async def revise_stroke(session: Session, command: ReviseAndSee, eyes: Pictures) -> Reply:
    """Change marks already painted, the person's as well as yours: better than painting over a mistake.
    The fields are those of paint, and any left out stay as they are. A mark keeps its author and the
    moment it landed, so it still mingles with the paint that was wet then. probe and read_painting
    give the ids, and notes serve as well.
    """
    return await put(session, command, eyes, "Revised", command.detail)


@tool()
async def transform_strokes(session: Session, command: Transform, eyes: Pictures) -> Reply:
    """Flip, scale, rotate and then move marks together, or copies of them, as one undo step. For a
    reflection, copy with flip vertical about the waterline, then thin, soften and scratch the copies.
    """
    return await put(session, command, eyes, "Copied as" if command.copy else "Moved")


@tool()
async def lift_strokes(session: Session, command: Remove, eyes: Pictures) -> Reply:
    """Remove marks altogether, as if they had never been painted. Marks painted within or around
    them keep their shape. To lighten a passage instead, paint a mark with lift: true.
    """
    ids = ids_of(session.painting.pick(command.ids))
    session.do(command, "agent")
    return await answer(session, eyes, f"Removed {listed(ids)}.", ids=ids)


@tool()
async def wait(session: Session, command: Wait, eyes: Pictures) -> Reply:
    """Move the sheet's clock on, at once, on every layer. Give seconds, or until "damp" (edges only
    soften, and a wetter brush opens a bloom) or "dry" (new marks are crisp glazes).
    """
    before = session.painting.sheet.clock
    seconds = round(session.sheet.clock - before, 1) if session.do(command, "agent") else 0
    return await answer(session, eyes, f"Waited {seconds:g} s.", seconds=seconds)


async def put(
    session: Session, command: Command, eyes: Pictures, verb: str, detail: Detail | None = "usual"
) -> Reply:
    """With no detail, nothing is drawn."""
    step = session.do(command, "agent")
    marks = step.change.put if step else ()
    ids = ids_of(marks)
    headline = f"{verb} {listed(ids)}." if ids else "Nothing changed: the marks were like that already."
    if isinstance(command, Paint) and (noted := [mark for mark in marks if mark.note][:_MOST_NOTES]):
        # These notes are the agent's own words, from this very call.
        headline += f" Notes: {', '.join(f'{mark.id} {shown(mark.note[:24])}' for mark in noted)}."
    if detail is None:
        return unseen(session.painting, headline, marks, ids=ids)
    return await answer(session, eyes, headline, marks, detail, ids=ids)
