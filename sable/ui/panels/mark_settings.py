"""The panel of a mark's settings, for the brush or for the selected marks."""

from typing import Any, get_args

from sable.commands.command import counted
from sable.commands.marks import Revision, TimedStroke
from sable.commands.transform import corners
from sable.document.mark import SPECIAL, Mark
from sable.document.settings import Charge, Handling
from sable.ui.actions import Act, Select
from sable.ui.editor import BRUSH, SELECTED, Editor
from sable.ui.field_paths import DOES
from sable.ui.gestures.select import DUPLICATE
from sable.ui.panels.controls import (
    Control,
    ControlFactory,
    button,
    group,
    named,
    option_controls,
    present,
    remark,
    row,
)
from sable.ui.panels.kept_brushes import jar
from sable.ui.panels.pigments import pans_and_well, tubes

_SAMPLE = {"kind": "sample", "label": "A mark from this brush"}
_MOST_CHARGES = 8
_GESTURE = {
    "pressure": ("Press", "0.1, 1, 0.2"),
    "speed": ("", "0.2, 1"),
    "tilt": ("Tilt", "0, 0.8"),
    "roll": ("", "0, 1"),
}
"""Each field's label, unless the medium gives that, and an example."""
_ARRANGING = (
    ("Smaller", "smaller", "<", {"scale": 0.9}),
    ("Larger", "larger", ">", {"scale": 1 / 0.9}),
    ("Turn left", "left", ",", {"rotate": -15}),
    ("Turn right", "right", ".", {"rotate": 15}),
    ("Flip across", "across", "", {"flip": "horizontal"}),
    ("Flip over", "over", "", {"flip": "vertical"}),
    ("Duplicate", "copy", "Control+D", DUPLICATE),
)


def panel(editor: Editor, selected: list[Mark]) -> dict[str, Any]:
    if editor.tool == "select" or (editor.tool == "pan" and selected):
        return _selection(editor, selected)
    medium, brush = editor.session.medium, editor.brush
    form = ControlFactory(medium, TimedStroke, brush, BRUSH)
    if editor.tool == "erase":
        return _panel("erase", "Brush", [_SAMPLE, form.control("width"), remark(medium.wording.how_to_erase)])
    timed = ControlFactory(medium, TimedStroke, editor.state.brush, BRUSH)
    waiting = timed.control("wait", "Wait first", max=medium.longest_drying_s)
    return _panel(BRUSH, "Brush", [_SAMPLE, *_paint(editor, form, brush, [waiting]), jar(editor)])


def _panel(key: str, tab: str, controls: list[Control], title: str = "") -> dict[str, Any]:
    return {"key": key, "tab": tab, "heading": title, "controls": present(controls)}


def _selection(editor: Editor, marks: list[Mark]) -> dict[str, Any]:
    """The panel for a selection. Its controls show the first mark's values, and set those of all."""
    any_marks = bool(editor.session.painting.marks)
    steps = [button(way.capitalize(), Select(way), enabled=any_marks) for way in ("previous", "next")]
    if not marks:
        how = "Click a mark to change it, and again for the one beneath. Drag a box, or hold Shift, for more."
        advice = remark(how if any_marks else "There are no marks to select yet.")
        return _panel("", "Mark", [row(*steps), advice])
    mark, alone = marks[0], len(marks) == 1
    form = ControlFactory(editor.session.medium, Revision, mark, SELECTED)
    arranging = [
        button(label, Act("transform", given), icon=icon, key=key) for label, icon, key, given in _ARRANGING
    ]
    delete = button("Delete", Act("remove"), icon="delete", key="Delete")
    hint = "White points are on the path, and dark ones bend it"
    points = option_controls(editor).toggle_button("Edit points", "points", key="P", hint=hint, enabled=alone)
    peel = form.custom("peeled", kind="toggle", values=[False, True], value=mark.peeled_before is not None)
    record = [
        form.control("fill"),
        form.control("board.slope", "Slope", otherwise=0),
        form.control("board.angle", "Downhill", otherwise=90),
        form.control("seed", "Seed"),
        row(form.button("Other accidents", "seed", (mark.seed + 1) % 2**31)),
        form.control("path", "Path", enabled=alone),
    ]
    controls = [row(*steps, points), row(*arranging, delete, icons=True), form.control("note", "Note")]
    controls += [peel if mark.mask else {}, *_paint(editor, form, mark, record)]
    title = f"{mark.kind.capitalize()} {mark.id}, by {editor.name_of(mark.painter)}"
    ids = " ".join(each.id for each in marks)
    return _panel(ids, "Mark", controls, title if alone else counted(len(marks)))


def _paint(editor: Editor, form: ControlFactory, mark: Mark, more: list[Control]) -> list[Control]:
    """The fields that the brush and a mark on the sheet have in common."""
    session = editor.session
    medium, does = session.medium, mark.kind if mark.special else "paint"
    hidden, texts = session.sheet.hides(mark), medium.wording.fields
    marks = [mark] if editor.paints else editor.selection
    stroked = not all(each.fill for each in marks)
    tooled = stroked or "handling" in texts
    own_pressure = not (mark.gesture and mark.gesture.pressure)

    def shared(field: str) -> str:
        """No option is lit where the marks differ, so that any of them can be chosen for all."""
        return getattr(mark, field) if len({getattr(each, field) for each in marks}) == 1 else ""

    uses = named(["paint", *(each for each in SPECIAL if each in texts)])
    same_use = shared("kind") or not any(each.special for each in marks)
    handlings = {"": "Plain"} | named(get_args(Handling))
    return [
        remark(f"This does not show, because {hidden}.") if hidden and not editor.paints else {},
        *(pans_and_well(editor, form, mark) if editor.paints or not mark.special else []),
        form.control("width", otherwise=medium.width_of(mark), enabled=tooled),
        form.control("water"),
        form.control("opacity"),
        form.choice("brush", named(list(medium.brushes)), enabled=tooled, value=shared("brush")),
        form.choice("handling", handlings, kind="menu", value=mark.handling or ""),
        form.choice(DOES, uses, "Use it to", value=does if same_use else ""),
        remark(texts[does].how_to_use) if mark.special else {},
        form.choice("layer", {layer.id: layer.name for layer in session.sheet.layers}, value=shared("layer")),
        _edges(form, mark),
        _colour(editor, form, mark),
        _limits(editor, form, mark),
        group(
            "Spatter, hand and more",
            form.switch("spatter", {}),
            form.control("spatter.density", "Specks", max=400) if mark.spatter else {},
            form.control("spatter.size", "Speck size") if mark.spatter else {},
            form.switch("angle", 0, "Set the direction"),
            {} if mark.angle is None else form.control("angle"),
            form.control("pressure", enabled=stroked and own_pressure),
            remark("The hand from the start of a stroke to its end, as numbers from 0 to 1:"),
            *(
                form.control(f"gesture.{name}", label, enabled=stroked, placeholder=example)
                for name, (label, example) in _GESTURE.items()
            ),
            *more,
            in_use=bool(mark.spatter),
        ),
    ]


def _edges(form: ControlFactory, mark: Mark) -> Control:
    return group(
        "Edges",
        form.control("ragged"),
        form.switch("softness", 16, "Soften"),
        form.control("softness") if mark.softness else {},
        form.switch("soft_toward", 90, "Lose one side"),
        {} if mark.soft_toward is None else form.control("soft_toward", "Soft side"),
        in_use=mark.loses_edges or mark.ragged > 0,
    )


def _colour(editor: Editor, form: ControlFactory, mark: Mark) -> Control:
    def pigment(field: str, label: str, value: str | None, **first: str) -> Control:
        names = first | tubes(editor.session.medium)
        names |= {value: names.get(value, value)} if value else {}
        return form.choice(field, names, label, kind="menu", value=value or "")

    controls = [form.control("pigment", placeholder="#7a3b69"), form.switch("grade", {})]
    if grade := mark.grade:
        controls += [
            form.control("grade.angle", "Direction"),
            form.control("grade.fade", "Fade", otherwise=grade.fading),
            pigment("grade.pigment", "Into", grade.pigment, **{"": "No other colour"}),
        ]
    if editor.tool != "select":
        controls.append(remark(editor.session.medium.wording.how_to_charge))
        return group("Grade and colour", *controls, in_use=bool(grade))
    for i, drop in enumerate(mark.charge):
        others = mark.charge[:i] + mark.charge[i + 1 :]
        controls += [
            pigment(f"charge.{i}.pigment", f"Drop {i + 1}", drop.pigment),
            form.control(f"charge.{i}.strength", "Strength"),
            form.control(f"charge.{i}.spread", "Spread"),
            form.control(f"charge.{i}.x", "Across", min=0, max=editor.session.sheet.size[0]),
            form.control(f"charge.{i}.y", "Down", min=0, max=editor.session.sheet.size[1]),
            row(form.button(f"Take drop {i + 1} out", "charge", others)),
        ]
    middle = sum(corners([mark])) / 2 + 12 * len(mark.charge)
    drop = Charge(pigment="burnt-sienna", x=round(middle.real), y=round(middle.imag))
    room = len(mark.charge) < _MOST_CHARGES
    controls.append(row(form.button("Drop in a colour", "charge", (*mark.charge, drop), enabled=room)))
    return group("Grade and colour", *controls, in_use=bool(grade or mark.charge))


def _limits(editor: Editor, form: ControlFactory, mark: Mark) -> Control:
    options, any_marks = option_controls(editor), bool(editor.session.painting.marks)
    picking = editor.options.picking
    picks = [
        options.button(f"Pick {field}", "picking", field, pressed=picking == field, enabled=any_marks)
        for field in ("within", "around")
    ]
    return group(
        "Within and around",
        remark("Keep the paint inside other marks, or off them."),
        row(*picks),
        form.control("within", "Within", placeholder="ids or notes"),
        form.control("around", "Around", placeholder="ids or notes"),
        form.control("in_front", enabled=not mark.special),
        in_use=bool(mark.within or mark.around or mark.in_front),
    )
