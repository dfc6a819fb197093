"""Every setting of a mark, declared once with its range.

Validation, the tools' schemas and the page's controls all read these declarations. What a setting does to the
paint is told by each medium, in its wording.py, under the name that `by_medium` gives here.
"""

from functools import cache
from typing import Annotated, Any, Literal

from msgspec import Meta, Struct, defstruct, structs

from sable.geometry.box import Box

MAX_BATCH = 500
MAX_MARKS = 50_000
MAX_LAYERS = 16
MAX_KEPT = 12
MAX_NAME = 80
MAX_TITLE = 200
MAX_PATH, MAX_STORED_PATH = 40_000, 800_000
"""Characters. A path that is moved is spelled again in absolute curves, which can be 20 times as long."""
LEAST_SOFTNESS, MOST_SOFTNESS = 2, 60


class Record(
    Struct, frozen=True, kw_only=True, forbid_unknown_fields=True, omit_defaults=True, cache_hash=True
):
    """Frozen data that can be read from outside and written back."""

    def given(self) -> dict[str, Any]:
        """The fields that were not left out."""
        return {name: value for name, value in structs.asdict(self).items() if value is not None}


def canonical(value: Any) -> Any:
    """Records as JSON data with no field that equals its default, so that equal ones give equal text."""
    if isinstance(value, Record):
        fields = zip(value.__struct_fields__, structs.astuple(value), _defaults(type(value)), strict=True)
        return {name: canonical(each) for name, each, default in fields if each != default}
    return [*map(canonical, value)] if isinstance(value, tuple | list) else value


@cache
def _defaults(record: type[Record]) -> list[Any]:
    return [field.default for field in structs.fields(record)]


def in_part(record: type[Record], name: str) -> Any:
    """The type of an optional field, in which any of the record's own may be left out to stay as it is."""
    fields = [(field.name, field.type | None, None) for field in structs.fields(record)]
    partial = defstruct(f"{record.__name__}InPart", fields, bases=(Record,))
    return partial | None if record is Gesture else Annotated[partial | None, by_medium(name)]


def share(description: str, none: str, full: str) -> Meta:
    """A setting from 0 to 1, with a word for each end."""
    return Meta(ge=0, le=1, description=f"{description} 0 is {none}, 1 {full}.", extra={"ends": (none, full)})


def by_medium(name: str) -> Meta:
    """Marks a field that each medium describes for itself, and that a medium may lack."""
    return Meta(extra_json_schema={"by_medium": name})


def _share_by_medium(none: str, full: str) -> Meta:
    return Meta(ge=0, le=1, extra={"ends": (none, full)})


Coordinate = Annotated[float, Meta(ge=-20_000, le=20_000)]
_DEGREES = "Degrees: 0 is right, 90 down, 180 left, 270 up."
Angle = Annotated[float, Meta(ge=-720, le=720, description=_DEGREES, extra={"degrees": True})]
Seconds = Annotated[float, Meta(ge=0, le=3600)]
Name = Annotated[str, Meta(min_length=1, max_length=MAX_NAME)]
Title = Annotated[str, Meta(max_length=MAX_TITLE)]
Seed = Annotated[int, Meta(ge=0, le=2**31 - 1)]
MarkId = Annotated[str, Meta(min_length=1, max_length=500)]
_IDS = 'Ids or notes of marks, such as ["m3", "sail"].'
MarkIds = Annotated[tuple[MarkId, ...], Meta(min_length=1, max_length=MAX_MARKS, description=_IDS)]

_PATH = "SVG path data (M L H V C S Q T A Z, relative too) in sheet units, y down. A single point is a dab."
PathData = Annotated[str, Meta(min_length=1, max_length=MAX_PATH, description=_PATH)]
BrushName = Annotated[Name, by_medium("brush")]
PigmentName = Annotated[str, Meta(min_length=1, max_length=240), by_medium("pigment")]
Water = Annotated[float, _share_by_medium("dry", "flooded"), by_medium("water")]
Pressure = Annotated[float, _share_by_medium("the tip", "the whole belly"), by_medium("pressure")]
Opacity = Annotated[float, _share_by_medium("clear", "masstone"), by_medium("opacity")]
LayerName = Annotated[Name, by_medium("layer")]
Width = Annotated[float, Meta(gt=0, le=1000), by_medium("width")]
Softness = Annotated[float, Meta(ge=LEAST_SOFTNESS, le=MOST_SOFTNESS), by_medium("softness")]
Ragged = Annotated[float, _share_by_medium("careful", "dashed off"), by_medium("ragged")]
Handling = Literal["broad", "body", "detail", "glaze", "scumble", "blend", "hatch", "stipple"]
_NOTE = (
    "A short name or remark, which both painters see. It also serves in place of an id, for all the marks "
    "that share it."
)
Note = Annotated[str, Meta(max_length=500, description=_NOTE)]
_Fade = Annotated[float, share("0.7 if omitted, or 0 with a pigment.", "even", "fading to nothing")]
_Spread = Annotated[float, Meta(gt=0, le=2, description="Reach, as a share of the mark's longer side.")]
_STRENGTH = share("0.3 tints the mark, and 0.7 takes it over.", "none", "the mark's own load")
_SPECK_SIZE = Meta(ge=0.5, le=24, description="Width of a usual speck. A few are three times that.")
Along = Annotated[tuple[Annotated[float, Meta(ge=0, le=1)], ...], Meta(max_length=64)]


class BrushSettings(Record, frozen=True):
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
    angle: Angle = 90
    pigment: PigmentName | None = None
    fade: _Fade | None = None

    @property
    def fading(self) -> float:
        return (0 if self.pigment else 0.7) if self.fade is None else self.fade


class Charge(Record, frozen=True):
    pigment: PigmentName
    x: Coordinate
    y: Coordinate
    spread: _Spread = 0.34
    strength: Annotated[float, _STRENGTH] = 0.7


class Spatter(Record, frozen=True):
    density: Annotated[float, Meta(ge=1, le=400, description="Specks per 100 x 100 units.")] = 40
    size: Annotated[float, _SPECK_SIZE] = 3


class Gesture(Record, frozen=True):
    """How the hand moves: lists of 0 to 1, spread evenly from the start of a stroke to its end."""

    pressure: Annotated[Along, Meta(description="Replaces the mark's one pressure.")] = ()
    speed: Annotated[Along, by_medium("speed")] = ()
    tilt: Annotated[Along, Meta(description="1 lays the brush on its side: broad and broken.")] = ()
    roll: Annotated[Along, by_medium("roll")] = ()


class Board(Record, frozen=True):
    slope: Annotated[float, share("How steep.", "flat", "upright")] = 0
    angle: Angle = 90
