"""Tools that fold a painting into a link, and unfold one."""

from typing import Annotated

from msgspec import Meta

from sable.commands.command import counted
from sable.document.duet import Duet
from sable.document.painting import Painting
from sable.document.refusal import Refusal
from sable.document.settings import Record
from sable.session.pictures import Pictures
from sable.session.session import Session
from sable.storage import links
from sable.tools.change_reply import answer
from sable.tools.sheet import sheet_as_data, sheet_in_words
from sable.tools.tool import Nothing, Reply, tool

_CHAT_SAFE = 2_000


class OpenPainting(Record, frozen=True):
    link: Annotated[
        str,
        Meta(
            description="The whole link, as share_painting or the page made it.",
            min_length=1,
            max_length=links.MAX_PASTED,
        ),
    ]


@tool(read_only=True)
def share_painting(session: Session, _arguments: Nothing) -> Reply:
    """Fold the painting into a link that opens it in the studio with every mark editable. Nothing is
    uploaded. It holds notes and the duet board, but not the history or the reference. A mark takes 20 to
    70 characters, so for a large painting let the person use Copy link in the page's menu.
    """
    url = links.to_link(session.painting, session.table.duet)
    warning = " Chat apps may cut one so long." if len(url) > _CHAT_SAFE else ""
    return Reply(
        f"A link to {counted(len(session.painting.marks))}, in {len(url):,} characters.{warning}\n{url}",
        {"url": url},
    )


@tool(quotes_painters=True)
async def open_painting(session: Session, arguments: OpenPainting, eyes: Pictures) -> Reply:
    """Put the painting in a link on the easel, as one step. It brings its own layers and kept brushes,
    and undo brings back what was there.
    """
    return await put_up(session, eyes, *links.from_link(arguments.link))


async def put_up(session: Session, eyes: Pictures, painting: Painting, duet: Duet | None) -> Reply:
    if session.table.duet and not all(claim.finished for claim in session.table.duet.claims):
        raise Refusal("A duet is under way on this sheet. Finish it, or have the person end it, first.")
    session.put_up(painting, "agent")
    session.set_table("agent", duet=duet, selection=())
    headline = f"Opened {counted(len(painting.marks))}{' and a duet' * bool(duet)}."
    return await answer(
        session, eyes, f"{headline} {sheet_in_words(session.sheet)}", sheet=sheet_as_data(session.sheet)
    )
