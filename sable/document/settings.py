"""Every setting of a mark, declared once: its range, and what it does to the paint.

Validation, the tools' schemas and the page's controls all read these declarations.
"""

from typing import Annotated, Any, Literal

from msgspec import Meta, Struct, defstruct, structs

from sable.geometry.box import Box

Author = Literal["human", "agent"]

MAX_BATCH = 500
MAX_MARKS = 50_000
MAX_LAYERS = 16
MAX_KEPT = 12
MAX_NAME = 80
MAX_PATH = 40_000
LEAST_SOFTNESS, MOST_SOFTNESS = 2, 60


class Record(
    Struct, frozen=True, kw_only=True, forbid_unknown_fields=True, omit_defaults=True, cache_hash=True
):
    """Frozen data that can be read from outside and written back."""

    def given(self) -> dict[str, Any]:
        """The fields that were not left out."""
        return {name: value for name, value in structs.asdict(self).items() if value is not None}


def in_part(record: type[Record]) -> Any:
    """A record with the same fields, any of which may be left out to stay as it is."""
    fields = [(field.name, field.type | None, None) for field in structs.fields(record)]
    return defstruct(f"{record.__name__}InPart", fields, bases=(Record,))


def share(description: str, none: str, full: str) -> Meta:
    """A setting from 0 to 1, with a word for each end."""
    return Meta(ge=0, le=1, description=f"{description} 0 is {none}, 1 {full}.", extra={"ends": (none, full)})


Coordinate = Annotated[float, Meta(ge=-20_000, le=20_000)]
Angle = Annotated[
    float,
    Meta(
        ge=-720,
        le=720,
        description="Degrees: 0 is right, 90 down, 180 left, 270 up.",
        extra={"degrees": True},
    ),
]
Seconds = Annotated[float, Meta(ge=0, le=3600)]
Name = Annotated[str, Meta(min_length=1, max_length=MAX_NAME)]
Seed = Annotated[int, Meta(ge=0, le=2**31 - 1)]
MarkId = Annotated[str, Meta(min_length=1, max_length=500)]
MarkIds = Annotated[
    tuple[MarkId, ...],
    Meta(min_length=1, max_length=MAX_MARKS, description='Ids or notes of marks, such as ["m3", "sail"].'),
]

PathData = Annotated[
    str,
    Meta(
        max_length=MAX_PATH,
        description="SVG path data (M L H V C S Q T A Z, relative too) in sheet units, y down. "
        "A single point is a dab.",
    ),
]
Fill = Annotated[
    bool,
    Meta(
        description="true floods the shape that the path encloses (inner subpaths are holes); "
        "false drags the brush along it."
    ),
]
BrushName = Annotated[
    Name,
    Meta(
        description="round and liner taper to points, flat keeps its width, mop is broad, "
        "dry and fan break up, rake leaves fine separate strands (fur, hair, grass), "
        "and pencil draws in graphite."
    ),
]
PigmentName = Annotated[
    str,
    Meta(
        min_length=1,
        max_length=240,
        description='A tube, a hex colour, tubes by parts ("ultramarine:3, burnt-sienna:1"), '
        'or "water" for a clean brush.',
    ),
]
Water = Annotated[
    float,
    share(
        "On dry paper, under 0.15 the brush skips, 0.3 is crisp and exact, 0.6 has a rim and tide marks, "
        "and over 0.75 it may bloom.",
        "dry",
        "flooded",
    ),
]
Pressure = Annotated[float, share("Widens a stroke.", "the tip", "the whole belly")]
Opacity = Annotated[
    float,
    share(
        "Pigment load: 0.15 is a pale tint, 0.45 a mid tone. Paint only ever darkens.", "clear", "masstone"
    ),
]
LayerName = Annotated[
    Name, Meta(description="A layer's id or name. Marks mingle only with wet paint on their own layer.")
]
Width = Annotated[
    float, Meta(gt=0, le=1000, description="Replaces the brush's own width. No effect on a fill.")
]
Softness = Annotated[
    float,
    Meta(
        ge=LEAST_SOFTNESS,
        le=MOST_SOFTNESS,
        description="Melt the edge over about this many units, as if the paper were damp: all round, or only "
        "on the soft_toward side. 6 takes the cut off, 20 turns a form, 50 is a cloud.",
    ),
]
Ragged = Annotated[
    float,
    share("A loose hand: the edge strays from the path and breaks on the tooth.", "careful", "dashed off"),
]
Handling = Literal["broad", "body", "detail", "glaze", "scumble", "blend", "hatch", "stipple"]
Note = Annotated[
    str,
    Meta(
        max_length=500,
        description="A short name or remark, which both painters see. "
        "It also serves in place of an id, for all the marks that share it.",
    ),
]
Along = Annotated[tuple[Annotated[float, Meta(ge=0, le=1)], ...], Meta(max_length=64)]


class Brush(Record, frozen=True):
    """How to load the person's brush."""

    pigment: PigmentName | None = None
    brush: BrushName | None = None
    width: Width | None = None
    water: Water | None = None
    opacity: Opacity | None = None
    layer: LayerName | None = None


class Point(Record, frozen=True):
    x: Coordinate
    y: Coordinate

    def __complex__(self) -> complex:
        return complex(self.x, self.y)


class Region(Record, frozen=True):
    """A rectangle of the sheet, from its top left corner."""

    x: Coordinate
    y: Coordinate
    width: Annotated[float, Meta(ge=1, le=40_000)]
    height: Annotated[float, Meta(ge=1, le=40_000)]

    @property
    def box(self) -> Box:
        return Box.around(self.x, self.y, self.x + self.width, self.y + self.height)


class Grade(Record, frozen=True):
    """A wash that fades, or turns into another pigment, from one side to the other."""

    angle: Angle = 90
    pigment: PigmentName | None = None
    fade: (
        Annotated[float, share("0.7 if omitted, or 0 with a pigment.", "even", "fading to nothing")] | None
    ) = None

    @property
    def fading(self) -> float:
        return (0 if self.pigment else 0.7) if self.fade is None else self.fade


class Charge(Record, frozen=True):
    """A second colour dropped into the wash while it is wet."""

    pigment: PigmentName
    x: Coordinate
    y: Coordinate
    spread: Annotated[float, Meta(gt=0, le=2, description="Reach, as a share of the mark's longer side.")] = (
        0.34
    )
    strength: Annotated[
        float, share("0.3 tints the mark, and 0.7 takes it over.", "none", "the mark's own load")
    ] = 0.7


class Spatter(Record, frozen=True):
    """Specks flicked over the mark's shape, in place of a wash."""

    density: Annotated[float, Meta(ge=1, le=400, description="Specks per 100 x 100 units.")] = 40
    size: Annotated[
        float, Meta(ge=0.5, le=24, description="Width of a usual speck. A few are three times that.")
    ] = 3


class Gesture(Record, frozen=True):
    """How the hand moves: lists of 0 to 1, spread evenly from the start of a stroke to its end."""

    pressure: Annotated[Along, Meta(description="Replaces the mark's one pressure.")] = ()
    speed: Annotated[Along, Meta(description="Slow pools the paint; fast is thin and skips.")] = ()
    tilt: Annotated[Along, Meta(description="1 lays the brush on its side: broad and broken.")] = ()
    roll: Annotated[Along, Meta(description="1 turns a flat tool onto its edge, and twists the hairs.")] = ()


class Board(Record, frozen=True):
    """The slope of the board. Wet washes grade downhill, bead, and if very wet run."""

    slope: Annotated[float, share("How steep.", "flat", "upright")] = 0
    angle: Angle = 90
