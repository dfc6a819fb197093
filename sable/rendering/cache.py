"""The canvas that follows a session's painting. It can be thrown away at any time, and drawn again."""

from typing import Any, Protocol

from numpy.typing import NDArray

from sable.document.mark import Mark
from sable.document.painting import Painting
from sable.document.sheet import Sheet
from sable.geometry.box import Box
from sable.media import medium_of
from sable.media.field import CELL
from sable.media.medium import Canvas


class Source(Protocol):
    """What the cache reads of a Session."""

    revision: int
    openings: int

    @property
    def sheet(self) -> Sheet: ...

    @property
    def drafted(self) -> Painting: ...


class RenderCache:
    def __init__(self, source: Source) -> None:
        self._source = source
        self.scale = 1.0
        """Pixels to the sheet unit, a multiple of SCALE_STEP."""
        self.shown = Painting()
        """The painting that the canvas was last aimed at."""
        self._canvas: Canvas | None = None
        self._made_for: object = None
        self._revision: int | None = None

    def canvas(self) -> Canvas:
        """The canvas, aimed at the painting and its drafts. Another paper, size or scale brings a new one."""
        canvas = self._suitable()
        if self._revision != self._source.revision:
            self.shown, self._revision = self._source.drafted, self._source.revision
            canvas.show(self.shown)
        return canvas

    def snapshot(self) -> NDArray[Any] | None:
        """All that need be stored of the canvas, if it is finished. This draws nothing."""
        canvas = self._canvas if self._revision == self._source.revision else None
        return canvas.snapshot() if canvas and not canvas.backlog else None

    def resume(self, snapshot: NDArray[Any]) -> None:
        """Start a new cache from the snapshot of one that had the same painting and scale."""
        self._suitable().resume(self._source.drafted, snapshot)

    def marks_at(self, point: complex, slack: float = 3) -> list[Mark]:
        """The marks that are shown at or near a point, the top one first."""
        canvas, rank = self.canvas(), {layer.id: layer.order for layer in self.shown.sheet.layers}
        near = Box.around(point.real - slack, point.imag - slack, point.real + slack, point.imag + slack)
        covers = canvas.covers(self.shown.marks.values(), near.scaled(1 / CELL))
        found = [mark for mark, cover in covers if cover.grid.any()]
        return sorted(found, key=lambda mark: (rank[mark.layer], mark.order), reverse=True)

    def _suitable(self) -> Canvas:
        sheet = self._source.sheet
        needs = self._source.openings, sheet.ground, self.scale
        if self._canvas is None or needs != self._made_for:
            self._canvas = medium_of(sheet).canvas(sheet, self.scale)
            self._made_for, self._revision = needs, None
        return self._canvas
