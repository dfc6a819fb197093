"""Tools that put paint on the sheet and change it."""

from dataclasses import replace
from typing import Annotated

from msgspec import Meta

from sable.commands import Command, Paint, Remove, Revise, Transform, Wait
from sable.document.refusal import Refusal
from sable.session.describing import holds, ids_of, listed
from sable.tools.change_reply import answer, reply_on, unseen
from sable.tools.tool import Context, Detail, Reply, tool

_PREVIEW = Meta(description="true shows the result and paints nothing.")


class PaintOrPreview(Paint, frozen=True):
    preview: Annotated[bool, _PREVIEW] = False
    picture: Annotated[bool, Meta(description="false answers at once, with no picture.")] = True
    detail: Detail = "usual"


@tool()
async def paint(context: Context, command: PaintOrPreview) -> Reply:
    """Lay up to 500 marks, in order, as one undo step. You get a picture, and what the paint did. Read
    how_to_paint first. The sheet is 1000 x 700 unless set_sheet changed it. {paint}
    """
    if command.preview and not command.picture:
        raise Refusal("preview is true and picture is false, which would do nothing; leave one out.")
    context.own_words = {stroke.note for stroke in command.strokes if stroke.note}
    if not command.preview:
        reply = await put(context, command, "Painted", command.detail if command.picture else None)
        # A brush is named by a mark that it made, since its own name is a painter's words.
        made = zip(command.strokes, reply.data["ids"], strict=False)
        used = {context.sheet.keeps(stroke.tool): key for stroke, key in made if stroke.tool}
        lines = [f"The kept brush that made {key} now holds {holds(b)}." for b, key in used.items() if b]
        return replace(reply, text="\n".join([reply.text, *lines]))
    painting = context.session.tried(command, context.painter, context.painting)
    marks = list(painting.marks.values())[-len(command.strokes) :]
    headline = f"Preview of {listed(ids_of(marks))}. Nothing was painted."
    canvas = await context.pictures.imagine(painting)
    return await reply_on(context, canvas, painting, headline, marks, command.detail, ids=[], preview=True)


class ReviseAndSee(Revise, frozen=True, kw_only=True):
    detail: Detail = "usual"


@tool()
async def revise_stroke(context: Context, command: ReviseAndSee) -> Reply:
    """Change marks already painted, the person's as well as yours: better than painting over a mistake.
    The fields are those of paint, and any left out stay as they are. A mark keeps its author and the
    moment it landed, so it still mingles with the paint that was wet then. probe and read_painting
    give the ids, and notes serve as well.
    """
    context.own_words = set(command.ids)
    return await put(context, command, "Revised", command.detail)


@tool()
async def transform_strokes(context: Context, command: Transform) -> Reply:
    """Flip, scale, rotate and then move marks together, or copies of them, as one undo step. For a
    reflection, copy with flip vertical about the waterline, then thin, soften and scratch the copies.
    """
    return await put(context, command, "Copied as" if command.copy else "Moved")


@tool()
async def lift_strokes(context: Context, command: Remove) -> Reply:
    """Remove marks altogether, as if they had never been painted. Marks painted within or around
    them keep their shape. To lighten a passage instead, paint a mark with lift: true.
    """
    ids = ids_of(context.painting.pick(command.ids))
    context.do(command)
    return await answer(context, f"Removed {listed(ids)}.", ids=ids)


@tool()
async def wait(context: Context, command: Wait) -> Reply:
    """Move the sheet's clock on, at once, on every layer. Give seconds, or until {wording.wait}"""
    before = context.painting.sheet.clock
    seconds = round(context.sheet.clock - before, 1) if context.do(command) else 0
    return await answer(context, f"Waited {seconds:g} s.", seconds=seconds)


async def put(context: Context, command: Command, verb: str, detail: Detail | None = "usual") -> Reply:
    """Do a command that lays or changes marks, and reply. With no detail, nothing is drawn."""
    step = context.do(command)
    marks = step.change.marks_left(context.painting) if step else ()
    ids = ids_of(marks)
    headline = f"{verb} {listed(ids)}." if ids else "Nothing changed: the marks were like that already."
    if detail is None:
        return unseen(context.painting, headline, marks, ids=ids)
    return await answer(context, headline, marks, detail, ids=ids)
