"""What the rest of Sable needs from a medium. Nothing above this package knows which one a sheet is in."""

from collections.abc import Iterable, Iterator, Mapping, Sequence
from pathlib import Path
from typing import Any, Protocol

from numpy.typing import NDArray

from sable.document.mark import Mark
from sable.document.painting import Painting
from sable.document.sheet import Sheet
from sable.geometry.box import Box
from sable.geometry.path import flatten
from sable.imaging.picture import Picture
from sable.media.field import Field
from sable.media.reports import Edges, MarkReport, Palette, Recipe
from sable.media.wording import Wording

SCALE_STEP = 0.5
"""A canvas has a whole number of these in pixels to the sheet unit."""

MAX_TUBES = 8


def mixture(parts: Mapping[str, float]) -> str:
    """The one spelling of a pigment."""
    return next(iter(parts)) if len(parts) == 1 else ", ".join(f"{key}:{n:g}" for key, n in parts.items())


def parts_of(pigment: str) -> dict[str, float]:
    """The tubes and parts of a pigment that `mixture` has spelled."""
    return {key: float(n or 1) for key, _, n in (term.partition(":") for term in pigment.split(", "))}


class Work(Protocol):
    """Something long, which a host may do in slices."""

    @property
    def backlog(self) -> int:
        """About how many more times `work` will find something to do, and 0 only if it will not."""

    def work(self) -> bool:
        """Do a little. False when there was nothing to do."""


class Canvas(Work, Protocol):
    """The pixels of a painting, brought up to date a little at a time.

    They are a cache: once `work` has run out, they are exactly those of a new canvas shown the
    same painting, whatever was shown before and whatever the window.
    """

    scale: float
    window: Box
    """The pixels that it holds."""

    def show(self, painting: Painting) -> None:
        """Aim at this painting, even if work on the last is unfinished. Costs no drawing."""

    def work(self) -> bool:
        """Draw about one mark, the latest change first."""

    def owes(self, mark: Mark) -> bool:
        """Whether the mark is still waiting to be drawn."""

    def take_changes(self) -> list[Box]:
        """The rectangles whose pixels have changed since this was last called."""

    def refresh(self) -> bool:
        """Work out a few of the changed pixels, so that `pixels` is quick. False when there were none."""

    def pixels(self, box: Box) -> Picture:
        """A rectangle of the window as it stands."""

    def copy(self) -> "Canvas":
        """A canvas that stands as this one does, and goes its own way from here."""

    def anew(self, scale: float, window: Box) -> "Canvas":
        """A blank canvas aimed at the same painting, which begins with all that this one has worked out."""

    def snapshot(self) -> NDArray[Any] | None:
        """All that need be stored of a finished canvas, if there is such a thing. Not to be written to."""

    def resume(self, painting: Painting, snapshot: NDArray[Any]) -> None:
        """Make a new canvas a finished one, from the snapshot of one like it that showed this painting."""

    def covers(self, marks: Iterable[Mark], nodes: Box) -> Iterator[tuple[Mark, Field]]:
        """Those of the marks that are shown near some nodes, with how much of each node's cell they cover."""

    def account(self, mark: Mark) -> MarkReport | None:
        """What a mark met, on a finished canvas of the whole sheet. None if the mark is not shown."""

    def edges(self, mark: Mark) -> Edges | None:
        """Where a mark's paint finished, at about the cost of drawing it. None if it has no real edge."""


class Medium(Protocol):
    brushes: Mapping[str, float]
    """Each brush's own width."""
    papers: Sequence[str]
    pigments: Mapping[str, str]
    """Each tube's name on its label, by id."""
    characters: Mapping[str, str]
    """How each tube behaves, in a few words or none."""
    palettes: Mapping[str, Palette]
    longest_drying_s: float
    topics: Sequence[str]
    """The subjects that have a guide, the general one first."""
    guides: Path
    """A folder of TOPIC.md."""
    other_brush_names: Mapping[str, str]
    wording: Wording
    transparent: bool
    """Whether the paper is its light, so that it is usually painted in a lighter key than its subject."""
    shines: bool
    """Whether wet paint looks different."""
    stretch_px: float
    """The longest stroke that can be drawn again in every frame."""

    def __hash__(self) -> int:
        return id(self)

    def width_of(self, mark: Mark) -> float:
        """The width of the brush that a mark is made with."""
        return mark.width or self.brushes[mark.brush]

    def box_of(self, mark: Mark, sheet: Sheet) -> Box:
        """About where a mark lies on the sheet."""
        margin = 1 + int(0 if mark.fill else self.width_of(mark) / 2)
        return flatten(mark.path).box.grown(margin) & Box(0, 0, *sheet.size)

    def recipes(self, wanted: str, under: str, tubes: Sequence[str], count: int) -> list[Recipe]:
        """Mixtures of these tubes that, laid over one colour, come nearest to another. The best is first."""

    def pigment(self, text: str, place: str) -> str:
        """The one spelling of the tube, colour or mixture that `text` names. Refuses any other text."""

    def swatch(self, pigment: str, opacity: float, paper: str | None = None) -> str:
        """The colour of an even layer on a paper, or on white, as #rrggbb."""

    def drying_s(self, mark: Mark) -> float:
        """How long the mark stays open."""

    def effort(self, mark: Mark, sheet: Sheet) -> float:
        """Roughly how long it takes to draw, with a watercolour wash over the whole sheet as 1."""

    def remarks(self, mark: Mark, sheet: Sheet) -> list[str]:
        """Anything about how the mark landed that would surprise its painter."""

    def outline(self, mark: Mark) -> str:
        """The edge of the mark's shape as SVG path data."""

    def warm_up(self) -> Iterator[None]:
        """Do ahead, a slice at a time, the work that would otherwise delay the first marks."""

    def canvas(self, sheet: Sheet, scale: float, window: Box | None = None) -> Canvas:
        """A blank canvas for paintings with this paper and shape of sheet."""
