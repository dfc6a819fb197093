"""Tools that make a link to the painting, and open the painting in one."""

from typing import Annotated

from msgspec import Meta

from sable.commands import OpenPainting
from sable.commands.command import counted
from sable.document.painting import Painting
from sable.document.refusal import Refusal
from sable.document.settings import Record
from sable.session.copies import copy_of
from sable.storage import links
from sable.tools.change_reply import answer
from sable.tools.sheet import sheet_as_data, sheet_in_words
from sable.tools.tool import Context, Nothing, Reply, tool

_CHAT_SAFE = 2_000
_LINK = "The whole link, as share_painting or the page made it."


class OpenLink(Record, frozen=True):
    link: Annotated[str, Meta(description=_LINK, min_length=1, max_length=links.MAX_PASTED)]


@tool(read_only=True)
def share_painting(context: Context, _arguments: Nothing) -> Reply:
    """Fold the painting into a link that opens it in the studio with every mark editable. Nothing is
    uploaded. It holds notes and the duet board, but not the history or the reference. A mark takes 20 to
    70 characters, so for a large painting let the person use Copy link in the page's menu.
    """
    url = links.to_link(copy_of(context.session))
    warning = " Chat apps may cut one so long." if len(url) > _CHAT_SAFE else ""
    headline = f"A link to {counted(len(context.painting.marks))}, in {len(url):,} characters."
    return Reply(f"{headline}{warning}\n{url}", {"url": url})


@tool(quotes_painters=True)
async def open_painting(context: Context, arguments: OpenLink) -> Reply:
    """Put up the painting in a link, as one step. It brings its own layers and kept brushes,
    and undo brings back what was there.
    """
    return await put_up(context, links.from_link(arguments.link))


async def put_up(context: Context, painting: Painting) -> Reply:
    if (duet := context.painting.duet) and not duet.finished:
        raise Refusal("A duet is under way on this sheet. Finish it, or have the person end it, first.")
    context.do(OpenPainting(other=painting))
    headline = f"Opened {counted(len(painting.marks))}{' and a duet' if painting.duet else ''}."
    sheet = context.sheet
    return await answer(context, f"{headline} {sheet_in_words(sheet)}", sheet=sheet_as_data(sheet))
