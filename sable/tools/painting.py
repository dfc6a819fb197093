"""Tools that put paint on the sheet and change it."""

from dataclasses import replace
from typing import Annotated

from msgspec import Meta

from sable.document.painting import Change
from sable.document.refusal import Refusal, shown
from sable.studio.commands import Command, Paint, Remove, Revise, Transform, Wait
from sable.studio.easel import Easel
from sable.studio.eyes import Eyes
from sable.studio.words import holds, ids_of, listed
from sable.tools.answers import answer, reply_on, unseen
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
async def paint(easel: Easel, command: PaintOrPreview, eyes: Eyes) -> Reply:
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
        reply = await put(easel, command, eyes, "Painted", command.detail if command.picture else None)
        # By a mark that it made, since its name is a painter's words.
        made = zip(command.strokes, reply.data["ids"], strict=False)
        used = {easel.sheet.keeps(stroke.tool): key for stroke, key in made if stroke.tool}
        lines = [f"The kept brush that made {key} now holds {holds(b)}." for b, key in used.items() if b]
        return replace(reply, text="\n".join([reply.text, *lines]))
    painting = easel.tried(command, "agent")
    marks = Change.between(easel.painting, painting).put
    headline = f"Preview of {listed(ids_of(marks))}. Nothing was painted."
    return reply_on(
        await eyes.imagine(painting), painting, headline, marks, command.detail, ids=[], preview=True
    )


class ReviseAndSee(Revise, frozen=True, kw_only=True):
    detail: Detail = "usual"


@tool()
async def revise_stroke(easel: Easel, command: ReviseAndSee, eyes: Eyes) -> Reply:
    """Change marks already painted, the person's as well as yours: better than painting over a mistake.
    The fields are those of paint, and any left out stay as they are. A mark keeps its author and the
    moment it landed, so it still mingles with the paint that was wet then. probe and read_painting
    give the ids, and notes serve as well.
    """
    return await put(easel, command, eyes, "Revised", command.detail)


@tool()
async def transform_strokes(easel: Easel, command: Transform, eyes: Eyes) -> Reply:
    """Flip, scale, rotate and then move marks together, or copies of them, as one undo step. For a
    reflection, copy with flip vertical about the waterline, then thin, soften and scratch the copies.
    """
    return await put(easel, command, eyes, "Copied as" if command.copy else "Moved")


@tool()
async def lift_strokes(easel: Easel, command: Remove, eyes: Eyes) -> Reply:
    """Remove marks altogether, as if they had never been painted. Marks painted within or around
    them keep their shape. To lighten a passage instead, paint a mark with lift: true.
    """
    ids = ids_of(easel.painting.pick(command.ids))
    easel.do(command, "agent")
    return await answer(easel, eyes, f"Removed {listed(ids)}.", ids=ids)


@tool()
async def wait(easel: Easel, command: Wait, eyes: Eyes) -> Reply:
    """Move the sheet's clock on, at once, on every layer. Give seconds, or until "damp" (edges only
    soften, and a wetter brush opens a bloom) or "dry" (new marks are crisp glazes).
    """
    before = easel.painting.sheet.clock
    seconds = round(easel.sheet.clock - before, 1) if easel.do(command, "agent") else 0
    return await answer(easel, eyes, f"Waited {seconds:g} s.", seconds=seconds)


async def put(
    easel: Easel, command: Command, eyes: Eyes, verb: str, detail: Detail | None = "usual"
) -> Reply:
    """With no detail, nothing is drawn."""
    step = easel.do(command, "agent")
    marks = step.change.put if step else ()
    ids = ids_of(marks)
    headline = f"{verb} {listed(ids)}." if ids else "Nothing changed: the marks were like that already."
    if isinstance(command, Paint) and (noted := [mark for mark in marks if mark.note][:_MOST_NOTES]):
        # These notes are the agent's own words, from this very call.
        headline += f" Notes: {', '.join(f'{mark.id} {shown(mark.note[:24])}' for mark in noted)}."
    if detail is None:
        return unseen(easel.painting, headline, marks, ids=ids)
    return await answer(easel, eyes, headline, marks, detail, ids=ids)
