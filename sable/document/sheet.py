"""The sheet: its paper, its layers and its clock."""

from typing import Annotated, Literal

from msgspec import Meta

from sable.document import settings
from sable.document.mark import PENCIL, WATER, Mark, Moment
from sable.document.refusal import Refusal, plain, shown
from sable.document.settings import MAX_KEPT, MAX_LAYERS, Board, Name, Record, Seed, share

MAX_TITLE = 200

Shape = Literal["landscape", "portrait", "square"]
Title = Annotated[str, Meta(max_length=MAX_TITLE)]
LayerOpacity = Annotated[float, share("Thins every mark on the layer.", "clear", "as painted")]

Aged = Annotated[float, share("In oil, yellowed varnish and cracks.", "fresh", "centuries old")]

WIDTH = 1000
HEIGHTS: dict[Shape, int] = {"landscape": 700, "portrait": 1400, "square": 1000}
_LAYER_IDS = "bg, mid, top, or layer and a number"


class Layer(Record, frozen=True):
    """One glaze: its marks mingle with each other while wet, and with no others."""

    id: Annotated[str, Meta(pattern=r"^(bg|mid|top|layer[0-9]{1,3})\Z", extra={"accepts": _LAYER_IDS})]
    """Never a painter's words, so that any reply can name it."""
    name: Name
    visible: bool = True
    opacity: LayerOpacity = 1
    skipped: Moment = 0
    """Seconds that passed on this layer alone, so that one painter's batch does not dry the other's wash."""


class KeptBrush(Record, frozen=True):
    name: Name
    pigment: settings.PigmentName = WATER
    """What is in it now."""
    brush: settings.BrushName = "round"
    width: settings.Width | None = None
    water: settings.Water = 0.55
    opacity: settings.Opacity = 0.7


class Sheet(Record, frozen=True):
    title: Title = "Untitled study"
    medium: Name = "watercolour"
    paper: Name = "cold-press"
    shape: Shape = "landscape"
    seed: Seed = 1
    board: Board = Board()
    show_pencil: bool = True
    aged: Aged = 0
    layers: Annotated[tuple[Layer, ...], Meta(min_length=1, max_length=MAX_LAYERS)] = (
        Layer(id="bg", name="Ground"),
        Layer(id="mid", name="Body"),
        Layer(id="top", name="Detail"),
    )
    """Bottom first."""
    clock: Moment = 0
    held: bool = False
    """Whether the clock ignores real time and moves only with commands."""
    brushes: Annotated[tuple[KeptBrush, ...], Meta(max_length=MAX_KEPT)] = ()
    """Kept with the sheet so that they go back with it, as dirty as they were then."""

    @property
    def size(self) -> tuple[int, int]:
        return WIDTH, HEIGHTS[self.shape]

    def layer(self, name: str | None, place: str = "layer") -> Layer:
        """The layer with this id or name. With none given: Body, or the top layer if Body is gone."""
        for layer in self.layers:
            if layer.id == (name or "mid"):
                return layer
        if name is None:
            return self.layers[-1]
        for layer in self.layers:
            if layer.name.casefold() == name.strip().casefold() or layer.id == plain(name):
                return layer
        known = ", ".join(layer.id for layer in self.layers)
        raise Refusal(f"{place} is {shown(name)}; use a layer's name, or one of the ids {known}.")

    def keeps(self, name: str) -> KeptBrush | None:
        return next((each for each in self.brushes if each.name.casefold() == name.strip().casefold()), None)

    def kept(self, name: str, place: str) -> KeptBrush:
        if brush := self.keeps(name):
            return brush
        known = ", ".join(shown(each.name) for each in self.brushes) or "none; set_brush keeps one by name"
        raise Refusal(f"{place} is {shown(name)}; the kept brushes are {known}.")

    def hides(self, mark: Mark) -> Literal["its layer is hidden", "pencil is hidden"] | None:
        """Why the mark does not show, if it does not."""
        layer = self.layer(mark.layer)
        if not (layer.visible and layer.opacity):
            return "its layer is hidden"
        return "pencil is hidden" if mark.brush == PENCIL and not self.show_pencil else None

    def age(self, mark: Mark) -> float:
        """Seconds for which the mark has been drying."""
        return self.clock + self.layer(mark.layer).skipped - mark.layer_time
