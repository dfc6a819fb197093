"""Tools that take a step back, and bring one back."""

from collections.abc import Callable
from typing import Annotated

from msgspec import Meta

from sable.document.refusal import Refusal
from sable.document.settings import Record
from sable.session.describing import conflicts_in_words, step_in_words, whose
from sable.session.history import number
from sable.session.undo import Outcome
from sable.tools.change_reply import answer
from sable.tools.tool import Context, Reply, tool

_ANY_AUTHOR = Meta(description="true takes the newest, even if it is the person's.")
_STEP = Meta(ge=1, le=10**9, description="Or take this one; manage_versions lists them.")


class WhichStep(Record, frozen=True):
    any_author: Annotated[bool, _ANY_AUTHOR] = False
    step: Annotated[int, _STEP] | None = None


@tool(offered=lambda session: session.history.to_undo() is not None)
async def undo(context: Context, which: WhichStep) -> Reply:
    """Take back your own latest step, and leave the person's. Where they have since changed the same
    field of a mark, theirs stays.
    """
    index = _chosen(context, which, context.session.history.to_undo, "undo")
    return await _reply(context, context.session.undo(context.painter, index))


@tool(offered=lambda session: session.history.undone)
async def redo(context: Context, which: WhichStep) -> Reply:
    """Bring back the step that you last undid."""
    index = _chosen(context, which, context.session.history.to_redo, "redo")
    return await _reply(context, context.session.redo(context.painter, index))


def _chosen(context: Context, which: WhichStep, latest: Callable[[str | None], int | None], verb: str) -> int:
    if which.step:
        return which.step - 1
    if (index := latest(None if which.any_author else context.painter)) is not None:
        return index
    if (index := latest(None)) is None:
        raise Refusal(f"There is nothing to {verb}.")
    newest = "The last step was" if verb == "undo" else "Someone else undid"
    advice = f"To {verb} that, pass any_author: true."
    raise Refusal(f"You have nothing to {verb}. {newest} {_described(context, index)}. {advice}")


def _described(context: Context, index: int) -> str:
    step = context.session.history.steps[index]
    return f"{whose(context.who(step.painter))} step, which {step_in_words(step)}"


async def _reply(context: Context, outcome: Outcome) -> Reply:
    step = context.session.history.steps[outcome.step]
    kept = conflicts_in_words(outcome.conflicts, context.who)
    marks = [{"id": each.id, "field": each.field} for each in outcome.conflicts if each.table == "marks"]
    verb = outcome.verb.capitalize() if outcome.changed else "Nothing on the sheet changed. Passed over"
    headline = f"{verb} {_described(context, outcome.step)}. {kept}".strip()
    words, author = step_in_words(step), context.painting.painter(step.painter).kind
    which = number(outcome.step)
    return await answer(context, headline, step=words, author=author, number=which, kept=marks[:100])
