"""Tools for seeing the picture."""

from typing import Annotated, Literal

from msgspec import Meta

from sable.document.settings import Record
from sable.imaging.colour import grey, lightness
from sable.imaging.picture import Picture
from sable.looking import squint as squinting
from sable.studio.commands.command import counted
from sable.studio.easel import Easel
from sable.tools.reports import wetness
from sable.tools.tool import Reply, tool


class Look(Record, frozen=True):
    view: Annotated[
        Literal["colour", "value", "mirror"],
        Meta(
            description="value drops the colour; mirror flips left and right, which shows faults of drawing."
        ),
    ] = "colour"
    detail: Annotated[Literal["usual", "high"], Meta(description="high is a larger, sharper picture.")] = (
        "usual"
    )


@tool(read_only=True)
def look_at_canvas(easel: Easel, look: Look, picture: Picture) -> Reply:
    """See the whole sheet as it is now, with the person's marks as well as yours."""
    if look.view == "value":
        picture = grey(lightness(picture))
    elif look.view == "mirror":
        picture = picture[:, ::-1]
    (width, height), marks = easel.sheet.size, easel.painting.marks.values()
    theirs = sum(mark.author == "human" for mark in marks)
    sentence, wet = wetness(easel)
    return Reply(
        f"The sheet, {width} x {height}, in the {look.view} view: {counted(len(marks))}, "
        f"{theirs} by the person. {sentence}",
        {"width": width, "height": height, "total": len(marks), "wet": wet},
        picture,
        detailed=look.detail == "high",
    )


class Squint(Record, frozen=True):
    pass


@tool(read_only=True)
def squint(easel: Easel, _arguments: Squint, picture: Picture) -> Reply:
    """Step back and half close your eyes: the sheet blurred to four flat tones, and where its weight
    sits. A picture that does not read here needs darker darks or larger shapes, not more detail.
    """
    seen = squinting.squint(picture)
    shares = ", ".join(f"{share:.0%} {tone}" for tone, share in reversed(seen.shares.items()))
    weight, where = None, "Nothing is dark enough to carry weight."
    if seen.weight is not None:
        width, height = easel.sheet.size
        weight = {"x": round(seen.weight.real * width), "y": round(seen.weight.imag * height)}
        where = "The weight sits at ({x}, {y}).".format(**weight)
    tones = {tone: round(share, 3) for tone, share in seen.shares.items()}
    return Reply(f"Tones: {shares}. {where}", {"tones": tones, "weight": weight}, seen.picture)
