"""The pans and the mixing well."""

from functools import cache

from sable.document.mark import WATER, Mark
from sable.media.medium import MAX_TUBES, Medium, mixture, parts_of
from sable.ui.editor import Editor
from sable.ui.field_paths import DOES
from sable.ui.panel_pictures import PANS_ACROSS
from sable.ui.panels.controls import Control, ControlFactory, change, option_controls


def tubes(medium: Medium) -> dict[str, str]:
    return {**medium.pigments, WATER: medium.wording.clean_brush}


def pans_and_well(editor: Editor, form: ControlFactory, mark: Mark) -> list[Control]:
    medium, mixing = editor.session.medium, editor.options.mixing
    names, parts = tubes(medium), parts_of(mark.pigment)

    def with_parts(tube: str, more: float) -> str:
        return mixture({key: n for key, n in (parts | {tube: parts.get(tube, 0) + more}).items() if n > 0})

    paints = {DOES: "paint"} if mark.special and editor.paints else {}
    rows = -(-len(names) // PANS_ACROSS)
    pans = []
    for i, (tube, name) in enumerate(names.items()):
        sends = {"pigment": with_parts(tube, 1) if mixing else tube} | paints
        fits = not mixing or tube in parts or len(parts) < MAX_TUBES
        place = [i % PANS_ACROSS, i // PANS_ACROSS, PANS_ACROSS, rows]
        looks = {"colour": _swatch(medium, tube), "place": place, "clean": tube == WATER}
        pans.append(change(name, form.command, sends, pressed=tube in parts, enabled=fits, **looks))
    ingredients = [
        form.button(f"{n:g} {names.get(tube, tube)}", "pigment", with_parts(tube, -1), hint="Take a part out")
        for tube, n in parts.items()
        if len(parts) > 1
    ]
    mix = option_controls(editor).toggle_button("Mix", "mixing", key="X")
    name = "Touch pans to add them" if mixing and not ingredients else names.get(mark.pigment, mark.pigment)
    well = {"kind": "well", "label": "" if ingredients else name, "colour": _swatch(medium, mark.pigment)}
    return [{"kind": "pans", "label": "Pigment", "controls": pans}, well | {"controls": [mix, *ingredients]}]


@cache
def _swatch(medium: Medium, pigment: str) -> str:
    return medium.swatch(pigment, 0.6)
