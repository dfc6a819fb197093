"""Tools for what the two painters share beside the sheet: the selection and the brush."""

from typing import Annotated

from msgspec import Meta

from sable.commands import KeepBrush, Revise
from sable.commands.command import counted
from sable.commands.marks import Revision
from sable.document.mark import Mark
from sable.document.refusal import Refusal, shown
from sable.document.settings import Brush, Name
from sable.session.describing import ids_of, named
from sable.session.pictures import Pictures
from sable.session.session import Session
from sable.session.workspace import dab, loaded
from sable.tools.painting import put
from sable.tools.reading import MOST_IDS, Filter, page
from sable.tools.sheet import kept_in_words
from sable.tools.tool import Nothing, Reply, tool


@tool()
def select_strokes(session: Session, wanted: Filter) -> Reply:
    """Point at marks: select those that match every filter given, and the person sees them outlined.
    With no filter, select nothing. While marks are selected, by either of you, there are two more
    tools where the host allows: describe_selection and revise_selection.
    """
    _leave_the_hand_alone(session, "selection")
    marks = wanted.marks(session) if wanted.given() else []
    session.set_table("agent", selection=tuple(ids_of(marks)))
    none = "No mark matches, so nothing is selected." if wanted.given() else "Nothing is selected."
    text = f"Selected {named(marks)}." if marks else none
    return Reply(text, {"ids": ids_of(marks[:MOST_IDS]), "total": len(marks)})


def _selection_in_words(session: Session) -> str:
    return named(session.selection)


@tool(
    read_only=True,
    quotes_painters=True,
    offered=lambda session: session.selection,
    subject=_selection_in_words,
)
def describe_selection(session: Session, _arguments: Nothing) -> Reply:
    """Every field of what is selected: {subject}. It is what the person means by "this one"."""
    marks = _selected(session)
    lines, strokes = page(session, marks, None, whole=False)
    heading = f"Selected: {named(marks)}. Here are {len(strokes)} of {counted(len(marks))}."
    return Reply("\n".join([heading, *lines]), {"total": len(marks), "strokes": strokes})


@tool(offered=lambda session: session.selection, subject=_selection_in_words)
async def revise_selection(session: Session, revision: Revision, eyes: Pictures) -> Reply:
    """Change what is selected: {subject}. The fields are those of revise_stroke, with no ids to look up."""
    return await put(
        session, Revise(ids=tuple(ids_of(_selected(session))), **revision.given()), eyes, "Revised"
    )


def _selected(session: Session) -> list[Mark]:
    if not session.selection:
        raise Refusal(
            "Nothing is selected. Use select_strokes, or give ids to read_painting or revise_stroke."
        )
    return session.selection


class SetBrush(Brush, frozen=True):
    name: Annotated[Name, Meta(description="Of a kept brush, new or old.")] | None = None
    rinse: Annotated[bool, Meta(description="Wash the kept brush out first.")] = False
    discard: Annotated[bool, Meta(description="Stop keeping it.")] = False


@tool(quotes_painters=True)
def set_brush(session: Session, changes: SetBrush) -> Reply:
    """Load the brush that the pointer paints with, to hand the person a colour. With no arguments, see
    what it holds; your own marks never take anything from it. Or give a name, to keep a brush for marks to
    use as their tool. A kept brush stays dirty: it carries some of any wet paint that it crosses into its
    next mark, and a new pigment mixes with what is left unless you rinse.
    """
    if changes.name:
        if changes.layer:
            raise Refusal(
                f"layer is {shown(changes.layer)}, but a kept brush has none; give it on each mark."
            )
        session.do(KeepBrush(**changes.given()), "agent")
        return Reply(kept_in_words(session.sheet) or "No brush is kept.", {"kept": session.sheet.brushes})
    if changes.rinse or changes.discard:
        raise Refusal("name is missing; give the name of the kept brush to rinse or discard.")
    if given := {key: value for key, value in changes.given().items() if key in Brush.__struct_fields__}:
        _leave_the_hand_alone(session, "brush")
        session.set_table("agent", brush=loaded(session.table.brush, given, session.painting))
    brush = dab(session.table.brush, session.painting)
    held = {name: getattr(brush, name) for name in Brush.__struct_fields__}
    held["width"] = brush.width or session.medium.brushes[brush.brush]
    words = "{brush}, {width:g} wide, with {pigment} at opacity {opacity:g} and water {water:g}, on {layer}"
    text = f"The brush is {words.format(**held)}. {kept_in_words(session.sheet)}"
    return Reply(text.strip(), {"brush": held, "kept": session.sheet.brushes})


def _leave_the_hand_alone(session: Session, what: str) -> None:
    if session.mid_gesture or session.typing:
        raise Refusal(
            f"The person is in the middle of a change, so the {what} stays as it is. Try again shortly."
        )
