"""Tools for what the two painters share beside the sheet: the selection and the brush."""

from typing import Annotated

from msgspec import Meta

from sable.document.mark import Mark
from sable.document.refusal import Refusal, shown
from sable.document.settings import Brush, Name
from sable.studio.commands import KeepBrush, Revise
from sable.studio.commands.command import counted
from sable.studio.commands.marks import Revision
from sable.studio.easel import Easel
from sable.studio.eyes import Eyes
from sable.studio.table import dab, loaded
from sable.studio.words import ids_of, named
from sable.tools.painting import put
from sable.tools.reading import MOST_IDS, Filter, page
from sable.tools.sheet import kept_in_words
from sable.tools.tool import Nothing, Reply, tool


@tool()
def select_strokes(easel: Easel, wanted: Filter) -> Reply:
    """Point at marks: select those that match every filter given, and the person sees them outlined.
    With no filter, select nothing. While marks are selected, by either of you, there are two more
    tools where the host allows: describe_selection and revise_selection.
    """
    _leave_the_hand_alone(easel, "selection")
    marks = wanted.marks(easel) if wanted.given() else []
    easel.set_table("agent", selection=tuple(ids_of(marks)))
    none = "No mark matches, so nothing is selected." if wanted.given() else "Nothing is selected."
    text = f"Selected {named(marks)}." if marks else none
    return Reply(text, {"ids": ids_of(marks[:MOST_IDS]), "total": len(marks)})


def _selection_in_words(easel: Easel) -> str:
    return named(easel.selection)


@tool(
    read_only=True, quotes_painters=True, offered=lambda easel: easel.selection, subject=_selection_in_words
)
def describe_selection(easel: Easel, _arguments: Nothing) -> Reply:
    """Every field of what is selected: {subject}. It is what the person means by "this one"."""
    marks = _selected(easel)
    lines, strokes = page(easel, marks, None, whole=False)
    heading = f"Selected: {named(marks)}. Here are {len(strokes)} of {counted(len(marks))}."
    return Reply("\n".join([heading, *lines]), {"total": len(marks), "strokes": strokes})


@tool(offered=lambda easel: easel.selection, subject=_selection_in_words)
async def revise_selection(easel: Easel, revision: Revision, eyes: Eyes) -> Reply:
    """Change what is selected: {subject}. The fields are those of revise_stroke, with no ids to look up."""
    return await put(easel, Revise(ids=tuple(ids_of(_selected(easel))), **revision.given()), eyes, "Revised")


def _selected(easel: Easel) -> list[Mark]:
    if not easel.selection:
        raise Refusal(
            "Nothing is selected. Use select_strokes, or give ids to read_painting or revise_stroke."
        )
    return easel.selection


class SetBrush(Brush, frozen=True):
    name: Annotated[Name, Meta(description="Of a kept brush, new or old.")] | None = None
    rinse: Annotated[bool, Meta(description="Wash the kept brush out first.")] = False
    discard: Annotated[bool, Meta(description="Stop keeping it.")] = False


@tool(quotes_painters=True)
def set_brush(easel: Easel, changes: SetBrush) -> Reply:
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
        easel.do(KeepBrush(**changes.given()), "agent")
        return Reply(kept_in_words(easel.sheet) or "No brush is kept.", {"kept": easel.sheet.brushes})
    if changes.rinse or changes.discard:
        raise Refusal("name is missing; give the name of the kept brush to rinse or discard.")
    if given := {key: value for key, value in changes.given().items() if key in Brush.__struct_fields__}:
        _leave_the_hand_alone(easel, "brush")
        easel.set_table("agent", brush=loaded(easel.table.brush, given, easel.painting))
    brush = dab(easel.table.brush, easel.painting)
    held = {name: getattr(brush, name) for name in Brush.__struct_fields__}
    held["width"] = brush.width or easel.medium.brushes[brush.brush]
    words = "{brush}, {width:g} wide, with {pigment} at opacity {opacity:g} and water {water:g}, on {layer}"
    text = f"The brush is {words.format(**held)}. {kept_in_words(easel.sheet)}"
    return Reply(text.strip(), {"brush": held, "kept": easel.sheet.brushes})


def _leave_the_hand_alone(easel: Easel, what: str) -> None:
    if easel.mid_gesture or easel.typing:
        raise Refusal(
            f"The person is in the middle of a change, so the {what} stays as it is. Try again shortly."
        )
