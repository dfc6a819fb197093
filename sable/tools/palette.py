"""The tool for choosing colour."""

from collections.abc import Sequence
from typing import Annotated

from msgspec import Meta

from sable.analysis.framed_picture import FramedPicture
from sable.analysis.views import numbered
from sable.document.mark import WATER
from sable.document.refusal import Refusal, choose, shown
from sable.document.settings import Name, PigmentName, Point, Record
from sable.geometry.box import Box
from sable.imaging.colour import levels_of, lightness, spelled, to_hex
from sable.imaging.picture import Picture
from sable.media.medium import Medium
from sable.session.describing import at
from sable.session.swatches import swatches
from sable.tools.measuring import colour_at, touch
from sable.tools.tool import Context, Reply, tool

_LOADS = 0.15, 0.45, 0.9
_RECIPES = 3
_CLOSE = 6
"""The distance in L*a*b* within which a recipe has reached its target."""
_SWATCH = Box(0, 0, 220, 74)
_TARGET = Meta(description="A hex colour to find the mixture and opacity for.")
_OVER = Meta(description="Reach target over the paint here, not over bare paper.")
_MIX = Meta(max_length=12, description="Tubes or mixtures to see as swatches.")
_TUBES = Meta(max_length=32, description="Reach target with only these, or those of mood.")


class Choose(Record, frozen=True):
    mix: Annotated[tuple[PigmentName, ...], _MIX] = ()
    mood: Annotated[Name, Meta(description="A limited palette to see, with its mixtures.")] | None = None
    target: Annotated[Name, _TARGET] | None = None
    over: Annotated[Point | None, _OVER] = None
    tubes: Annotated[tuple[Name, ...], _TUBES] = ()


@tool(read_only=True)
async def list_palette(context: Context, arguments: Choose) -> Reply:
    """Choose colour. With no arguments: every tube, how it behaves, and limited palettes by mood. Four
    tubes and their mixtures hold a picture together better than many. mix previews mixtures; target
    finds the one that gives a colour, even as a glaze over what is already there.
    """
    medium = context.medium
    palette = choose("mood", arguments.mood, medium.palettes) if arguments.mood else None
    of_mood = list(palette.tubes.values()) if palette else []
    if arguments.target:
        if arguments.mix:
            raise Refusal("mix and target are both given; use mix to see mixtures, or target to find one.")
        return await _matched(context, arguments, _tubes(medium, arguments.tubes) or of_mood)
    if arguments.over or arguments.tubes:
        given = "over" if arguments.over else "tubes"
        raise Refusal(f'{given} needs a target; add a colour such as "#7a3b69".')
    mixtures = [medium.pigment(text, f"mix[{i}]") for i, text in enumerate(arguments.mix)]
    if palette:
        pairs = [f"{one}:1, {other}:1" for i, one in enumerate(of_mood) for other in of_mood[i + 1 :]]
        parts = ", ".join(f"{part} {tube}" for part, tube in palette.tubes.items())
        return await _swatches(context, of_mood + (mixtures or pairs), f"For {palette.mood}: {parts}.")
    return await _swatches(context, mixtures, "Mixtures.") if mixtures else _everything(medium)


def _everything(medium: Medium) -> Reply:
    tubes = [
        {"id": key, "name": name, "full": medium.swatch(key, 1), "tint": medium.swatch(key, 0.3)}
        | {"character": medium.characters[key]}
        for key, name in medium.pigments.items()
    ]
    lines = [
        "Tubes, with their colours at opacity 1 and 0.3:",
        *("{id} {full} {tint} {character}".format(**tube).strip() for tube in tubes),
        medium.wording.mixing,
        "Moods, with their dominant, secondary, accent and dark:",
        *(f"{name} ({p.mood}): {', '.join(p.tubes.values())}" for name, p in medium.palettes.items()),
    ]
    moods = {name: dict(each.tubes) for name, each in medium.palettes.items()}
    return Reply("\n".join(lines), {"tubes": tubes, "moods": moods})


async def _swatches(context: Context, pigments: list[str], headline: str) -> Reply:
    lines, mixtures = [f"{headline} Colour and lightness at opacity {', '.join(map(str, _LOADS))}:"], []
    for number, pigment in enumerate(pigments, 1):
        colours = [context.medium.swatch(pigment, load, context.sheet.paper) for load in _LOADS]
        lines.append(f"{number}. {pigment}: {', '.join(f'{c} ({_lightness(c)})' for c in colours)}")
        mixtures.append({"pigment": pigment, "colours": dict(zip(map(str, _LOADS), colours, strict=True))})
    return Reply("\n".join(lines), {"mixtures": mixtures}, await _painted(context, pigments))


async def _painted(context: Context, pigments: list[str]) -> Picture:
    """Numbered rows of dabs at each load, on a scrap of the sheet's paper."""
    columns, (height, width) = min(len(pigments), 3), _SWATCH.shape
    corners = [complex(i % columns * width, i // columns * height) for i in range(len(pigments))]
    dabs = [
        {"path": f"M {corner.real + 36 + 60 * i} {corner.imag + 9} h 54 v 56 h -54 Z", "fill": True}
        | {"pigment": pigment, "opacity": load, "wait": context.medium.longest_drying_s}
        for corner, pigment in zip(corners, pigments, strict=True)
        for i, load in enumerate(_LOADS)
    ]
    frame = Box(0, 0, columns * width, int(corners[-1].imag) + height)
    picture = await swatches(context.pictures, context.sheet, dabs, frame, 1)
    return numbered(FramedPicture(frame, picture), [corner + complex(18, height / 2) for corner in corners])


def _tubes(medium: Medium, names: Sequence[str]) -> list[str]:
    tubes = [medium.pigment(name, f"tubes[{i}]") for i, name in enumerate(names)]
    for i, tube in enumerate(tubes):
        if tube not in medium.pigments:
            raise Refusal(f"tubes[{i}] is {shown(names[i])}; name one tube, such as ultramarine.")
    return list(dict.fromkeys(tubes))


async def _matched(context: Context, arguments: Choose, tubes: list[str]) -> Reply:
    medium = context.medium
    if not (wanted := spelled(arguments.target or "")):
        raise Refusal(f'target is {shown(arguments.target)}; use a hex colour, such as "#7a3b69".')
    under, where = medium.swatch(WATER, 0, context.sheet.paper), "the bare sheet"
    if arguments.over:
        box = touch(arguments.over, context, "over")
        under = to_hex(colour_at(await context.pictures.canvas(), box))
        where = f"the {under} at {at(complex(arguments.over))}, once that is dry"
    recipes = medium.recipes(wanted, under, tubes or list(medium.pigments), _RECIPES)
    lines = [f"To reach {wanted} over {where}, at middling water:"]
    lines += [f'"{r.pigment}" at opacity {r.opacity} gives {r.colour}, {r.miss:.0f} off.' for r in recipes]
    if not (reached := min(each.miss for each in recipes) <= _CLOSE):
        darker = (levels_of(under) < levels_of(wanted) - 12.0).any()
        lines.append(medium.wording.cannot_lighten if darker else medium.wording.cannot_match)
    found = [each._asdict() | {"miss": round(each.miss, 1)} for each in recipes]
    return Reply("\n".join(lines), {"under": under, "reached": reached, "recipes": found})


def _lightness(colour: str) -> int:
    return round(float(lightness(levels_of(colour))))
