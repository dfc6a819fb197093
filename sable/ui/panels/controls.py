"""Controls for the fields of a record, made from the fields' own declarations."""

from collections.abc import Mapping, Sequence
from functools import cache
from typing import Any

import msgspec
from msgspec import inspect

from sable.document.parsing import type_info, unwrap
from sable.media.medium import Medium
from sable.ui.field_paths import value_of

Control = dict[str, Any]
"""See the typedef of the same name in web/panels/controls.js."""

_NAMED_BY_PAINTERS = "layer", "card"
_LONGEST_SLIDER = 160
"""A slider over the whole range of a width would leave a few pixels for all the sizes in common use."""


class ControlFactory:
    """Makes controls that show fields of `record`, and send `command` with `given` and one of those fields.

    `declared` is the type that says what the fields accept.
    """

    def __init__(self, declared: type, record: object, command: str, **given: object) -> None:
        self._declared, self._record = declared, record
        self._command, self._given = command, given

    def control(self, field: str, label: str, *, otherwise: Any = "", **looks: Any) -> Control:
        """The control that suits the field's type. `otherwise` stands for a value of None."""
        info, said = _declaration(self._declared, field)
        value = otherwise if (value := value_of(self._record, field)) is None else value
        match info:
            case inspect.FloatType():
                looks = _slider(info, said, value) | looks
            case inspect.BoolType():
                looks = {"kind": "toggle", "values": [False, True]} | looks
            case inspect.LiteralType():
                return self.choice(field, label, named(info.values), **looks)
            case inspect.VarTupleType():
                looks, value = {"kind": "text"} | looks, ", ".join(map(str, value))
            case inspect.StrType() | inspect.IntType():
                looks = {"kind": "text", "maxLength": getattr(info, "max_length", None)} | looks
            case _:
                raise TypeError(f"No control suits {field}, a {type(info).__name__}.")
        return self.custom(field, label, value, hint=said.get("description", "")) | looks

    def choice(self, field: str, label: str, options: Mapping[str, str], **looks: Any) -> Control:
        """A choice among names that the medium or the sheet decides, given as labels by value."""
        listed = [{"value": name, "label": words} for name, words in options.items()]
        value = looks.pop("value") if "value" in looks else value_of(self._record, field)
        return self.custom(field, label, value, kind="choice", options=listed) | looks

    def switch(self, field: str, label: str, on: object) -> Control:
        """Turns an optional field on, to a value, or takes it off."""
        hint = _declaration(self._declared, field)[1].get("description", "")
        there = value_of(self._record, field) is not None
        return self.custom(field, label, there, kind="toggle", values=[None, on], hint=hint)

    def button(self, label: str, field: str, value: object, **looks: Any) -> Control:
        return self.sending(label, {field: msgspec.to_builtins(value)}, **looks)

    def sending(self, label: str, fields: Mapping[str, object], **looks: Any) -> Control:
        return button(label, "change", command=self._command, arguments={**self._given, **fields}) | looks

    def custom(self, field: str, label: str, value: object, **looks: Any) -> Control:
        sends = {"command": self._command, "given": self._given}
        return {**sends, "field": field, "label": label, "value": value, "enabled": True} | looks


def button(label: str, action: str, enabled: bool = True, **given: object) -> Control:
    return {"kind": "button", "label": label, "enabled": enabled, "action": action, "given": given}


def row(*controls: Control, **looks: Any) -> Control:
    return {"kind": "row", "label": "", "controls": controls} | looks


def group(label: str, *controls: Control, in_use: bool = False, **looks: Any) -> Control:
    """Controls that fold away. The fold shows whether any of them is in use."""
    return {"kind": "group", "label": label, "controls": controls, "inUse": in_use} | looks


def remark(text: str) -> Control:
    return {"kind": "remark", "label": text}


def suited(controls: Sequence[Control], medium: Medium) -> list[Control]:
    """Without those that the medium has no use for, and in its own words."""
    found = []
    for control in controls:
        field = control.get("field", "").removeprefix("gesture.").partition(".")[0]
        if field not in medium.lacks:
            own: Control = (
                {"label": medium.words.get(control["label"], control["label"])}
                if control["kind"] not in _NAMED_BY_PAINTERS
                else {}
            )
            own |= (
                {"hint": medium.words[field]}
                if field in medium.words
                and control.get("hint")
                and "." not in control["field"]
                and field != "wait"
                else {}
            )
            own |= {"controls": suited(control["controls"], medium)} if "controls" in control else {}
            found.append(control | own)
    return found


def named(names: Sequence[Any]) -> dict[str, str]:
    """Labels for ids such as "cold-press"."""
    return {name: name.replace("-", " ").capitalize() for name in names}


@cache
def _declaration(record: type, field: str) -> tuple[inspect.Type, dict[str, Any]]:
    info, said = unwrap(type_info(record))
    for key in field.split("."):
        if isinstance(info, inspect.VarTupleType):
            info, said = unwrap(info.item_type)
        else:
            assert isinstance(info, inspect.StructType)
            info, said = unwrap(next(each.type for each in info.fields if each.name == key))
    return info, said


def _slider(info: inspect.FloatType, said: dict[str, Any], value: float) -> Control:
    assert info.le is not None
    if said.get("degrees"):
        return {
            "kind": "slider",
            "min": 0,
            "max": 360,
            "step": 5,
            "reading": f"{value % 360:g}°",
            "value": value % 360,
        }
    step = 0.01 if info.le <= 2 else 0.5 if info.le <= 24 else 1
    return {
        "kind": "slider",
        "min": step if info.ge is None else info.ge,
        "max": min(info.le, max(_LONGEST_SLIDER, value)),
        "step": step,
        "reading": f"{value:.0%}" if info.le <= 2 else f"{value:g}",
        "ends": said.get("ends", ()),
    }
