"""Controls for the fields of a record, made from the fields' own declarations."""

from collections.abc import Iterable, Mapping, Sequence
from functools import cache
from typing import Any

import msgspec
from msgspec import inspect

from sable.document.parsing import type_info, unwrap
from sable.media.medium import Medium
from sable.media.wording import FieldText
from sable.ui.actions import Change, Request
from sable.ui.editor import OPTIONS, Editor
from sable.ui.field_paths import DOES, value_of
from sable.ui.view_options import ViewOptions

Control = dict[str, Any]
"""See the typedef of the same name in web/panels/controls.js."""

_LONGEST_SLIDER = 160
"""A slider over the whole range of a width would leave a few pixels for all the sizes in common use."""


class ControlFactory:
    """Makes controls that show fields of `record`, and send `command` with `given` and one of those fields.

    `declared` is the type that says what the fields accept. For a field that the medium lacks, it makes an
    empty control, which `present` leaves out.
    """

    def __init__(self, medium: Medium, declared: type, record: object, command: str, **given: object) -> None:
        self._texts, self._declared, self._record = medium.wording.fields, declared, record
        self.command, self._given = command, given

    def control(self, field: str, label: str = "", *, otherwise: Any = "", **looks: Any) -> Control:
        """The control that suits the field's type. `otherwise` stands for a value of None."""
        info, said, _ = _declaration(self._declared, field)
        value = otherwise if (value := value_of(self._record, field)) is None else value
        match info:
            case inspect.FloatType():
                looks = {"value": value} | _slider(info, said, value) | looks
            case inspect.BoolType():
                looks = {"kind": "toggle", "values": [False, True], "value": value} | looks
            case inspect.VarTupleType():
                looks = {"kind": "text", "value": ", ".join(map(str, value))} | looks
            case inspect.StrType() | inspect.IntType():
                longest = getattr(info, "max_length", None)
                looks = {"kind": "text", "maxLength": longest, "value": value} | looks
            case _:
                raise TypeError(f"No control suits {field}, a {type(info).__name__}.")
        return self.custom(field, label, **looks)

    def choice(self, field: str, options: Mapping[str, str], label: str = "", **looks: Any) -> Control:
        """A choice among names, which are given as labels by value."""
        listed = [{"value": name, "label": words} for name, words in options.items()]
        value = looks.pop("value") if "value" in looks else value_of(self._record, field)
        return self.custom(field, label, **{"kind": "choice", "options": listed, "value": value} | looks)

    def switch(self, field: str, on: object, label: str = "") -> Control:
        """A toggle that sets an optional field to a value, or takes it off."""
        is_set = value_of(self._record, field) is not None
        return self.custom(field, label, kind="toggle", values=[None, on], value=is_set)

    def button(self, label: str, field: str, value: object, **looks: Any) -> Control:
        return change(label, self.command, {**self._given, field: value}, **looks)

    def toggle_button(self, label: str, field: str, **looks: Any) -> Control:
        on, hint = value_of(self._record, field), _declaration(self._declared, field)[1].get("description")
        return self.button(label, field, not on, **{"pressed": on, "hint": hint} | looks)

    def custom(self, field: str, label: str = "", **looks: Any) -> Control:
        """A control of any kind. Its hint comes from the medium, as does its label unless that is given."""
        _, said, by_medium = _declaration(self._declared, field) if field != DOES else (None, {}, ())
        if not self._texts.keys() >= set(by_medium):
            return {}
        text = self._texts.get(said.get("by_medium", "")) or FieldText(label, said.get("description", ""))
        sends = {"command": self.command, "given": self._given, "field": field, "enabled": True}
        return sends | {"label": label or text.label, "hint": text.description} | looks


def button(label: str, request: Request, **looks: Any) -> Control:
    sends = msgspec.to_builtins(request)
    return {"kind": "button", "label": label, "enabled": True, "request": sends} | looks


def change(label: str, command: str, arguments: dict[str, Any], **looks: Any) -> Control:
    return button(label, Change(command, arguments), **looks)


def present(controls: Iterable[Control]) -> list[Control]:
    return list(filter(None, controls))


def row(*controls: Control, **looks: Any) -> Control:
    return {"kind": "row", "label": "", "controls": controls} | looks


def group(label: str, *controls: Control, in_use: bool = False) -> Control:
    """Controls that fold away. The fold shows whether any of them is in use."""
    return {"kind": "group", "label": label, "controls": present(controls), "inUse": in_use}


def option_controls(editor: Editor) -> ControlFactory:
    return ControlFactory(editor.session.medium, ViewOptions, editor.options, OPTIONS)


def card(label: str, text: str, controls: list[Control], **looks: Any) -> Control:
    return {"kind": "card", "label": label, "text": text, "controls": controls} | looks


def heading(label: str) -> Control:
    return {"kind": "heading", "label": label}


def remark(text: str) -> Control:
    return {"kind": "remark", "label": text}


def named(names: Sequence[Any]) -> dict[str, str]:
    """Labels for ids such as "cold-press"."""
    return {name: name.replace("-", " ").capitalize() for name in names}


@cache
def _declaration(record: type, field: str) -> tuple[inspect.Type, dict[str, Any], tuple[str, ...]]:
    """A field's type, what its annotations say, and the `by_medium` names on the way to it."""
    (info, said), by_medium = unwrap(type_info(record)), []
    for key in field.split("."):
        if isinstance(info, inspect.VarTupleType):
            info, said = unwrap(info.item_type)
        else:
            assert isinstance(info, inspect.StructType)
            info, said = unwrap(next(each.type for each in info.fields if each.name == key))
        by_medium += [said["by_medium"]] if "by_medium" in said else []
    return info, said, tuple(by_medium)


def _slider(info: inspect.FloatType, said: dict[str, Any], value: float) -> Control:
    assert info.le is not None
    if said.get("degrees"):
        value %= 360
        return {"kind": "slider", "min": 0, "max": 360, "step": 5, "reading": f"{value:g}°", "value": value}
    step = 0.01 if info.le <= 2 else 0.5 if info.le <= 24 else 1
    return {
        "kind": "slider",
        "min": step if info.ge is None else info.ge,
        "max": min(info.le, max(_LONGEST_SLIDER, value)),
        "step": step,
        "reading": f"{value:.0%}" if info.le <= 2 else f"{value:g}",
        "ends": said.get("ends", ()),
    }
