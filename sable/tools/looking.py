"""Tools for seeing the picture."""

from typing import Annotated, Any, Literal, get_args

from msgspec import Meta

from sable.analysis import squint as squinting
from sable.analysis import views
from sable.analysis.comparing import compare
from sable.analysis.framed_picture import FramedPicture
from sable.commands.command import counted
from sable.document.painter import PERSON
from sable.document.refusal import Refusal
from sable.document.settings import Record, Region
from sable.geometry.box import Box
from sable.geometry.path import flatten
from sable.imaging.picture import Picture
from sable.media.wetness import wet_marks
from sable.session.describing import at, passage_as_data, span, xy
from sable.tools.tool import Context, Detail, Nothing, Reply, tool
from sable.tools.wet_summary import wet_summary

_OfSheet = Literal["colour", "value", "notan", "mirror", "wetness", "author", "grid"]
_OfReference = Literal["reference", "side_by_side", "compare"]
_VIEWS = (
    "value drops the colour; notan has three flat bands; mirror shows faults of drawing; author shows who "
    "painted what; grid labels coordinates. With a reference: reference shows it as it lies over the sheet, "
    "side_by_side beside the painting, and compare marks where the painting is too light or too dark."
)
_SMALLEST_REGION = 8
_CROWD, _LEFT_OF_A_CROWD = 250, 0.69
"""A picture of so many marks is shrunk to about this share to fit a reply, so it is drawn no larger."""


class LookAtCanvas(Record, frozen=True):
    view: Annotated[Literal[_OfSheet, _OfReference], Meta(description=_VIEWS)] = "colour"
    grid: Annotated[
        bool, Meta(description="Rule the labelled grid over it. Not with mirror, or a stand.")
    ] = False
    detail: Detail = "usual"


@tool(read_only=True)
async def look_at_canvas(context: Context, look: LookAtCanvas) -> Reply:
    """See the whole sheet as it is now, with the person's marks as well as yours, or see the reference."""
    words, data, picture = await _seen(context, look, None)
    (width, height), marks = context.sheet.size, context.painting.marks.values()
    people = {each.id for each in context.painting.ledger.painters if each.kind == "human"}
    theirs = [mark.painter for mark in marks if mark.painter in people]
    who = "the person" if set(theirs) <= {PERSON.id} else "people"
    sentence, wet = wet_summary(context.painting)
    sheet = f"{width} x {height} in {context.sheet.medium}"
    headline = f"The sheet, {sheet}, has {counted(len(marks))}, {len(theirs)} by {who}."
    data |= {"width": width, "height": height, "total": len(marks)} | wet
    return Reply("\n".join([headline, *words, sentence]), data, picture, look.detail)


class Inspect(Region, frozen=True, kw_only=True):
    view: Annotated[Literal[_OfSheet, _OfReference], Meta(description="As in look_at_canvas.")] = "colour"
    grid: Annotated[bool, Meta(description="Rule a labelled grid over it, to read coordinates from.")] = False
    detail: Detail = "usual"


@tool(read_only=True)
async def inspect_region(context: Context, inspect: Inspect) -> Reply:
    """Lean in: a rectangle of the sheet, at least 8 units each way from its top left corner, painted
    afresh at up to 8 times the size. Use it on a face or any small thing that matters, and to measure the
    reference.
    """
    width, height = context.sheet.size
    frame = inspect.box & Box(0, 0, width, height)
    if not frame or min(frame.shape) < _SMALLEST_REGION:
        raise Refusal(
            f"x, y, width and height give {span(inspect.box)}; take in at least {_SMALLEST_REGION} units "
            f"each way of the sheet, which runs from (0, 0) to ({width}, {height})."
        )
    words, data, picture = await _seen(context, inspect, frame)
    text = "\n".join([f"The region {span(frame)}.", *words])
    return Reply(text, data | {"box": list(frame)}, picture, inspect.detail)


@tool(read_only=True)
async def squint(context: Context, _arguments: Nothing) -> Reply:
    """Step back and half close your eyes: the sheet blurred to four flat tones, and where its weight
    sits. A picture that does not read here needs darker darks or larger shapes, not more detail.
    """
    framed = await context.pictures.view(squinting.SAMPLES_ACROSS)
    seen = squinting.squint(framed.picture)
    shares = ", ".join(f"{share:.0%} {tone}" for tone, share in reversed(seen.shares.items()))
    weight, where = None, "Nothing is dark enough to carry weight."
    if seen.weight is not None:
        point = complex(seen.weight.real * framed.frame.width, seen.weight.imag * framed.frame.height)
        weight, where = xy(point), f"The weight sits at {at(point)}."
    data = {"tones": _rounded(seen.shares), "weight": weight}
    return Reply(f"In four blurred tones: {shares}. {where}", data, seen.picture)


async def _seen(
    context: Context, look: LookAtCanvas | Inspect, frame: Box | None
) -> tuple[list[str], dict[str, Any], Picture]:
    if look.grid and look.view == "mirror":
        raise Refusal('grid is true with view "mirror", whose coordinates run backwards; use another view.')
    measures, of_reference = look.grid or frame or look.view == "compare", look.view in get_args(_OfReference)
    if measures and of_reference and context.pictures.reference.stand:
        only_grid = look.grid and not frame
        instead = "Leave grid out" if only_grid else 'Use look_at_canvas, with view "side_by_side"'
        raise Refusal(f"A stand is judged by eye: it has no grid, close-up or comparison. {instead}.")
    shape = frame or Box(0, 0, *context.sheet.size)
    panels = 2 if look.view == "side_by_side" else 1
    width_px = context.width_px(look.detail) * shape.width // max(shape.width * panels, shape.height)
    if frame and look.detail == "usual" and not context.sees_images and _crowded(context, frame):
        width_px = int(width_px * _LEFT_OF_A_CROWD)
    framed = await context.pictures.view(max(width_px, 1), frame, reference=of_reference)
    words, data, pictures = await _view(context, look.view, framed)
    if look.grid or look.view == "grid":
        pictures = [views.ruled(picture, framed.frame) for picture in pictures]
        words += f" Grid lines are {views.grid_step(framed.frame)} apart: x along the top, y down the left."
    return [words.strip()] if words else [], data, views.side_by_side(pictures)


def _crowded(context: Context, frame: Box) -> bool:
    return sum(flatten(mark.path).box.meets(frame) for mark in context.painting.marks.values()) > _CROWD


async def _view(
    context: Context, view: str, framed: FramedPicture
) -> tuple[str, dict[str, Any], list[Picture]]:
    picture, reference, nodes = framed.picture, framed.reference, views.nodes_in(framed.frame)
    match view:
        case "value":
            return "In greys.", {}, [views.value(picture)]
        case "notan":
            picture, shares = views.notan(framed)
            words = ", ".join(f"{share:.0%} {band}" for band, share in reversed(shares.items()))
            return f"In three bands: {words}.", {"bands": _rounded(shares)}, [picture]
        case "mirror":
            return "Left and right are swapped.", {}, [picture[:, ::-1]]
        case "wetness":
            canvas, painting = await context.pictures.canvas(), context.painting
            shines = {m: state.damp_in_s > 0 for m, state in wet_marks(painting).items()}
            damp_first = sorted(shines, key=shines.__getitem__)
            covers = ((cover, shines[mark]) for mark, cover in canvas.covers(damp_first, nodes))
            picture = views.by_cover(framed, covers, (views.GREEN, views.BLUE))
            return "Blue is wet, green damp and grey dry.", {}, [picture]
        case "author":
            canvas = await context.pictures.canvas()
            marks = (mark for mark in context.painting.marks.values() if mark.colours)
            covers = ((cover, mark.painter != context.painter) for mark, cover in canvas.covers(marks, nodes))
            picture = views.by_cover(framed, covers, (views.BLUE, views.ORANGE))
            return "Blue is where your mark is the latest, and orange anyone else's.", {}, [picture]
    if reference is None:
        return "", {}, [picture]
    if view == "reference":
        return f"This is the reference, which covers {span(framed.covered)} here.", {}, [reference]
    if view == "side_by_side":
        return "The reference is on the left, and the painting on the right.", {}, [reference, picture]
    found = compare(framed, any_key=context.medium.transparent)
    misses = [
        {"fault": each.fault, "painted": each.painted, "wanted": each.wanted} | passage_as_data(each.passage)
        for each in found.misses
    ]
    words = f"Orange is too light and blue too dark. {found.in_words()}"
    return words, {"matched": round(found.matched, 3), "misses": misses}, [found.picture]


def _rounded(shares: dict[str, float]) -> dict[str, float]:
    return {name: round(share, 3) for name, share in shares.items()}
