"""The panel for what the person has in hand: the brush, or the selected marks."""

from typing import Any, get_args

from sable.commands.command import counted
from sable.commands.marks import Revision, TimedStroke
from sable.commands.transform import corners
from sable.document.mark import SPECIAL, Mark
from sable.document.settings import Author, Charge, Handling
from sable.ui.editor import BRUSH, LOOKS, SELECTED, Editor
from sable.ui.field_paths import DOES
from sable.ui.gestures.select import DUPLICATE
from sable.ui.panels.controls import Control, ControlFactory, button, group, named, remark, row
from sable.ui.panels.kept_brushes import jar
from sable.ui.panels.pigments import pans_and_well, tubes
from sable.ui.view_options import ViewOptions

_WHO: dict[Author, str] = {"human": "you", "agent": "the agent"}
_SAMPLE = {"kind": "sample", "label": "A mark from this brush"}
_MOST_CHARGES = 8
_DOES = {
    "paint": "",
    "lift": "Takes paint off, on every layer, as strongly as Load says. Roses, violet and phthalo stain, and "
    "resist.",
    "blend": "Melts the edges that you brush over, wet or dry.",
    "mask": "Later paint misses this. Select it afterwards to peel it off.",
    "salt": "Makes pale stars in paint that is still wet on this layer.",
}
_TO_CHARGE = "To drop a second colour into a wash, paint into it while it is wet, or select it."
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
    brush, form = editor.brush, ControlFactory(TimedStroke, editor.brush, BRUSH)
    if editor.tool == "erase":
        how = "Scratches back to white, through every layer. To take a whole mark away, use Select."
        size = form.control("width", "Size")
        return {
            "key": "erase",
            "tab": "Brush",
            "heading": "",
            "controls": [_SAMPLE, size, remark(editor.session.medium.words.get("to erase", how))],
        }
    waiting = ControlFactory(TimedStroke, editor.session.table.brush, BRUSH).control(
        "wait", "Wait first", max=editor.session.medium.longest_drying_s
    )
    controls = [_SAMPLE, *_paint(editor, form, brush, [waiting]), jar(editor)]
    return {"key": BRUSH, "tab": "Brush", "heading": "", "controls": controls}


def _selection(editor: Editor, marks: list[Mark]) -> dict[str, Any]:
    """The controls of several marks show the first one's values, and set them all."""
    any_marks = bool(editor.session.painting.marks)
    steps = [button("Previous", "step", any_marks, by=-1), button("Next", "step", any_marks, by=1)]
    if not marks:
        how = "Click a mark to change it, and again for the one beneath. Drag a box, or hold Shift, for more."
        controls = [row(*steps), remark(how if any_marks else "There are no marks to select yet.")]
        return {"key": "", "tab": "Mark", "heading": "", "controls": controls}
    mark, looks = marks[0], ControlFactory(ViewOptions, editor.looks, LOOKS)
    form, alone = ControlFactory(Revision, mark, SELECTED), len(marks) == 1
    arranging = [
        button(label, "act", command="transform", arguments=arguments) | {"icon": icon, "key": key}
        for label, icon, key, arguments in _ARRANGING
    ]
    delete = button("Delete", "act", command="remove") | {"icon": "delete", "key": "Delete"}
    points = looks.button(
        "Edit points",
        "points",
        not editor.looks.points,
        pressed=editor.looks.points,
        key="P",
        hint="White points are on the path, and dark ones bend it",
        enabled=alone,
    )
    peel = form.custom(
        "peeled", "Peeled off", mark.peeled_before is not None, kind="toggle", values=[False, True]
    )
    record = [
        form.control("fill", "Fill the shape"),
        form.control("board.slope", "Slope", otherwise=0),
        form.control("board.angle", "Downhill", otherwise=90),
        form.control("seed", "Seed"),
        row(form.button("Other accidents", "seed", (mark.seed + 1) % 2**31)),
        form.control("path", "Path", enabled=alone),
    ]
    return {
        "key": " ".join(each.id for each in marks),
        "tab": "Mark",
        "heading": f"{mark.kind.capitalize()} {mark.id}, by {_WHO[mark.author]}"
        if alone
        else counted(len(marks)),
        "controls": [
            row(*steps, points),
            row(*arranging, delete, icons=True),
            form.control("note", "Note"),
            *([peel] if mark.mask else []),
            *_paint(editor, form, mark, record),
        ],
    }


def _paint(editor: Editor, form: ControlFactory, mark: Mark, more: list[Control]) -> list[Control]:
    """The fields that the brush and a mark on the sheet have in common."""
    session = editor.session
    medium, does = session.medium, mark.kind if mark.special else "paint"
    hidden = session.sheet.hides(mark)
    marks = [mark] if editor.paints else session.selection
    stroked = not all(each.fill for each in marks)
    tooled = stroked or "handling" not in medium.lacks
    own_pressure = not (mark.gesture and mark.gesture.pressure)

    def shared(field: str) -> str:
        """No option is lit where the marks differ, so that any of them can be chosen for all."""
        return getattr(mark, field) if len({getattr(each, field) for each in marks}) == 1 else ""

    return [
        *([remark(f"This does not show, because {hidden}.")] if hidden and not editor.paints else []),
        *(pans_and_well(editor, form, mark) if editor.paints or not mark.special else []),
        form.control("width", "Size", otherwise=medium.brushes[mark.brush], enabled=tooled),
        form.control("water", "Water"),
        form.control("opacity", "Load"),
        form.choice("brush", "Brush", named(list(medium.brushes)), enabled=tooled, value=shared("brush")),
        form.choice(
            "handling",
            "Handling",
            {"": "Plain"} | named(get_args(Handling)),
            kind="menu",
            value=mark.handling or "",
        ),
        form.choice(
            DOES,
            "Use it to",
            named(["paint", *(each for each in SPECIAL if each not in medium.lacks)]),
            value=does if shared("kind") or not any(each.special for each in marks) else "",
        ),
        *([remark(medium.words.get(f"to {does}", _DOES[does]))] if mark.special else []),
        form.choice(
            "layer", "Layer", {layer.id: layer.name for layer in session.sheet.layers}, value=shared("layer")
        ),
        _edges(form, mark),
        _colour(editor, form, mark),
        _limits(editor, form, mark),
        group(
            "Spatter, hand and more",
            form.switch("spatter", "Spatter", {}),
            *(
                [
                    form.control("spatter.density", "Specks", max=400),
                    form.control("spatter.size", "Speck size"),
                ]
                if mark.spatter
                else []
            ),
            form.switch("angle", "Set the direction", 0),
            *([] if mark.angle is None else [form.control("angle", "Direction")]),
            form.control("pressure", "Pressure", enabled=stroked and own_pressure),
            remark("The hand from the start of a stroke to its end, as numbers from 0 to 1:"),
            *(
                form.control(f"gesture.{name}", label, enabled=stroked, placeholder=example)
                for name, label, example in (
                    ("pressure", "Press", "0.1, 1, 0.2"),
                    ("speed", "Speed", "0.2, 1"),
                    ("tilt", "Tilt", "0, 0.8"),
                    ("roll", "Roll", "0, 1"),
                )
            ),
            *more,
            in_use=bool(mark.spatter),
        ),
    ]


def _edges(form: ControlFactory, mark: Mark) -> Control:
    return group(
        "Edges",
        form.control("ragged", "Ragged"),
        form.switch("softness", "Soften", 16),
        *([form.control("softness", "Softness")] if mark.softness else []),
        form.switch("soft_toward", "Lose one side", 90),
        *([form.control("soft_toward", "Soft side")] if mark.soft_toward is not None else []),
        in_use=mark.loses_edges or mark.ragged > 0,
    )


def _colour(editor: Editor, form: ControlFactory, mark: Mark) -> Control:
    def pigment(field: str, label: str, value: str | None, **first: str) -> Control:
        names = first | tubes(editor.session.medium)
        return form.choice(
            field,
            label,
            names | ({value: names.get(value, value)} if value else {}),
            kind="menu",
            value=value or "",
        )

    controls = [
        form.control("pigment", "As text", placeholder="#7a3b69"),
        form.switch("grade", "Grade the wash", {}),
    ]
    if grade := mark.grade:
        controls += [
            form.control("grade.angle", "Direction"),
            form.control("grade.fade", "Fade", otherwise=grade.fading),
            pigment("grade.pigment", "Into", grade.pigment, **{"": "No other colour"}),
        ]
    if editor.tool != "select":
        controls.append(remark(editor.session.medium.words.get("to charge", _TO_CHARGE)))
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
    looks, any_marks = ControlFactory(ViewOptions, editor.looks, LOOKS), bool(editor.session.painting.marks)
    picks = [
        looks.button(
            f"Pick {field}", "picking", field, pressed=editor.looks.picking == field, enabled=any_marks
        )
        for field in ("within", "around")
    ]
    return group(
        "Within and around",
        remark("Keep the paint inside other marks, or off them."),
        row(*picks),
        form.control("within", "Within", placeholder="ids or notes"),
        form.control("around", "Around", placeholder="ids or notes"),
        form.control("in_front", "In front of earlier paint", enabled=not mark.special),
        in_use=bool(mark.within or mark.around or mark.in_front),
    )
