"""Getting pictures of a session, which takes a host's codec and some of its time."""

import secrets
from collections.abc import Callable, Sequence
from typing import Generic, Protocol, TypeVar

import numpy as np
from msgspec.structs import replace

from sable.analysis.framed_picture import FramedPicture
from sable.document.painting import Painting
from sable.document.refusal import Refusal
from sable.geometry.box import NOWHERE, Box
from sable.imaging.picture import Codec, Picture, Unreadable, height_at
from sable.media.medium import Canvas, Work
from sable.rendering.cache import RenderCache
from sable.rendering.drawing import canvas_of
from sable.session.reference import REFERENCE_PX, Reference
from sable.session.session import Session
from sable.still_life.arrangement import Stand, arranged
from sable.still_life.tracing import Tracing

T = TypeVar("T")
R = TypeVar("R")

MAX_REFERENCE_BYTES = 30_000_000

_CLOSE_UP_SCALES = 1, 1.5, 2, 3, 4, 6, 8
_REFERENCE_QUALITY = 0.88

_ROUGH_PX, _ROUGH_SAMPLES, _CLEAN_SAMPLES = 640, 3, 8


class Scheduler(Protocol):
    """A host's way of getting long work done. In the page, the person is served between its slices."""

    refines_stands: bool
    """Whether the host, in its own time, replaces the rough view of a stand with a clean one."""

    async def finish(self, work: Work) -> None: ...

    async def finish_sheet(self) -> None:
        """Return as soon as the render cache's canvas is finished."""


class _Mapping(Generic[T, R]):
    def __init__(self, function: Callable[[T], R], items: Sequence[T]) -> None:
        self._rest, self.results, self.backlog = map(function, items), list[R](), len(items)

    def work(self) -> bool:
        if found := self.backlog > 0:
            self.results.append(next(self._rest))
            self.backlog -= 1
        return found


class Pictures:
    """Pictures of a session. The person may paint during any await, so each is of one moment only."""

    def __init__(self, session: Session, cache: RenderCache, codec: Codec, scheduler: Scheduler) -> None:
        self._session, self.cache, self.codec, self._scheduler = session, cache, codec, scheduler
        self._finish = scheduler.finish

    async def canvas(self) -> Canvas:
        await self._scheduler.finish_sheet()
        return self.cache.canvas()

    async def each(self, function: Callable[[T], R], items: Sequence[T]) -> list[R]:
        """The results of a slow function, with the person served between them."""
        await self._finish(mapping := _Mapping(function, items))
        return mapping.results

    async def imagine(self, painting: Painting) -> Canvas:
        """A finished canvas of any painting, which is quick if that is much like the session's own."""
        canvas = await self.canvas()
        if painting.sheet.ground != self._session.sheet.ground:
            return await self.draw(painting, canvas.scale)
        canvas = canvas.copy()
        canvas.show(painting)
        await self._finish(canvas)
        return canvas

    async def draw(self, painting: Painting, scale: float, frame: Box | None = None) -> Canvas:
        """A new, finished canvas of any painting, or of a part of it in sheet units."""
        await self._finish(canvas := canvas_of(painting, scale, frame and frame.scaled(scale)))
        return canvas

    async def view(
        self, width_px: int, frame: Box | None = None, *, reference: bool = False
    ) -> FramedPicture:
        """The sheet at up to this width, or a part of it drawn afresh to be sharp at that width."""
        if frame:
            scale = next((s for s in _CLOSE_UP_SCALES if s * frame.width >= width_px), _CLOSE_UP_SCALES[-1])
            canvas = (await self.canvas()).anew(scale, frame.scaled(scale))
            await self._finish(canvas)
        else:
            canvas, frame = await self.canvas(), Box(0, 0, *self._session.sheet.size)
        picture = canvas.pixels(canvas.window)
        if picture.shape[1] > width_px:
            picture = await self.codec.resize(picture, width_px, height_at(picture, width_px))
        framed = FramedPicture(frame, picture)
        return await self._with_reference(framed) if reference else framed

    @property
    def reference(self) -> Reference:
        if (reference := self._session.workspace.reference) is None:
            raise Refusal(
                "There is no reference. Give set_reference an image or a stand, or have the person drop one "
                "on the page."
            )
        return reference

    async def reference_from(self, file: bytes, place: str) -> Reference:
        if len(file) > MAX_REFERENCE_BYTES:
            raise Refusal(f"{place} is {len(file):,} bytes; use at most {MAX_REFERENCE_BYTES:,}.")
        return await self._as_reference(await self.decoded(file, place))

    async def view_of(self, stand: Stand, *, rough: bool | None = None) -> Reference:
        """A stand as a reference in the shape of the sheet. By default it is rough if the host refines it."""
        rough = self._scheduler.refines_stands if rough is None else rough
        longest_px, samples = (_ROUGH_PX, _ROUGH_SAMPLES) if rough else (REFERENCE_PX, _CLEAN_SAMPLES)
        size = self._session.sheet.size
        width, height = (round(side * longest_px / max(size)) for side in size)
        stand = arranged(stand, secrets.randbelow(10**6), "stand.")
        await self._finish(tracing := Tracing(stand, width, height, samples))
        return replace(await self._as_reference(tracing.picture), stand=stand)

    async def decoded(self, file: bytes, place: str, longest_px: int = REFERENCE_PX) -> Picture:
        try:
            return await self.codec.decode(file, longest_px)
        except Unreadable as error:
            raise Refusal(f"{place} {error}.") from None

    async def _as_reference(self, picture: Picture) -> Reference:
        _, file = await self.codec.encode(picture, picture.shape[1], _REFERENCE_QUALITY)
        return Reference(file=file, width=picture.shape[1], height=picture.shape[0])

    async def _with_reference(self, framed: FramedPicture) -> FramedPicture:
        reference = self.reference
        sheet, photo = self._session.sheet, await self.decoded(reference.file, "The reference")
        beside, shown = np.full_like(framed.picture, 255), reference.placed(sheet) & framed.frame
        box, part = framed.pixels_of(shown), photo[reference.pixels_under(shown, sheet).index]
        if shown and box and part.size:
            beside[box.index] = await self.codec.resize(part, box.width, box.height)
        return framed._replace(reference=beside, covered=shown or NOWHERE)
