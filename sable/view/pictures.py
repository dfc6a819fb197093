"""The pictures that the page shows beside the sheet, each made when its key changes."""

from typing import Any

import msgspec

from sable.document.mark import WATER
from sable.geometry.box import Box
from sable.imaging.picture import Picture
from sable.looking.comparing import compare
from sable.looking.squint import SAMPLES_ACROSS, squint
from sable.studio.eyes import Eyes
from sable.studio.scraps import scrap
from sable.view.desk import Desk

PAN = Box(0, 0, 60, 52)
PANS_ACROSS = 13
_SAMPLE = Box(0, 0, 400, 112)
_PHOTO_PX, _VALUES_PX = 1600, 700


def keys(desk: Desk) -> dict[str, str]:
    """Of the pictures that are wanted."""
    easel, looks = desk.easel, desk.looks
    painted = f"{id(easel)} {easel.history.at}"
    wanted = {"sample": f"{hash(desk.brush)} {easel.sheet.paper}", "pans": easel.sheet.medium}
    if looks.squint:
        wanted["squint"] = painted
    if (reference := easel.table.reference) and looks.reference != "hidden":
        against = painted if looks.reference == "values" else ""
        wanted["reference"] = f"{hash(reference)} {easel.sheet.shape} {easel.scale} {against}"
    return wanted


async def picture(desk: Desk, eyes: Eyes, name: str) -> tuple[Picture, str]:
    """With its caption."""
    easel = desk.easel
    if name == "pans":
        tubes = [*easel.medium.pigments, WATER]
        frame = Box(0, 0, PANS_ACROSS * PAN.width, -(-len(tubes) // PANS_ACROSS) * PAN.height)
        return await scrap(
            eyes,
            easel.sheet,
            [_pan(*each) | {"wait": easel.medium.longest_drying_s} for each in enumerate(tubes)],
            frame,
            easel.scale,
        ), ""
    if name == "sample":
        return await scrap(eyes, easel.sheet, _sample(desk), _SAMPLE, easel.scale), ""
    if name == "squint":
        return squint((await eyes.sight(SAMPLES_ACROSS)).picture).picture, ""
    comparing = desk.looks.reference == "values" and not eyes.reference.stand
    sight = await eyes.sight(_VALUES_PX if comparing else _PHOTO_PX, reference=True)
    assert sight.reference is not None
    if not comparing:
        return sight.reference, ""
    found = compare(sight)
    return found.picture, f"Orange is too light and blue too dark. {found.matched:.0%} matches the reference."


def _pan(index: int, tube: str) -> dict[str, Any]:
    """From masstone to a tint, because dark pigments look alike until thinned."""
    row, column = divmod(index, PANS_ACROSS)
    inside = PAN.grown(-4).moved(column * PAN.width, row * PAN.height)
    path = "M {0} {1} H {2} V {3} H {0} Z".format(*inside)
    return {
        "path": path,
        "fill": True,
        "pigment": tube,
        "opacity": 0.9,
        "grade": {"fade": 0.9},
    }


def _sample(desk: Desk) -> list[dict[str, Any]]:
    """A mark from the brush. One that only changes other paint is given some to work on."""
    brush = desk.brush
    path = (
        "M60 60C50 14 150 8 210 22S370 14 345 66S240 92 190 92S68 104 60 60Z"
        if brush.fill
        else "M26 72C120 4 250 118 374 40"
    )
    fields = msgspec.to_builtins(brush.chosen())
    fields |= {"path": path, "layer": None, "within": (), "around": (), "seed": 5}
    bars = "".join(f"M{x} -9h50v130h-50Z" for x in (70, 175, 280))
    other: dict[str, Any] = {"path": bars, "fill": True, "pigment": "cobalt", "opacity": 0.5, "water": 0.6}
    if brush.mask:
        return [fields, other]
    return [fields] if brush.colours and not brush.in_front else [other, fields | {"wait": 30}]
