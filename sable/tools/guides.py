"""The tool that gives a medium's guides."""

from typing import Annotated

from msgspec import Meta

from sable.document.refusal import choose
from sable.document.settings import Name, Record
from sable.tools.schema import fields_of_a_mark
from sable.tools.tool import Context, Reply, tool


class Ask(Record, frozen=True):
    topic: Annotated[Name, Meta(description="Leave it out for the basics.")] | None = None


@tool(read_only=True)
def how_to_paint(context: Context, ask: Ask) -> Reply:
    """Short recipes, each tried on this paint, with the numbers that work. Read the basics, which explain
    every field in the sheet's medium, before your first mark. Then read the topic nearest to each thing in
    your picture.
    """
    topics = context.medium.topics
    topic = choose("topic", ask.topic, {each: each for each in topics}) if ask.topic else topics[0]
    guide = (context.medium.guides / f"{topic}.md").read_text(encoding="utf-8").strip()
    more = f"\n\n{fields_of_a_mark(context.medium)}\n\nOther topics: {', '.join(topics[1:])}."
    return Reply(guide + more * (topic == topics[0]), {"topic": topic, "guide": guide, "topics": topics})
