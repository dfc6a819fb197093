"""Controls for the fields of a record, made from the fields' own declarations."""

from collections.abc import Mapping, Sequence
from typing import Any

from msgspec import inspect

from sable.document.reading import type_info, unwrap

Control = dict[str, Any]
"""See the typedef of the same name in web/panels/controls.js."""

_LONGEST_SLIDER = 160
"""A slider over the whole range of a width would leave a few pixels for all the sizes in common use."""


class Form:
    """Makes controls that each send `command` with the arguments in `given` and one field of `record`."""

    def __init__(self, record: type, command: str, **given: object) -> None:
        info = type_info(record)
        assert isinstance(info, inspect.StructType)
        self._declared = {field.name: unwrap(field.type) for field in info.fields}
        self._sends = {"command": command, "given": given}

    def control(self, field: str, label: str, value: Any, *, enabled: bool = True) -> Control:
        """The control that suits the field's type."""
        info, said = self._declared[field]
        match info:
            case inspect.FloatType():
                looks = _slider(info, said.get("ends"), value)
            case inspect.BoolType():
                looks = {"kind": "toggle"}
            case inspect.LiteralType():
                return self.choice(field, label, value, named(info.values), enabled=enabled)
            case inspect.StrType():
                looks = {"kind": "text", "maxLength": info.max_length}
            case _:
                raise TypeError(f"No control suits {field}, a {type(info).__name__}.")
        return self._described(field, label, value, enabled) | looks

    def choice(
        self, field: str, label: str, value: str, options: Mapping[str, str], *, enabled: bool = True
    ) -> Control:
        """A choice among names that the medium or the sheet decides, given as labels by value."""
        listed = [{"value": name, "label": words} for name, words in options.items()]
        return self._described(field, label, value, enabled) | {"kind": "choice", "options": listed}

    def _described(self, field: str, label: str, value: object, enabled: bool) -> Control:
        hint = self._declared[field][1].get("description", "")
        return {
            **self._sends,
            "field": field,
            "label": label,
            "hint": hint,
            "value": value,
            "enabled": enabled,
        }


def named(names: Sequence[Any]) -> dict[str, str]:
    """Labels for ids such as "cold-press"."""
    return {name: name.replace("-", " ").capitalize() for name in names}


def _slider(info: inspect.FloatType, ends: tuple[str, str] | None, value: float) -> Control:
    assert info.le is not None
    step = 0.01 if ends else 1
    return {
        "kind": "slider",
        "min": step if info.ge is None else info.ge,
        "max": min(info.le, max(_LONGEST_SLIDER, value)),
        "step": step,
        "reading": f"{value:.0%}" if ends else f"{value:g}",
        "ends": ends or (),
    }
