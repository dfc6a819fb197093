"""Tools that put paint on the sheet and change it."""

from sable.studio.commands import Command, Paint, Remove, Revise, Transform, Wait
from sable.studio.easel import Easel
from sable.tools.reports import listed, report
from sable.tools.tool import Reply, tool


@tool()
def paint(easel: Easel, command: Paint) -> Reply:
    """Lay up to 500 marks, in order, as one undo step, and see the sheet. It is 1000 units wide and
    700 tall unless set_sheet changed it, y down. Paint is transparent: work from light to dark and
    leave the whites bare. A mark stays wet for 20 to 120 s by its water, and marks that meet wet on one
    layer fuse with soft edges. For a crisp edge use another layer, or give the mark a wait of 120.
    Paint also dries while you think, so put a wet-in-wet passage in one call.
    """
    return _put(easel, command, "Painted")


@tool()
def revise_stroke(easel: Easel, command: Revise) -> Reply:
    """Change any fields of marks already painted, the person's as well as yours. Fields left out stay
    as they are. A mark keeps its author and the moment it landed, so it still mingles with the paint
    that was wet then. read_painting gives the ids.
    """
    return _put(easel, command, "Revised")


@tool()
def transform_strokes(easel: Easel, command: Transform) -> Reply:
    """Scale, rotate and then move marks together, as one undo step."""
    return _put(easel, command, "Moved")


@tool()
def lift_strokes(easel: Easel, command: Remove) -> Reply:
    """Remove marks altogether, as if they had never been painted. Marks painted within or around
    them keep their shape. To lighten a passage instead, paint a mark with lift: true.
    """
    marks = easel.painting.pick(command.ids)
    easel.do(command, "agent")
    return report(easel, f"Removed {listed(marks)}.", ids=[mark.id for mark in marks])


@tool()
def wait(easel: Easel, command: Wait) -> Reply:
    """Move the sheet's clock on, at once, on every layer. Give seconds, or until "damp" (edges only
    soften, and a wetter brush opens a bloom) or "dry" (new marks are crisp glazes).
    """
    before = easel.painting.sheet.clock
    seconds = round(easel.sheet.clock - before, 1) if easel.do(command, "agent") else 0
    return report(easel, f"Waited {seconds:g} s.", seconds=seconds)


def _put(easel: Easel, command: Command, verb: str) -> Reply:
    step = easel.do(command, "agent")
    marks = step.change.put if step else ()
    headline = f"{verb} {listed(marks)}." if marks else "Nothing changed: the marks were like that already."
    return report(easel, headline, marks, ids=[mark.id for mark in marks])
