"""The pictures that the page shows beside the sheet, each made when its key changes."""

from typing import Any

import msgspec

from sable.analysis.comparing import compare
from sable.analysis.squint import SAMPLES_ACROSS, squint
from sable.document.mark import WATER
from sable.geometry.box import Box
from sable.imaging.picture import Picture
from sable.session.pictures import Pictures
from sable.session.swatches import swatches
from sable.ui.editor import Editor

PAN = Box(0, 0, 60, 52)
PANS_ACROSS = 13
_SAMPLE = Box(0, 0, 400, 112)
_PHOTO_PX, _VALUES_PX = 1600, 700


def keys(editor: Editor) -> dict[str, str]:
    """A key for each picture that is wanted, by its name."""
    session, options = editor.session, editor.options
    painted = f"{session.openings} {session.history.at}"
    wanted = {"sample": f"{hash(editor.brush)} {session.sheet.paper}", "pans": session.sheet.medium}
    if options.squint:
        wanted["squint"] = painted
    if (reference := session.workspace.reference) and options.reference != "hidden":
        against = painted if options.reference == "values" else ""
        wanted["reference"] = f"{hash(reference)} {session.sheet.size} {editor.cache.scale} {against}"
    return wanted


async def picture(editor: Editor, pictures: Pictures, name: str) -> tuple[Picture, str]:
    """The picture with a name, and its caption."""
    session = editor.session
    if name == "pans":
        tubes = [*session.medium.pigments, WATER]
        frame = Box(0, 0, PANS_ACROSS * PAN.width, -(-len(tubes) // PANS_ACROSS) * PAN.height)
        pans = [_pan(*each) | {"wait": session.medium.longest_drying_s} for each in enumerate(tubes)]
        return await swatches(pictures, session.sheet, pans, frame, editor.cache.scale), ""
    if name == "sample":
        return await swatches(pictures, session.sheet, _sample(editor), _SAMPLE, editor.cache.scale), ""
    if name == "squint":
        return squint((await pictures.view(SAMPLES_ACROSS)).picture).picture, ""
    comparing = editor.options.reference == "values" and not pictures.reference.stand
    seen = await pictures.view(_VALUES_PX if comparing else _PHOTO_PX, reference=True)
    assert seen.reference is not None
    if not comparing:
        return seen.reference, ""
    found = compare(seen, any_key=session.medium.transparent)
    return found.picture, f"Orange is too light and blue too dark. {found.matched:.0%} matches the reference."


def _pan(index: int, tube: str) -> dict[str, Any]:
    """A pan's swatch runs from masstone to a tint, because dark pigments look alike until thinned."""
    row, column = divmod(index, PANS_ACROSS)
    inside = PAN.grown(-4).moved(column * PAN.width, row * PAN.height)
    path = "M {0} {1} H {2} V {3} H {0} Z".format(*inside)
    return {"path": path, "fill": True, "pigment": tube, "opacity": 0.9, "grade": {"fade": 0.9}}


def _sample(editor: Editor) -> list[dict[str, Any]]:
    """A mark from the brush. One that only changes other paint is given some to work on."""
    brush = editor.brush
    loop = "M60 60C50 14 150 8 210 22S370 14 345 66S240 92 190 92S68 104 60 60Z"
    path = loop if brush.fill else "M26 72C120 4 250 118 374 40"
    fields = msgspec.to_builtins(brush.chosen())
    fields |= {"path": path, "layer": None, "within": (), "around": (), "seed": 5}
    bars = "".join(f"M{x} -9h50v130h-50Z" for x in (70, 175, 280))
    other: dict[str, Any] = {"path": bars, "fill": True, "pigment": "cobalt", "opacity": 0.5, "water": 0.6}
    if brush.mask:
        return [fields, other]
    return [fields] if brush.colours and not brush.in_front else [other, fields | {"wait": 30}]
