"""What is on the stand, and how it is lit. Lengths are centimetres."""

import math
import random
from typing import Annotated, Literal

from msgspec import Meta
from msgspec.structs import replace

from sable.document.refusal import Refusal, shown
from sable.document.settings import Record, Seed, share
from sable.imaging.colour import spelled

ThingShape = Literal["sphere", "box", "cylinder", "cone", "bottle", "cup", "bowl", "vase", "apple", "pear"]
_Colour = Annotated[str, Meta(max_length=40)]
_Length = Annotated[float, Meta(ge=1, le=80)]
_Offset = Annotated[float, Meta(ge=-80, le=80)]
_Index = Annotated[int, Meta(ge=0, le=7, description="The index of an earlier object that it stands on.")]
_Side = Annotated[float, Meta(ge=-110, le=110, description="Degrees: -90 is from the left, 0 the easel.")]
_Pitch = Annotated[float, Meta(ge=3, le=50, description="Degrees at which the easel looks down.")]

SIZES: dict[ThingShape, tuple[float, float]] = {
    "sphere": (10, 10),
    "box": (15, 10),
    "cylinder": (9, 17),
    "cone": (12, 19),
    "bottle": (8, 28),
    "cup": (9, 8.5),
    "bowl": (18, 7.5),
    "vase": (14, 22),
    "apple": (8.4, 7.6),
    "pear": (7, 10.5),
}
"""Each shape's usual width and height."""


class Thing(Record, frozen=True):
    shape: ThingShape
    x: Annotated[_Offset, Meta(description="Centimetres to the right.")] = 0
    z: Annotated[_Offset, Meta(description="Centimetres further away.")] = 0
    width: _Length | None = None
    height: _Length | None = None
    turn: Annotated[float, Meta(ge=-360, le=360, description="Degrees, for a box.")] = 30
    colour: _Colour = "#e8e2d4"
    gloss: Annotated[float, share("Its shine.", "chalk", "glaze")] = 0.2
    on: _Index | None = None

    @property
    def size(self) -> tuple[float, float]:
        """The width and the height. Given only one of the two, a thing keeps its proportions."""
        width, height = SIZES[self.shape]
        times = self.width / width if self.width else self.height / height if self.height else 1
        return self.width or width * times, self.height or height * times


class Light(Record, frozen=True):
    side: _Side = -55
    height: Annotated[float, Meta(ge=5, le=85, description="Degrees.")] = 38
    softness: Annotated[float, share("Of the shadows.", "sun", "a wide window")] = 0.4
    colour: _Colour = "#fff3e0"


class Room(Record, frozen=True):
    wall: _Colour = "#8f9296"
    table: _Colour = "#c9bda8"


class Stand(Record, frozen=True):
    """A still life. Any part left out is composed from the seed, so {} gives a new one each time."""

    seed: Seed | None = None
    objects: Annotated[tuple[Thing, ...], Meta(max_length=8)] = ()
    light: Light | None = None
    room: Room | None = None
    eye: _Pitch | None = None


_TALL: list[ThingShape] = ["bottle", "vase", "cone", "cylinder"]
_MIDDLING: list[ThingShape] = ["box", "bowl", "cup"]
_SMALL: list[ThingShape] = ["apple", "pear", "sphere", "cup"]
FRUIT = {"apple": ["#b5291f", "#9bb238", "#d2582a"], "pear": ["#c8b23e", "#a2a83c", "#b9802f"]}
_QUIET = ["#ece6d8", "#e2d6bb", "#c9ced0", "#b98a5c", "#a8623f", "#7f8c84", "#4b4642"]
_STRONG = ["#28508f", "#2c6250", "#d9a22b", "#9d2f2a", "#5f9ea6", "#54365c", "#dd7a2b"]
_WALLS = ["#8f9296", "#5c6660", "#b9ae9a", "#3e3a3c", "#7d8fa0", "#9a7c66", "#d3cfc4", "#6b5a66"]
_TABLES = ["#e6e0d2", "#c9bda8", "#9b7550", "#6d5440", "#a9b3b4", "#b9a06e"]
_LAMPS = ["#fff3e0", "#ffe6c2", "#f2f6ff", "#ffffff"]


def arranged(stand: Stand, seed: int, place: str) -> Stand:
    """The stand with gaps filled in and colours as #rrggbb. `seed` serves if the stand has none."""
    seed = seed if stand.seed is None else stand.seed
    rng = random.Random(seed)
    side, height = rng.choice([-1, 1]) * rng.uniform(38, 82), rng.uniform(24, 50)
    light = Light(side=side, height=height, softness=rng.uniform(0.15, 0.7), colour=rng.choice(_LAMPS))
    room, eye = Room(wall=rng.choice(_WALLS), table=rng.choice(_TABLES)), rng.uniform(13, 30)
    light, room, things = stand.light or light, stand.room or room, stand.objects or _composed(rng)
    for i, thing in enumerate(things):
        if thing.on is not None and thing.on >= i:
            advice = "use the index of an object listed before it"
            raise Refusal(f"{place}objects[{i}].on is {thing.on}; {advice}.")

    def colour(record: Record, field: str, within: str) -> dict[str, str]:
        if not (found := spelled(text := getattr(record, field))):
            raise Refusal(f'{place}{within}.{field} is {shown(text)}; use a hex colour, such as "#b5291f".')
        return {field: found}

    return Stand(
        seed=seed,
        objects=tuple(replace(it, **colour(it, "colour", f"objects[{i}]")) for i, it in enumerate(things)),
        light=replace(light, **colour(light, "colour", "light")),
        room=Room(**colour(room, "wall", "room"), **colour(room, "table", "room")),
        eye=stand.eye or eye,
    )


def _composed(rng: random.Random) -> tuple[Thing, ...]:
    """Something tall behind, and smaller things that overlap it and each other, with one strong colour."""
    shapes = [*rng.sample(_TALL, rng.choice([1, 1, 2])), rng.choice(_MIDDLING)]
    shapes += rng.choices(_SMALL, k=rng.randint(1, 2))
    strong, things = rng.randrange(len(shapes) - 1), list[Thing]()
    for i, shape in enumerate(shapes):
        (width, height), times = SIZES[shape], rng.uniform(0.85, 1.15)
        stretch = 1 if shape in ("sphere", *FRUIT) else rng.uniform(0.82, 1.2)
        thing = Thing(
            shape=shape,
            width=width * times,
            height=height * times * stretch,
            turn=rng.choice([-1, 1]) * rng.uniform(18, 42),
            colour=rng.choice(FRUIT.get(shape) or (_STRONG if i == strong else _QUIET)),
            gloss=0.05 if shape in ("box", "cone") else rng.uniform(0.2, 0.9),
        )
        under = things[-1] if things else thing
        if under.shape == "box" and shape in _SMALL and rng.random() < 0.4:
            things.append(replace(thing, x=under.x, z=under.z, on=i - 1))
        else:
            things.append(
                _placed(thing, things, rng, z=8 if shape in _TALL else -9 if shape in _SMALL else 0)
            )
    return tuple(things)


def _placed(thing: Thing, others: list[Thing], rng: random.Random, z: float) -> Thing:
    """A thing moved clear of the others on the table, so that it neither hides one nor is hidden."""

    def reach(each: Thing) -> float:
        return each.size[0] * (0.63 if each.shape == "box" else 0.5)

    spread = 6.0
    while True:
        tried = replace(thing, x=rng.uniform(-spread, spread), z=z + rng.uniform(-5, 5))
        if all(
            math.hypot(tried.x - other.x, tried.z - other.z) > reach(tried) + reach(other) + 0.4
            and abs(tried.x - other.x)
            > (0.3 if tried.size[1] < 0.6 * other.size[1] else 0.55) * (reach(tried) + reach(other))
            for other in others
        ):
            return tried
        spread += 0.25
