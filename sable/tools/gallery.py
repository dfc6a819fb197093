"""The tool for the gallery."""

from typing import Annotated, Any, Literal

import numpy as np
from msgspec import Meta

from sable.commands.command import counted
from sable.document.refusal import Refusal, shown
from sable.document.settings import Record, Title
from sable.imaging.lettering import write
from sable.imaging.picture import Picture
from sable.storage.gallery import MAX_HUNG, RESTORABLE_DAYS, Card
from sable.tools.links import put_up
from sable.tools.tool import Context, Reply, tool

_ACROSS, _PAGE, _CELL_PX = 4, 12, 180
_Action = Literal["list", "hang", "open", "rename", "remove", "restore"]
_RESTORE = f"restore brings back one removed in the last {RESTORABLE_DAYS} days, by default the latest."


class ManageGallery(Record, frozen=True):
    action: Annotated[_Action, Meta(description=_RESTORE)] = "list"
    painting: Annotated[Title, Meta(description="The id or title of one that is hung.")] | None = None
    title: Annotated[Title, Meta(description="To hang it under, or its new one.")] | None = None
    offset: Annotated[int, Meta(ge=0, le=MAX_HUNG, description="How many of the list to pass over.")] = 0


@tool(quotes_painters=True)
async def gallery(context: Context, asked: ManageGallery) -> Reply:
    """Hang a copy of the painting in this computer's gallery, which the person shares, or see what hangs
    there. open puts one up as a step that undo takes back.
    """
    action, hung = asked.action, context.gallery
    if action == "list":
        return await _listed(await hung.cards(), asked.offset, context)
    if action == "hang":
        title = asked.title or asked.painting
        return _told("Hung", await hung.hang(context.session, context.pictures, title))
    if action == "restore":
        return _told("Put back", await hung.restore(asked.painting or asked.title))
    if not (painting := asked.painting or (None if action == "rename" else asked.title)):
        raise Refusal(f"painting is missing; give the id or title of the one to {action}.")
    if action == "open":
        return await put_up(context, await hung.painting(painting))
    if action == "rename":
        if asked.title is None:
            raise Refusal("title is missing; give the painting's new one.")
        return _told("It is now", await hung.rename(painting, asked.title))
    return _told("Removed", await hung.remove(painting))


def _told(verb: str, card: Card) -> Reply:
    return Reply(f"{verb} {_in_words(card)}.", _as_data(card))


def _in_words(card: Card) -> str:
    return f"{shown(card.title)} (id {card.id}, {counted(card.marks)})"


def _as_data(card: Card) -> dict[str, Any]:
    return {"id": card.id, "title": card.title, "marks": card.marks}


async def _listed(cards: list[Card], offset: int, context: Context) -> Reply:
    page = cards[offset : offset + _PAGE]
    more = f" For more, pass offset: {offset + _PAGE}." if cards[offset + _PAGE :] else ""
    lines = [f"{i + 1}: {_in_words(card)}" for i, card in enumerate(page, offset)]
    text = "\n".join([f"The gallery has {counted(len(cards), 'painting')}.{more}", *lines])
    data = {"total": len(cards), "paintings": [_as_data(card) for card in page]}
    return Reply(text, data, await _contact_sheet(page, offset, context) if page else None)


async def _contact_sheet(cards: list[Card], offset: int, context: Context) -> Picture:
    shape = -(-len(cards) // _ACROSS) * _CELL_PX, min(len(cards), _ACROSS) * _CELL_PX, 4
    sheet = np.full(shape, (90, 90, 90, 255), np.uint8)
    for i, card in enumerate(cards):
        small = await context.pictures.decoded(card.thumbnail, "A thumbnail", _CELL_PX - 8)
        top, left = (n * _CELL_PX + 4 for n in divmod(i, _ACROSS))
        sheet[top : top + small.shape[0], left : left + small.shape[1]] = small
        write(sheet, offset + i + 1, complex(left + 8, top + 8), 16, (0, 0, 0))
    return sheet
