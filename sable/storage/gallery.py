"""Paintings that have been hung, on whatever store the host has."""

import time
import uuid
from typing import Annotated, Protocol

import msgspec
from msgspec import Meta
from msgspec.structs import replace

from sable.document.names import name_key
from sable.document.painting import Painting
from sable.document.refusal import Refusal, shown
from sable.document.settings import MAX_TITLE
from sable.session.copies import copy_of
from sable.session.pictures import Pictures
from sable.session.session import Session
from sable.storage import files

MAX_HUNG = 500
RESTORABLE_DAYS = 30
THUMBNAIL_PX = 360
_CARD = ".card.json"


class GalleryStore(Protocol):
    """Texts by name. A store that cannot be used raises Refusal."""

    async def names(self) -> list[str]: ...

    async def get(self, name: str) -> str: ...

    async def put(self, name: str, text: str) -> None: ...

    async def drop(self, name: str) -> None: ...


class Card(msgspec.Struct, frozen=True):
    id: Annotated[str, Meta(pattern=r"^[0-9a-f]{8}\Z")]
    title: str
    marks: int
    hung: float
    """Seconds since 1970."""
    mime_type: str
    thumbnail: bytes
    removed: float = 0
    """When it was removed, if it has been."""


class Gallery:
    """The gallery in a store. It caches nothing, because other tabs and processes use the same store."""

    def __init__(self, store: GalleryStore) -> None:
        self._store = store

    async def cards(self, *, removed: bool = False) -> list[Card]:
        """The cards of the paintings that are hung, or else removed, the latest first."""
        cards = []
        for name in await self._store.names():
            try:
                if name.endswith(_CARD):
                    cards.append(msgspec.json.decode(await self._store.get(name), type=Card))
            except msgspec.DecodeError as error:
                raise Refusal(f"The gallery's {shown(name)} cannot be read: {error}.") from None
        found = (card for card in cards if bool(card.removed) == removed)
        return sorted(found, key=lambda card: -(card.removed or card.hung))

    async def find(self, painting: str) -> Card:
        """The card of a hung painting, by its id or its title."""
        return _among(await self.cards(), painting, "in the gallery")

    async def hang(self, session: Session, pictures: Pictures, title: str | None) -> Card:
        title = _checked(session.sheet.title if title is None else title)
        await self._check_room()
        canvas = await pictures.canvas()
        text, marks = files.painting_to_text(copy_of(session)), len(session.painting.marks)
        mime_type, thumbnail = await pictures.codec.encode(canvas.pixels(canvas.window), THUMBNAIL_PX, 0.8)
        card = Card(uuid.uuid4().hex[:8], title, marks, time.time(), mime_type, thumbnail)
        await self._store.put(f"{card.id}.sable", text)
        return await self._put(card)

    async def painting(self, painting: str) -> Painting:
        """A hung painting, under the title that it hangs by."""
        card = await self.find(painting)
        session = files.from_text(await self._store.get(f"{card.id}.sable"))
        return session.painting.with_sheet(title=card.title)

    async def rename(self, painting: str, title: str) -> Card:
        return await self._put(replace(await self.find(painting), title=_checked(title)))

    async def remove(self, painting: str) -> Card:
        card = await self.find(painting)
        for earlier in await self.cards(removed=True):
            if earlier.removed < time.time() - RESTORABLE_DAYS * 86_400:
                await self._store.drop(earlier.id + _CARD)
                await self._store.drop(f"{earlier.id}.sable")
        return await self._put(replace(card, removed=time.time()))

    async def restore(self, painting: str | None = None) -> Card:
        """Hang a removed painting again: by default, the last that was removed."""
        if not (removed := await self.cards(removed=True)):
            raise Refusal("No removed painting is waiting to be put back.")
        card = _among(removed, painting, "among those removed") if painting else removed[0]
        await self._check_room()
        return await self._put(replace(card, removed=0))

    async def _check_room(self) -> None:
        if len(await self.cards()) >= MAX_HUNG:
            raise Refusal(f"The gallery has {MAX_HUNG} paintings, the most it can hold; remove one first.")

    async def _put(self, card: Card) -> Card:
        await self._store.put(card.id + _CARD, msgspec.json.encode(card).decode())
        return card


def _among(cards: list[Card], painting: str, where: str) -> Card:
    word = painting.strip()
    found = [card for card in cards if word in (card.id, card.title)]
    found = found or [card for card in cards if name_key(word) in (card.id, name_key(card.title))]
    if len(found) == 1:
        return found[0]
    ids = ", ".join(card.id for card in (found or cards)[:12])
    why = "the title of several" if found else f"not {where}"
    instead = f"use one of {ids}" if ids else "it is empty"
    raise Refusal(f"painting is {shown(painting)}, which is {why}; {instead}.")


def _checked(title: str) -> str:
    if not 0 < len(title.strip()) <= MAX_TITLE:
        raise Refusal(f"title is {shown(title)}; use text of 1 to {MAX_TITLE} characters.")
    return title.strip()
