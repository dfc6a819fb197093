"""A stroke is what a painter asks for; a mark is a stroke that has landed."""

from __future__ import annotations

from typing import Annotated, Any

from msgspec import Meta

from sable.document import settings
from sable.document.order import ORDER_GAP, Order
from sable.document.painter import PainterId
from sable.document.settings import Board, Charge, Gesture, Grade, MarkId, Record, Spatter, by_medium

PENCIL = "pencil"
"""The brush of an underdrawing, in any medium."""
WATER = "water"
"""The pigment of a clean brush."""
SPECIAL = "lift", "blend", "mask", "salt"
"""What a mark can do in place of laying paint."""

MAX_LIMITS = 64
LAST_NUMBER = 2**31 - 1

_Shapes = Annotated[tuple[MarkId, ...], Meta(max_length=MAX_LIMITS)]
_Group = Annotated[
    str, Meta(max_length=500, pattern=r"^([^/]+(/[^/]+)*)?\Z", extra={"accepts": "names with / between them"})
]
Moment = Annotated[float, Meta(ge=-1e12, le=1e12)]
_SOFT_TOWARD = Meta(description="Lose the edge on this side: 0 right, 90 down.")
_WITHIN = Meta(
    description='Paint only where these marks went. Name them by id or note; "-1" is the mark before.'
)
_AROUND = Meta(description="Paint everywhere but inside the shapes of these marks.")


class Stroke(Record, frozen=True, kw_only=True):
    """The fields of a mark that a painter chooses, and that either painter can revise."""

    path: settings.PathData
    fill: Annotated[bool, by_medium("fill")] = False
    brush: settings.BrushName = "round"
    pigment: settings.PigmentName = "ultramarine"
    water: settings.Water = 0.55
    pressure: settings.Pressure = 0.7
    opacity: settings.Opacity = 0.7
    layer: settings.LayerName | None = None
    width: settings.Width | None = None
    gesture: Gesture | None = None
    grade: Annotated[Grade | None, by_medium("grade")] = None
    charge: Annotated[tuple[Charge, ...], Meta(max_length=8), by_medium("charge")] = ()
    spatter: Annotated[Spatter | None, by_medium("spatter")] = None
    soft_toward: Annotated[settings.Angle, _SOFT_TOWARD] | None = None
    softness: settings.Softness | None = None
    ragged: settings.Ragged = 0
    handling: Annotated[settings.Handling, by_medium("handling")] | None = None
    angle: Annotated[settings.Angle, by_medium("angle")] | None = None
    within: Annotated[_Shapes, _WITHIN] = ()
    around: Annotated[_Shapes, _AROUND] = ()
    lift: Annotated[bool, by_medium("lift")] = False
    blend: Annotated[bool, by_medium("blend")] = False
    in_front: Annotated[bool, by_medium("in_front")] = False
    mask: Annotated[bool, by_medium("mask")] = False
    salt: Annotated[bool, by_medium("salt")] = False
    seed: Annotated[settings.Seed, Meta(description="Another seed gives other accidents.")] | None = None
    note: settings.Note = ""

    def chosen(self, **changes: Any) -> dict[str, Any]:
        """The fields of a Stroke, by name, with any changes."""
        return {name: getattr(self, name) for name in Stroke.__struct_fields__} | changes


class Mark(Stroke, frozen=True, kw_only=True):
    """A stroke with its layer and seed settled, and a record of who laid it and when."""

    path: Annotated[str, Meta(max_length=settings.MAX_STORED_PATH)]
    number: Annotated[int, Meta(ge=1, le=LAST_NUMBER)]
    """Its identity, which is never reused, even after an undo. No pixel depends on it."""
    order: Annotated[int, Meta(ge=0, le=LAST_NUMBER * ORDER_GAP)]
    """Its place in the stack of marks."""
    layer: settings.LayerName
    seed: settings.Seed
    painter: PainterId
    time: Moment
    """The sheet's clock when it landed, in seconds."""
    skipped: Moment = 0
    """How far its layer's clock was ahead of the sheet's by then."""
    leads: Annotated[tuple[tuple[settings.Name, Moment], ...], Meta(max_length=settings.MAX_LAYERS)] = ()
    """For a lift, which reaches through the layers: the same for each of those, by id."""
    board: Annotated[Board | None, by_medium("board")] = None
    """The slope that it dried on."""
    peeled_before: Order | None = None
    """For masking fluid that has come off: the place in the stack from which it stops no more paint."""
    group: _Group = ""
    """The path of the group that the mark is in, outermost first, as in "tram/reflection"."""
    revised_by: tuple[PainterId, ...] = ()
    """Other painters who changed it. The history knows that, so this is set only in a copy that has none."""

    @property
    def id(self) -> str:
        return f"m{self.number}"

    @property
    def colours(self) -> bool:
        """Whether it brings pigment to the sheet."""
        tinted = self.pigment != WATER or bool(self.charge or (self.grade and self.grade.pigment))
        return tinted and self.opacity > 0 and not self.special and self.handling != "blend"

    @property
    def loses_edges(self) -> bool:
        return self.soft_toward is not None or self.softness is not None

    @property
    def kind(self) -> str:
        usual = "spatter" if self.spatter else self.handling or "wash" if self.fill else "stroke"
        return next((kind for kind in SPECIAL if getattr(self, kind)), usual)

    @property
    def special(self) -> bool:
        """Whether it does one of the things in SPECIAL, in place of laying paint."""
        return self.lift or self.blend or self.mask or self.salt

    @property
    def reworks(self) -> bool:
        """Whether it changes earlier paint, on every layer."""
        return self.lift or self.blend or self.in_front

    @property
    def layer_time(self) -> float:
        """Its layer's clock when it landed."""
        return self.time + self.skipped

    def clock_under(self, earlier: Mark) -> float:
        """The clock of an earlier mark's layer when this one landed."""
        if earlier.layer == self.layer:
            return self.layer_time
        return self.time + max(dict(self.leads).get(earlier.layer, 0), earlier.skipped)
