"""The tool for what is painted from: a photo, or a stand."""

import base64
import re
from typing import Annotated

from msgspec import Meta
from msgspec.structs import replace

from sable.analysis.views import ruled
from sable.document.refusal import Refusal, shown
from sable.document.settings import Record, Region
from sable.document.sheet import HEIGHTS, WIDTH
from sable.session.describing import joined, span
from sable.session.pictures import MAX_REFERENCE_BYTES, Pictures
from sable.session.session import Session
from sable.still_life.arrangement import Stand
from sable.tools.tool import WIDTHS_PX, Reply, tool

_SMALLEST_CROP_PX = 8


class SetReference(Record, frozen=True):
    image: (
        Annotated[
            str,
            Meta(
                max_length=MAX_REFERENCE_BYTES * 7 // 5,
                description="A JPEG, PNG or WebP file, as base64 or a data: URL. Nothing is fetched.",
            ),
        ]
        | None
    ) = None
    crop: Annotated[
        Region | None,
        Meta(
            description="Show only this rectangle of the reference, as it now lies on the sheet, and fit "
            "that to the sheet. A rectangle larger than the sheet brings more back."
        ),
    ] = None
    stand: Stand | None = None
    remove: Annotated[bool, Meta(description="true takes the reference away.")] = False


@tool()
async def set_reference(session: Session, arguments: SetReference, eyes: Pictures) -> Reply:
    """Put up a photo to paint from, which the person sees too. They can also drop one on the page. It
    is fitted whole over the sheet, so its coordinates are the sheet's. See it with the reference,
    side_by_side and compare views of look_at_canvas and inspect_region, and measure it with probe.
    Or set up a stand, to paint from life: you may look at it, alone or side by side, but not measure it.
    """
    of_a_photo = arguments.image is not None or arguments.crop is not None
    if of_a_photo + (arguments.stand is not None) + arguments.remove != 1:
        raise Refusal("Give image (base64, or a data: URL) or crop, or else stand, or else remove: true.")
    if arguments.stand is not None:
        return await _set_up(session, arguments.stand, eyes)
    if arguments.remove:
        session.set_table("agent", reference=None)
        return Reply("There is no reference now.", {"reference": None})
    given = arguments.image
    reference = eyes.reference if given is None else await eyes.reference_from(_file(given), "image")
    if crop := arguments.crop:
        if reference.stand:
            raise Refusal("crop is given, but a stand is seen whole. Arrange it afresh instead.")
        part = reference.pixels_under(crop.box, session.sheet)
        if min(part.shape) < min(_SMALLEST_CROP_PX, reference.width, reference.height):
            lies = span(reference.placed(session.sheet))
            raise Refusal(f"crop is {span(crop.box)}; take in more of the reference, which lies over {lies}.")
        reference = replace(reference, crop=part)
    session.set_table("agent", reference=reference)
    sight = await eyes.sight(WIDTHS_PX["usual"], reference=True)
    assert sight.reference is not None
    height, width = reference.part.shape
    best = min(HEIGHTS, key=lambda shape: abs(HEIGHTS[shape] - WIDTH * height / width))
    hint = "" if best == session.sheet.shape else f" A {best} sheet (set_sheet) would fit it better."
    return Reply(
        f"The reference lies over {span(sight.covered)}, shown here with the grid.{hint}",
        {"reference": {"box": list(sight.covered)}},
        ruled(sight.reference, sight.frame),
    )


async def _set_up(session: Session, stand: Stand, eyes: Pictures) -> Reply:
    reference = await eyes.view_of(stand)
    session.set_table("agent", reference=reference)
    sight, done = await eyes.sight(WIDTHS_PX["usual"], reference=True), reference.stand
    assert done
    shapes = [thing.shape for thing in sorted(done.objects, key=lambda thing: thing.x)]
    return Reply(
        f"The stand is set up (seed {done.seed}). From the left: {joined(shapes)}. This is the view from the "
        "easel, "
        "with the edges of the sheet. Judge it by eye, with the reference and side_by_side views of "
        "look_at_canvas.",
        {"reference": {"box": list(sight.covered), "seed": done.seed, "shapes": shapes}},
        sight.reference,
    )


def _file(text: str) -> bytes:
    data = "".join(re.sub(r"(?i)\A\s*data:[^,]*;base64,", "", text).split()).rstrip("=")
    try:
        return base64.b64decode(data + "=" * (-len(data) % 4), altchars=b"-_", validate=True)
    except ValueError:
        raise Refusal(
            f"image is {shown(text)}; use the file's bytes as base64, or a data: URL. Nothing is fetched."
        ) from None
