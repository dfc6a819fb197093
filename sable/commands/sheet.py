"""Commands that change the sheet itself: its clock, its paper and its layers."""

import itertools
from typing import TYPE_CHECKING, Annotated, Literal

from msgspec import Meta
from msgspec.structs import replace

from sable.commands.checks import checked_sheet
from sable.commands.command import Command
from sable.document.names import name_key
from sable.document.order import with_key_at
from sable.document.painting import Painting
from sable.document.refusal import Refusal, shown, spelling
from sable.document.settings import MAX_LAYERS, Board, Name, Record, Seconds, Title, by_medium, in_part
from sable.document.sheet import SIZES, Aged, Layer, LayerOpacity, Shape, Sheet
from sable.media import MEDIA, medium_of
from sable.media.wetness import wet_marks


class Wait(Command, frozen=True):
    seconds: Seconds | None = None
    until: Literal["damp", "dry"] | None = None

    def label(self) -> str:
        return f"wait until {self.until}" if self.until else f"wait {self.seconds:g} s"

    def apply(self, painting: Painting, painter: str) -> Painting:
        if (self.seconds is None) == (self.until is None):
            raise Refusal('Give one of seconds (0 to 3,600) and until ("damp" or "dry").')
        if self.seconds is not None:
            return painting.later(self.seconds)
        states = wet_marks(painting).values()
        left = max((each.damp_in_s if self.until == "damp" else each.dry_in_s for each in states), default=0)
        return painting.later(left + 0.01) if left else painting


if TYPE_CHECKING:
    _BoardInPart = Record | None
else:
    _BoardInPart = in_part(Board, "board")


_MEDIUM = Meta(description="Only for a sheet with no marks.")
_DELETE = Meta(description="delete removes the layer's marks with it.")


class SetSheet(Command, frozen=True):
    title: Title | None = None
    medium: Annotated[Name, _MEDIUM] | None = None
    paper: Annotated[Name, by_medium("paper")] | None = None
    shape: Annotated[Shape, Meta(description="1000 units wide, and 700, 1400 or 1000 tall.")] | None = None
    board: _BoardInPart = None
    show_pencil: Annotated[bool, Meta(description="false hides the underdrawing.")] | None = None
    aged: Aged | None = None
    held: Annotated[bool, Meta(description="true stops paint drying in real time in the page.")] | None = None

    def label(self) -> str:
        return "change the sheet"

    def apply(self, painting: Painting, painter: str) -> Painting:
        changes, sheet = self.given(), painting.sheet
        if (medium := spelling("medium", self.medium or sheet.medium, MEDIA)) != sheet.medium:
            if painting.marks:
                raise Refusal(
                    f"medium is {shown(self.medium)}, but this sheet has marks in {sheet.medium}; "
                    "start a new sheet, or remove them first."
                )
            paper = medium_of(Sheet(medium=medium)).papers[0]
            sheet = replace(sheet, paper=paper, board=Board(), aged=0, brushes=())
        if self.board:
            changes["board"] = replace(sheet.board, **self.board.given())
        if changes.pop("shape", None):
            changes["size"] = SIZES[self.shape or sheet.shape]
        return painting.edited(sheet=checked_sheet(replace(sheet, **changes)))


class ManageLayers(Command, frozen=True):
    action: Annotated[Literal["add", "change", "delete"], _DELETE]
    layer: Annotated[Name, Meta(description="The id or name of the layer to change or delete.")] | None = None
    name: Name | None = None
    visible: bool | None = None
    opacity: LayerOpacity | None = None
    position: Annotated[int, Meta(ge=0, le=MAX_LAYERS - 1, description="0 is the bottom.")] | None = None

    def label(self) -> str:
        return f"{self.action} a layer"

    def apply(self, painting: Painting, painter: str) -> Painting:
        sheet = painting.sheet
        layer = self._new_layer(sheet) if self.action == "add" else self._named_layer(sheet)
        layers = [other for other in sheet.layers if other is not layer]
        if self.action == "delete":
            if not layers:
                why = "the only one left; add another before deleting it"
                raise Refusal(f"layer is {shown(self.layer)}, {why}.")
            on_it = [key for key, mark in painting.marks.items() if mark.layer == layer.id]
            return painting.edited(drop=on_it).with_sheet(layers=tuple(layers))
        was = [*sheet.layers, layer].index(layer)
        position = was if self.position is None else min(self.position, len(layers))
        keys = with_key_at([other.order for other in layers], position)
        layers.insert(position, self._changed(layer, layers))
        if position != was or self.action == "add":
            layers = [replace(each, order=key) for each, key in zip(layers, keys, strict=True)]
        return painting.with_sheet(layers=tuple(layers))

    def _new_layer(self, sheet: Sheet) -> Layer:
        if len(sheet.layers) == MAX_LAYERS:
            raise Refusal(f"The sheet has {MAX_LAYERS} layers, the most it can hold; delete one first.")
        if self.layer is not None:
            raise Refusal(f"layer is {shown(self.layer)}, but add makes a new one; give its name as name.")
        taken = {name_key(word) for layer in sheet.layers for word in (layer.id, layer.name)}
        n = next(n for n in itertools.count(len(sheet.layers) + 1) if not {f"layer{n}", f"layer {n}"} & taken)
        return Layer(id=f"layer{n}", name=f"Layer {n}")

    def _named_layer(self, sheet: Sheet) -> Layer:
        if self.layer is None:
            raise Refusal(f"layer is missing; give the id or name of the layer to {self.action}.")
        return sheet.layer(self.layer)

    def _changed(self, layer: Layer, others: list[Layer]) -> Layer:
        name = layer.name if self.name is None else self.name.strip()
        taken = {name_key(word) for other in others for word in (other.id, other.name)}
        if not name or (name != layer.name and name_key(name) in taken):
            raise Refusal(f"name is {shown(self.name)}; use a name that is not blank and no other layer has.")
        looks = {key: value for key, value in self.given().items() if key in ("visible", "opacity")}
        return replace(layer, name=name, **looks)
