"""Tools that walk the history."""

from typing import Annotated

from msgspec import Meta

from sable.document.refusal import Refusal
from sable.document.settings import Record
from sable.session.describing import change_in_words
from sable.session.history import Step
from sable.session.pictures import Pictures
from sable.session.session import Session
from sable.tools.change_reply import answer
from sable.tools.tool import Nothing, Reply, tool


class Undo(Record, frozen=True):
    any_author: Annotated[bool, Meta(description="true takes the step back even if it was the person's.")] = (
        False
    )


@tool(offered=lambda session: session.history.to_undo)
async def undo(session: Session, arguments: Undo, eyes: Pictures) -> Reply:
    """Take back the last step, wetness and all. You share one history with the person, so if the step
    was theirs this refuses unless any_author is true.
    """
    step = session.history.to_undo
    if step and step.author == "human" and not arguments.any_author:
        raise Refusal(
            f"The last step was the person's: they {change_in_words(step.change)}. "
            "To take it back, pass any_author: true. To take off only your own marks, use lift_strokes."
        )
    return await _walked(session, eyes, "Undid", session.undo("agent"))


@tool(offered=lambda session: session.history.to_redo)
async def redo(session: Session, _arguments: Nothing, eyes: Pictures) -> Reply:
    """Bring back the step that was last undone."""
    return await _walked(session, eyes, "Redid", session.redo("agent"))


async def _walked(session: Session, eyes: Pictures, verb: str, step: Step) -> Reply:
    whose, what = "your" if step.author == "agent" else "the person's", change_in_words(step.change)
    return await answer(session, eyes, f"{verb} {whose} step, which {what}.", step=what, author=step.author)
