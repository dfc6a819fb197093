"""A stroke is what a painter asks for; a mark is a stroke that has landed."""

from __future__ import annotations

from typing import Annotated, Any

from msgspec import Meta

from sable.document import settings
from sable.document.settings import Author, Board, Charge, Gesture, Grade, MarkId, Record, Spatter

PENCIL = "pencil"
"""The brush of an underdrawing, in any medium."""
WATER = "water"
"""The pigment of a clean brush."""

SPECIAL = "lift", "blend", "mask", "salt"

MAX_LIMITS = 64
LAST_NUMBER = 2**31 - 1

_Shapes = Annotated[tuple[MarkId, ...], Meta(max_length=MAX_LIMITS)]
Moment = Annotated[float, Meta(ge=-1e12, le=1e12)]


class Stroke(Record, frozen=True, kw_only=True):
    """The fields of a mark that a painter chooses, and that either painter can revise."""

    path: settings.PathData
    fill: settings.Fill = False
    brush: settings.BrushName = "round"
    pigment: settings.PigmentName = "ultramarine"
    water: settings.Water = 0.55
    pressure: settings.Pressure = 0.7
    opacity: settings.Opacity = 0.7
    layer: settings.LayerName | None = None
    width: settings.Width | None = None
    gesture: Gesture | None = None
    grade: Grade | None = None
    charge: Annotated[tuple[Charge, ...], Meta(max_length=8)] = ()
    spatter: Spatter | None = None
    soft_toward: (
        Annotated[settings.Angle, Meta(description="Lose the edge on this side: 0 right, 90 down.")] | None
    ) = None
    softness: settings.Softness | None = None
    ragged: settings.Ragged = 0
    handling: (
        Annotated[
            settings.Handling,
            Meta(
                description="In oil, how a fill is worked; body if omitted. broad, body and detail cover, "
                "with "
                "ever smaller strokes. glaze tints what is beneath, scumble drags broken colour over it, and "
                "blend melts it: these three also work on a stroke."
            ),
        ]
        | None
    ) = None
    angle: (
        Annotated[
            settings.Angle, Meta(description="In oil, the way that a fill's strokes run, or a dab lies.")
        ]
        | None
    ) = None
    within: Annotated[
        _Shapes,
        Meta(
            description='Paint only where these marks went. Name them by id or note; "-1" is the mark before.'
        ),
    ] = ()
    around: Annotated[
        _Shapes, Meta(description="Paint everywhere but inside the shapes of these marks.")
    ] = ()
    lift: Annotated[
        bool,
        Meta(
            description="Take earlier paint off, on every layer; opacity is the strength. "
            "Stains (phthalo, the roses, alizarin, violet) resist once dry. With water 0 and opacity 1 it is "
            "a blade, "
            "which scratches crisply back to white paper through anything: for glints and whiskers, or with "
            "the dry brush for sparkle."
        ),
    ] = False
    blend: Annotated[
        bool,
        Meta(
            description="A damp brush with no pigment: melts every earlier edge under it, on every layer, "
            "wet or dry. Run it, 30-70 wide, along a stretch of outline to lose it. Water 0.3 is smooth "
            "and 0.9 furry."
        ),
    ] = False
    in_front: Annotated[
        bool,
        Meta(
            description="Paint it as if its shape had been kept as bare paper, so that no earlier paint "
            "shows through: for a sail, a lamp or a petal over a finished wash. Later paint covers it."
        ),
    ] = False
    mask: Annotated[
        bool,
        Meta(
            description="Masking fluid: later paint misses this shape. "
            "It shows pale yellow until revised with peeled: true."
        ),
    ] = False
    salt: Annotated[
        bool, Meta(description="Scatter salt over this shape: pale stars grow in wet paint on its layer.")
    ] = False
    seed: Annotated[settings.Seed, Meta(description="Another seed gives other accidents.")] | None = None
    note: settings.Note = ""

    def chosen(self, **changes: Any) -> dict[str, Any]:
        """These fields alone, whatever else it has, and any changes."""
        return {name: getattr(self, name) for name in Stroke.__struct_fields__} | changes


class Mark(Stroke, frozen=True, kw_only=True):
    """A stroke with its layer and seed settled, and a record of who laid it and when."""

    number: Annotated[int, Meta(ge=1, le=LAST_NUMBER)]
    """Its place in the stack of marks. Never reused, even after an undo."""
    layer: settings.LayerName
    seed: settings.Seed
    author: Author
    time: Moment
    """The sheet's clock when it landed, in seconds."""
    skipped: Moment = 0
    """How far its layer's clock was ahead of the sheet's by then."""
    board: Board | None = None
    """The slope that it dried on."""
    peeled_before: int | None = None
    """For masking fluid that has come off: the number of the first mark that it no longer stops."""
    outlines: tuple[Mark, ...] = ()
    """Removed marks that this one is still painted within or around."""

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


class Stretch(Mark, frozen=True, kw_only=True):
    """Part of a stroke that is still under the hand. It is shown and never kept."""

    after: float
    """How far the brush had come by its start."""
    goes_on: bool
    """False for the last, which the brush is still on."""
