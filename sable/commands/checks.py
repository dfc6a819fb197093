"""Whether a mark makes sense on its sheet, beyond what its fields' types can say."""

from typing import Any

from msgspec.structs import replace

from sable.document.mark import SPECIAL, Mark
from sable.document.refusal import Refusal, plain, spelling
from sable.document.sheet import KeptBrush, Sheet
from sable.geometry.path import flatten
from sable.geometry.path_parser import PathError
from sable.media import MEDIA, medium_of
from sable.media.medium import Medium

_NOT_IN_EVERY_MEDIUM = "handling", "angle", "in_front", "mask", "salt", "board"


def checked(mark: Mark, sheet: Sheet, place: str) -> Mark:
    """The mark with every name in its one spelling. `place` is put before a field's name in a refusal."""
    medium = medium_of(sheet)
    try:
        flatten(mark.path)
    except PathError as error:
        raise Refusal(f"{place}path {error}.") from None
    true = [place + name for name in (*SPECIAL, "in_front") if getattr(mark, name)] if mark.special else []
    if len(true) > 1:
        raise Refusal(f"{' and '.join(true)} are true together; one mark can do only one of them.")
    given = {name: getattr(mark, name) for name in _NOT_IN_EVERY_MEDIUM}
    for name, value in (given | {"gesture.roll": (mark.gesture and mark.gesture.roll) or None}).items():
        if value is not None and value is not False:
            _must_have(name, sheet, place)
    layer = sheet.layer(mark.layer, place + "layer")
    names: dict[str, Any] = {"layer": layer.id, **_brush_and_pigment(mark, sheet, place)}
    if mark.charge:
        names["charge"] = tuple(
            replace(drop, pigment=medium.pigment(drop.pigment, f"{place}charge[{i}].pigment"))
            for i, drop in enumerate(mark.charge)
        )
    if mark.grade and mark.grade.pigment:
        pigment = medium.pigment(mark.grade.pigment, place + "grade.pigment")
        names["grade"] = replace(mark.grade, pigment=pigment)
    return replace(mark, **names)


def checked_sheet(sheet: Sheet, place: str = "") -> Sheet:
    sheet = replace(sheet, medium=spelling(place + "medium", sheet.medium, MEDIA))
    for name, given in (("aged", sheet.aged), ("board", sheet.board.slope)):
        if given:
            _must_have(name, sheet, place)
    paper = spelling(place + "paper", sheet.paper, medium_of(sheet).papers)
    brushes = (checked_brush(each, sheet, f"{place}brushes[{i}].") for i, each in enumerate(sheet.brushes))
    return replace(sheet, paper=paper, brushes=tuple(brushes))


def checked_brush(kept: KeptBrush, sheet: Sheet, place: str) -> KeptBrush:
    return replace(kept, **_brush_and_pigment(kept, sheet, place))


def _must_have(field: str, sheet: Sheet, place: str) -> None:
    if field.rpartition(".")[2] not in medium_of(sheet).wording.fields:
        raise Refusal(f"{place}{field} is given, but means nothing in {sheet.medium}; leave it out.")


def _brush_and_pigment(holder: KeptBrush | Mark, sheet: Sheet, place: str) -> dict[str, str]:
    medium = medium_of(sheet)
    return {
        "brush": spelling(place + "brush", _usual_name(holder.brush, medium), medium.brushes),
        "pigment": medium.pigment(holder.pigment, place + "pigment"),
    }


def _usual_name(brush: str, medium: Medium) -> str:
    others = medium.other_brush_names.items() if brush not in medium.brushes else ()
    return next((usual for other, usual in others if plain(other) == plain(brush)), brush)
