"""Tools that select marks, and act on what either painter last selected."""

from sable.commands import Revise
from sable.commands.command import counted
from sable.commands.marks import Revision
from sable.document.mark import Mark
from sable.document.refusal import Refusal
from sable.session.describing import ids_of, named
from sable.session.session import Session
from sable.tools.painting import put
from sable.tools.reading import MOST_IDS, Filter, page
from sable.tools.tool import Context, Nothing, Reply, tool


@tool()
def select_strokes(context: Context, wanted: Filter) -> Reply:
    """Point at marks: select those that match every filter given, and the person sees them outlined. Their
    own selection stays. With no filter, select nothing. describe_selection and revise_selection act on
    whatever either of you last selected.
    """
    marks = wanted.marks(context) if wanted.given() else []
    context.session.select(ids_of(marks), context.painter)
    none = "No mark matches, so nothing is selected." if wanted.given() else "Nothing is selected."
    text = f"Selected {named(marks)}." if marks else none
    return Reply(text, {"ids": ids_of(marks[:MOST_IDS]), "total": len(marks)})


@tool(read_only=True, quotes_painters=True, offered=Session.latest_selection)
def describe_selection(context: Context, _arguments: Nothing) -> Reply:
    """Every field of what was last selected{selection}. It is what the person means by "this one"."""
    marks = _selected(context)
    lines, strokes = page(context, marks, None, whole=False)
    heading = f"Selected: {named(marks)}. Here are {len(strokes)} of {counted(len(marks))}."
    return Reply("\n".join([heading, *lines]), {"total": len(marks), "strokes": strokes})


@tool(offered=Session.latest_selection)
async def revise_selection(context: Context, revision: Revision) -> Reply:
    """Change what was last selected{selection}. The fields are those of revise_stroke, with no ids."""
    return await put(context, Revise(ids=tuple(ids_of(_selected(context))), **revision.given()), "Revised")


def _selected(context: Context) -> list[Mark]:
    if not (marks := context.session.latest_selection()):
        advice = "Use select_strokes, or give ids to read_painting or revise_stroke."
        raise Refusal(f"Nothing is selected. {advice}")
    return marks
