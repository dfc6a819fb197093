"""The sheet: its paper, its layers and its clock."""

from typing import Annotated, Any, ClassVar, Literal

from msgspec import Meta

from sable.document import settings
from sable.document.duet import Score
from sable.document.mark import PENCIL, WATER, Mark, Moment
from sable.document.names import index_of, loose_index_of
from sable.document.order import ORDER_GAP, Order
from sable.document.refusal import Refusal, shown
from sable.document.settings import MAX_KEPT, MAX_LAYERS, Board, Name, Record, Seed, Title, by_medium, share

Shape = Literal["landscape", "portrait", "square"]
SIZES: dict[Shape, tuple[int, int]] = {
    "landscape": (1000, 700),
    "portrait": (1000, 1400),
    "square": (1000, 1000),
}
LayerOpacity = Annotated[float, share("Thins every mark on the layer.", "clear", "as painted")]
Aged = Annotated[float, Meta(ge=0, le=1, extra={"ends": ("fresh", "centuries old")}), by_medium("aged")]

_Side = Annotated[int, Meta(ge=100, le=4000)]
_LAYER_IDS = "bg, mid, top, or layer and a number"


class Layer(Record, frozen=True):
    """One glaze: its marks mingle with each other while wet, and with no others."""

    id: Annotated[str, Meta(pattern=r"^(bg|mid|top|layer[0-9]{1,3})\Z", extra={"accepts": _LAYER_IDS})]
    """An id never holds a painter's words, so any reply can quote it."""
    name: Name
    order: Order = 0
    visible: bool = True
    opacity: LayerOpacity = 1
    skipped: Moment = 0
    """Seconds that passed on this layer alone, so that one painter's batch does not dry the other's wash."""


class KeptBrush(Record, frozen=True):
    name: Name
    pigment: settings.PigmentName = WATER
    """What the brush holds now."""
    brush: settings.BrushName = "round"
    width: settings.Width | None = None
    water: settings.Water = 0.55
    opacity: settings.Opacity = 0.7
    order: Order = 0

    @property
    def id(self) -> str:
        return self.name

    def mark_fields(self) -> dict[str, Any]:
        return {name: getattr(self, name) for name in KEPT_SETTINGS}


KEPT_SETTINGS = "pigment", "brush", "width", "water", "opacity"


class Sheet(Record, frozen=True):
    id: ClassVar[str] = "sheet"
    title: Title = "Untitled study"
    medium: Name = "watercolour"
    paper: Name = "cold-press"
    size: tuple[_Side, _Side] = SIZES["landscape"]
    seed: Seed = 1
    board: Board = Board()
    show_pencil: bool = True
    aged: Aged = 0
    layers: Annotated[tuple[Layer, ...], Meta(min_length=1, max_length=MAX_LAYERS)] = (
        Layer(id="bg", name="Ground"),
        Layer(id="mid", name="Body", order=ORDER_GAP),
        Layer(id="top", name="Detail", order=2 * ORDER_GAP),
    )
    """The layers, from the bottom up."""
    clock: Moment = 0
    held: bool = False
    """Whether the clock ignores real time and moves only with commands."""
    brushes: Annotated[tuple[KeptBrush, ...], Meta(max_length=MAX_KEPT)] = ()
    """Kept brushes are part of the sheet, so that an undo leaves them as dirty as they were."""
    duet: Score | None = None

    @property
    def shape(self) -> Shape:
        width, height = self.size
        return "square" if width == height else "landscape" if width > height else "portrait"

    @property
    def ground(self) -> tuple[object, ...]:
        """What a canvas is made for. Sheets that have the same can share one."""
        return self.medium, self.paper, self.size

    def layer(self, name: str | None, place: str = "layer") -> Layer:
        """The layer with this id or name. With none given: Body, or the top layer if Body is gone."""
        for layer in self.layers:
            if layer.id == (name or "mid"):
                return layer
        if name is None:
            return self.layers[-1]
        names, ids = [layer.name for layer in self.layers], [layer.id for layer in self.layers]
        if (i := index_of(name, names)) is not None or (i := loose_index_of(name, ids)) is not None:
            return self.layers[i]
        known = ", ".join(ids)
        raise Refusal(f"{place} is {shown(name)}; use a layer's name, or one of the ids {known}.")

    def keeps(self, name: str) -> KeptBrush | None:
        i = index_of(name, [each.name for each in self.brushes])
        return None if i is None else self.brushes[i]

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

    def layer_clocks(self) -> dict[str, float]:
        """The time on each layer, by its id."""
        return {layer.id: self.clock + layer.skipped for layer in self.layers}
