"""Tools that put numbers on what the eye sees."""

import math
from typing import Annotated, Any

import numpy as np
from msgspec import Meta
from numpy.typing import NDArray

from sable.analysis import views
from sable.analysis.assessing import Assessment, Spread, assess
from sable.analysis.passages import Passage
from sable.document.mark import WATER
from sable.document.painting import Painting
from sable.document.refusal import Refusal
from sable.document.settings import Point, Record
from sable.geometry.box import Box
from sable.imaging.colour import levels_of, lightness, to_hex
from sable.imaging.picture import Picture
from sable.media.field import CELL
from sable.media.medium import Canvas
from sable.media.wetness import wet_marks
from sable.media.wording import Wording
from sable.session.describing import at, passage_as_data, span, xy
from sable.tools.tool import Context, Nothing, Reply, tool

_TOUCH = 3
"""A probe takes the mean this far each way, or it would read one grain of the paper."""
_MOST_UNDER = 8
_REFERENCE_PX = 1000


class Probe(Record, frozen=True):
    points: Annotated[tuple[Point, ...], Meta(min_length=1, max_length=24)]


@tool(read_only=True)
async def probe(context: Context, arguments: Probe) -> Reply:
    """Measure points of the sheet: lightness (0 black, 97 bare paper), colour, how wet each is, and the
    marks there, newest first. With a reference photo, its lightness and colour there too. Two shapes need
    about 15 of lightness between them to read apart.
    """
    touches = [touch(point, context, f"points[{i}]") for i, point in enumerate(arguments.points)]
    photo = (reference := context.session.workspace.reference) and not reference.stand
    seen = await context.pictures.view(_REFERENCE_PX, reference=True) if photo else None
    canvas, painting = await context.pictures.canvas(), context.painting
    wet = wet_marks(painting)
    lines, found = [], []
    for point, box in zip(arguments.points, touches, strict=True):
        node = Box(0, 0, 1, 1).moved(round(point.x / CELL), round(point.y / CELL))
        covers = canvas.covers(painting.marks.values(), node)
        under = [mark for mark, cover in covers if cover.grid.max() > 0.1][::-1]
        left = {mark: wet[mark] for mark in under if mark in wet}
        shines = any(state.damp_in_s for state in left.values())
        data: dict[str, Any] = xy(complex(point)) | _measured(colour_at(canvas, box))
        data |= {
            "wetness": "wet" if shines else "damp" if left else "dry",
            "dry_s": math.ceil(max((state.dry_in_s for state in left.values()), default=0)),
            "marks": [mark.id for mark in under[:_MOST_UNDER]],
        }
        layers = " and ".join(dict.fromkeys(mark.layer for mark in left))
        marks = ", ".join(f"{mark.id} ({mark.pigment if mark.colours else mark.kind})" for mark in under[:3])
        more = f" and {len(under) - 3} more" if under[3:] else ""
        line = f"{at(complex(point))}: lightness {data['lightness']}, {data['colour']}, {data['wetness']}"
        line += f" on {layers}, dry in {data['dry_s']} s" if left else ""
        line += f"; {marks or 'no marks'}{more}."
        if seen and seen.reference is not None and box.meets(seen.covered):
            data["reference"] = _measured(_mean(seen.reference[seen.pixels_of(box & seen.covered).index]))
            line += " Reference: lightness {lightness}, {colour}.".format(**data["reference"])
        lines.append(line)
        found.append(data)
    return Reply("\n".join(lines), {"points": found})


def touch(point: Point, context: Context, place: str) -> Box:
    width, height = context.sheet.size
    if not (0 <= point.x <= width and 0 <= point.y <= height):
        raise Refusal(f"{place} is {at(complex(point))}; use a point from (0, 0) to ({width}, {height}).")
    return Box.around(point.x, point.y, point.x, point.y).grown(_TOUCH)


def colour_at(canvas: Canvas, box: Box) -> NDArray[np.uint8]:
    return _mean(canvas.pixels(box.scaled(canvas.scale) & canvas.window))


def _mean(picture: Picture) -> NDArray[np.uint8]:
    levels: NDArray[np.uint8] = picture.mean(axis=(0, 1)).round().astype(np.uint8)
    return levels


def _measured(levels: NDArray[np.uint8]) -> dict[str, Any]:
    return {"lightness": round(float(lightness(levels))), "colour": to_hex(levels)}


@tool(read_only=True)
async def assess_painting(context: Context, _arguments: Nothing) -> Reply:
    """A teacher's measurements, with places: the range of values, hard and soft edges, where the eye
    is drawn, mud, and bare paper. Use it halfway and before you finish. It cannot tell whether the
    drawing is right: look in the mirror view for that.
    """
    seen = await context.pictures.view(context.sheet.size[0] // CELL)
    canvas = await context.pictures.canvas()
    covers = canvas.covers(context.painting.marks.values(), views.nodes_in(seen.frame))
    swatch, paper = context.medium.swatch, context.sheet.paper
    found = assess(seen, covers, lambda pigment: levels_of(swatch(pigment, 0.5 * (pigment != WATER), paper)))
    if found.paper.share > 0.998 and found.hard_share is None:
        return Reply("The sheet is bare, so there is nothing to assess yet.", _as_data(found))
    spots = found.focus + [each.heart for each in found.mud.passages]
    advice = _advice(found, context.painting, context.medium.wording)
    verdict = advice or ["No measure is out of the usual range. Is the focus where you meant it?"]
    text = "\n".join(_in_words(found) + verdict)
    return Reply(text, _as_data(found) | {"advice": advice}, views.numbered(seen, spots))


def _in_words(found: Assessment) -> list[str]:
    def where(passages: list[Passage]) -> str:
        return f", most of it around {' and '.join(at(each.heart) for each in passages)}" if passages else ""

    bands = ", ".join(f"{band.share:.0%} {name}" for name, band in reversed(found.bands.items()))
    darkest = f"The darkest is {found.darkest.value:.0f}, at {at(found.darkest.at)}"
    darkest += f", and the lightest {found.lightest.value:.0f}, at {at(found.lightest.at)}."
    lines = [f"Values: {bands}{where(found.bands['dark'].passages)}. {darkest}"]
    if found.hard_share is not None:
        hard, soft = (f", as at {at(each)}" if each else "" for each in (found.hard_at, found.soft_at))
        broken = f"{max(1 - found.hard_share - found.soft_share, 0):.0%} broken"
        lines.append(
            f"Edges: {found.hard_share:.0%} hard{hard}; {broken}; {found.soft_share:.0%} soft{soft}."
        )
    peaks = [f"{at(peak)}, marked {number}" for number, peak in enumerate(found.focus, 1)]
    lines.append(f"Focus: {'; rivalled by '.join(peaks) or 'none, with no hard edge to hold the eye'}.")
    muds = [f"{span(each.box)}, marked {n}" for n, each in enumerate(found.mud.passages, len(peaks) + 1)]
    lines.append(f"Mud: {found.mud.share:.0%}, in {'; '.join(muds)}." if muds else "Mud: none to speak of.")
    return [*lines, f"Bare paper: {found.paper.share:.0%}{where(found.paper.passages)}."]


def _advice(found: Assessment, painting: Painting, wording: Wording) -> list[str]:
    """Each threshold lies outside the range of the masters' watercolours that docs/tools.md names."""
    painted = max(1 - found.paper.share, 0.01)
    hard = found.hard_share
    advice = {
        wording.no_dark: found.darkest.value > 38,
        "Nearly all of it is one middle value. Lift a light, or join the shadows into one darker shape.": (
            found.bands["mid"].share > 0.85
        ),
        "Nearly every edge is hard, which looks cut out. Run a blend along some, away from the focus.": (
            hard is not None and hard > 0.65 and len(painting.marks) > 5
        ),
        "Nearly every edge is soft. Let it dry, and find a few crisp ones where you want the eye.": (
            found.soft_share > 0.7
        ),
        wording.mud: (bool(found.mud.passages) and found.mud.share > 0.15 * painted),
        wording.no_light: found.lightest.value < 80,
    }
    return [each for each, applies in advice.items() if applies]


def _as_data(found: Assessment) -> dict[str, Any]:
    def spread(each: Spread) -> dict[str, Any]:
        return {"share": round(each.share, 3), "where": list(map(passage_as_data, each.passages))}

    return {
        "values": {name: spread(band) for name, band in found.bands.items()},
        "darkest": xy(found.darkest.at) | {"lightness": round(found.darkest.value)},
        "lightest": xy(found.lightest.at) | {"lightness": round(found.lightest.value)},
        "edges": {
            "hard_share": found.hard_share and round(found.hard_share, 3),
            "soft_share": round(found.soft_share, 3),
            "hard": found.hard_at and xy(found.hard_at),
            "soft": found.soft_at and xy(found.soft_at),
        },
        "focus": list(map(xy, found.focus)),
        "mud": spread(found.mud),
        "paper": spread(found.paper),
    }
