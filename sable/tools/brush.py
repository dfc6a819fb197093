"""The tool that loads the pointer's brush, or a kept one."""

from typing import Annotated

from msgspec import Meta

from sable.commands import KeepBrush
from sable.document.refusal import Refusal, shown
from sable.document.settings import BrushSettings, Name
from sable.session.painter_state import dab, loaded
from sable.tools.sheet import kept_as_data, kept_in_words
from sable.tools.tool import Context, Reply, tool


class SetBrush(BrushSettings, frozen=True):
    name: Annotated[Name, Meta(description="Of a kept brush, new or old.")] | None = None
    rinse: Annotated[bool, Meta(description="Wash the kept brush out first.")] = False
    discard: Annotated[bool, Meta(description="Stop keeping it.")] = False


@tool(quotes_painters=True)
def set_brush(context: Context, changes: SetBrush) -> Reply:
    """Load the brush that the pointer paints with, to hand the person a colour. With no arguments, see
    what it holds; your own marks never take anything from it. Or give a name, to keep a brush for marks to
    use as their tool. A kept brush stays dirty: it carries some of any wet paint that it crosses into its
    next mark, and a new pigment mixes with what is left unless you rinse.
    """
    if changes.name:
        if layer := changes.layer:
            raise Refusal(f"layer is {shown(layer)}, but a kept brush has none; give it on each mark.")
        context.do(KeepBrush(**changes.given()))
        sheet = context.sheet
        return Reply(kept_in_words(sheet) or "No brush is kept.", {"kept": kept_as_data(sheet)})
    if changes.rinse or changes.discard:
        raise Refusal("name is missing; give the name of the kept brush to rinse or discard.")
    session, holder = context.session, context.session.pointer
    fields = BrushSettings.__struct_fields__
    if given := {key: value for key, value in changes.given().items() if key in fields}:
        if holder in session.drafts or holder in session.typing:
            why = "The person is in the middle of a change"
            raise Refusal(f"{why}, so the brush stays as it is. Try again shortly.")
        session.set_state(holder, brush=loaded(session.state_of(holder).brush, given, session.painting))
    brush = dab(session.state_of(holder).brush, session.painting)
    held = {name: getattr(brush, name) for name in fields}
    held["width"] = session.medium.width_of(brush)
    words = "{brush}, {width:g} wide, with {pigment} at opacity {opacity:g} and water {water:g}, on {layer}"
    text = f"The brush is {words.format(**held)}. {kept_in_words(session.sheet)}"
    return Reply(text.strip(), {"brush": held, "kept": kept_as_data(session.sheet)})
