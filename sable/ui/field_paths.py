"""Fields as a control names them, such as "grade.angle" or "charge.0.x", read from and set on a record."""

import re
from typing import Any

import msgspec

from sable.document.mark import SPECIAL

DOES = "does"
"""Stands for the fields in SPECIAL, of which one at most is true."""

_LISTS = {"within": ",", "around": ",", "gesture": r"[,;\s]+"}
"""The lists that are typed as text, each with the pattern that separates its items."""


def value_of(record: object, field: str) -> Any:
    """The value at a field's path, or None if anything on the way to it is missing."""
    for key in field.split("."):
        if record is not None:
            record = record[int(key)] if isinstance(record, tuple) else getattr(record, key)
    return record


def changes(record: object, field: str, value: Any) -> dict[str, Any]:
    """The whole fields that give `record` this value."""
    if field == DOES:
        return {name: name == value for name in SPECIAL} | ({"in_front": False} if value in SPECIAL else {})
    name, *inner = field.split(".")
    if name in _LISTS and isinstance(value, str):
        value = [item.strip() for item in re.split(_LISTS[name], value) if item.strip()]
    if not inner:
        return {name: value or None if name == "handling" else value}
    whole = part = msgspec.json.decode(msgspec.json.encode(getattr(record, name) or {}))
    for key in inner[:-1]:
        if not (isinstance(part, list) and int(key) < len(part)):
            return {name: whole}  # The other painter has just taken it away.
        part = part[int(key)]
    part[inner[-1]] = None if value == "" else value
    return {name: whole}
