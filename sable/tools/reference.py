"""The tool for what is painted from: a photo, or a stand."""

import base64
import re
from typing import Annotated

from msgspec import Meta
from msgspec.structs import replace

from sable.analysis.views import ruled
from sable.document.refusal import Refusal, shown
from sable.document.settings import Record, Region
from sable.document.sheet import SIZES
from sable.session.describing import joined, span
from sable.session.pictures import MAX_REFERENCE_BYTES
from sable.still_life.arrangement import Stand
from sable.tools.tool import Context, Reply, tool

_SMALLEST_CROP_PX = 8
_IMAGE = "A JPEG, PNG or WebP file, as base64 or a data: URL. Nothing is fetched."
_CROP = (
    "Show only this rectangle of the reference, as it now lies on the sheet, and fit that to the sheet. "
    "A rectangle larger than the sheet brings more back."
)


class SetReference(Record, frozen=True):
    image: Annotated[str, Meta(max_length=MAX_REFERENCE_BYTES * 7 // 5, description=_IMAGE)] | None = None
    crop: Annotated[Region | None, Meta(description=_CROP)] = None
    stand: Stand | None = None
    remove: Annotated[bool, Meta(description="true takes the reference away.")] = False


@tool(irreversible=True)
async def set_reference(context: Context, arguments: SetReference) -> Reply:
    """Put up a photo to paint from, which the person sees too. They can also drop one on the page. It
    is fitted whole over the sheet, so its coordinates are the sheet's. See it with the reference,
    side_by_side and compare views of look_at_canvas and inspect_region, and measure it with probe.
    Or set up a stand, to paint from life: you may look at it, alone or side by side, but not measure it.
    """
    of_a_photo = arguments.image is not None or arguments.crop is not None
    if of_a_photo + (arguments.stand is not None) + arguments.remove != 1:
        raise Refusal("Give image (base64, or a data: URL) or crop, or else stand, or else remove: true.")
    if arguments.stand is not None:
        return await _set_up(context, arguments.stand)
    if arguments.remove:
        context.session.set_reference(None, context.painter)
        return Reply("There is no reference now.", {"reference": None})
    if arguments.image is None:
        reference = context.pictures.reference
    else:
        reference = await context.pictures.reference_from(_file(arguments.image), "image")
    if crop := arguments.crop:
        if reference.stand:
            raise Refusal("crop is given, but a stand is seen whole. Arrange it afresh instead.")
        part = reference.pixels_under(crop.box, context.sheet)
        if min(part.shape) < min(_SMALLEST_CROP_PX, reference.width, reference.height):
            lies = span(reference.placed(context.sheet))
            raise Refusal(f"crop is {span(crop.box)}; take in more of the reference, which lies over {lies}.")
        reference = replace(reference, crop=part)
    context.session.set_reference(reference, context.painter)
    seen = await context.pictures.view(context.width_px(), reference=True)
    assert seen.reference is not None
    height, width = reference.part.shape
    best = min(SIZES, key=lambda shape: abs(SIZES[shape][1] / SIZES[shape][0] - height / width))
    hint = "" if best == context.sheet.shape else f" A {best} sheet (set_sheet) would fit it better."
    text = f"The reference lies over {span(seen.covered)}, shown here with the grid.{hint}"
    return Reply(text, {"reference": {"box": list(seen.covered)}}, ruled(seen.reference, seen.frame))


async def _set_up(context: Context, stand: Stand) -> Reply:
    reference = await context.pictures.view_of(stand)
    context.session.set_reference(reference, context.painter)
    seen, done = await context.pictures.view(context.width_px(), reference=True), reference.stand
    assert done
    shapes = [thing.shape for thing in sorted(done.objects, key=lambda thing: thing.x)]
    return Reply(
        f"The stand is set up (seed {done.seed}). From the left: {joined(shapes)}. This is the view from the "
        "easel, with the edges of the sheet. Judge it by eye, with the reference and side_by_side views of "
        "look_at_canvas.",
        {"reference": {"box": list(seen.covered), "seed": done.seed, "shapes": shapes}},
        seen.reference,
    )


def _file(text: str) -> bytes:
    data = "".join(re.sub(r"(?i)\A\s*data:[^,]*;base64,", "", text).split()).rstrip("=")
    try:
        return base64.b64decode(data + "=" * (-len(data) % 4), altchars=b"-_", validate=True)
    except ValueError:
        advice = "use the file's bytes as base64, or a data: URL. Nothing is fetched"
        raise Refusal(f"image is {shown(text)}; {advice}.") from None
