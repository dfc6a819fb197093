"""Outside input, as people and models really write it, turned into typed records or refused."""

import re
from collections.abc import Callable, Container
from functools import cache
from itertools import accumulate
from typing import Any, TypeVar

import msgspec
from msgspec import inspect

from sable.document.refusal import Refusal, choose, nearest, plain, shown
from sable.document.settings import Point, Region

T = TypeVar("T")

MAX_NESTING = 32

_OPENING, _CLOSING = b"[{", b"]}"
_NOT_STRUCTURE = bytes(set(range(256)) - {*_OPENING, *_CLOSING, *b'"'})
_Sequence = inspect.VarTupleType | inspect.ListType


class UnknownKey(Refusal):
    """A key that a record lacks. With `offered`, fields that the sheet's medium lacks are not suggested."""

    def __init__(
        self, place: str, key: object, record: inspect.StructType, offered: Container[str] | None = None
    ) -> None:
        self.about = place, key, record
        needs = {f.name: unwrap(f.type)[1].get("by_medium") for f in record.fields}
        names = [name for name, need in needs.items() if not need or offered is None or need in offered]
        super().__init__(
            f"{place} has an unknown key {shown(key)}; "
            f"the keys are {', '.join(names) or 'none'}.{nearest(str(key), names)}"
        )


def read(value: object, kind: type[T]) -> T:
    """`value`, which is JSON-like data, as a `kind`.

    Numbers may come as strings, lists and objects as JSON text, one item in place of a list of
    one, a point or a region as a list of numbers, a share as "70%", null, "" or [] in place of an
    omitted field, and keys and choices in any case.
    """
    info = type_info(kind)
    tidied = _tidy(value, info, "")
    try:
        return msgspec.convert(tidied, kind, strict=False)
    except msgspec.ValidationError as error:
        raise _explain(str(error), tidied, info) from None


def read_decoded(value: object, kind: type[T]) -> T:
    """`read` for what `decode` gave. Sable mostly wrote that itself, and tidying would treble the cost."""
    try:
        return msgspec.convert(value, kind)
    except msgspec.ValidationError:
        return read(value, kind)


type_info: Callable[[type], inspect.Type] = cache(inspect.type_info)


def unwrap(info: inspect.Type) -> tuple[inspect.Type, dict[str, Any]]:
    """The type under any annotations and `| None`, and what those annotations say of it."""
    said: dict[str, Any] = {}
    while isinstance(info, inspect.Metadata | inspect.UnionType):
        if isinstance(info, inspect.Metadata):
            said = {**(info.extra_json_schema or {}), **(info.extra or {}), **said}
            info = info.type
        else:
            (info,) = (member for member in info.types if not isinstance(member, inspect.NoneType))
    return info, said


@cache
def _fields(record: type) -> dict[str, tuple[str, inspect.Type]]:
    """Each field's name and bare type, under its name and under the plain spelling of its name."""
    info = type_info(record)
    assert isinstance(info, inspect.StructType)
    return {key: (f.name, unwrap(f.type)[0]) for f in info.fields for key in (f.name, plain(f.name))}


def _tidy(value: Any, info: inspect.Type, place: str) -> Any:
    if isinstance(info, inspect.FloatType | inspect.IntType):
        return _tidy_number(value.strip(), info) if isinstance(value, str) else value
    if isinstance(info, inspect.StrType):
        return _tidy_text(value, place)
    if isinstance(info, inspect.LiteralType) and isinstance(value, str):
        return choose(place, value, {str(choice): choice for choice in info.values})
    if isinstance(value, str) and isinstance(info, inspect.StructType | _Sequence):
        is_json = value.lstrip("\ufeff \t\r\n").startswith(("[", "{"))
        value = decode(value, place or "The input") if is_json else value
    if isinstance(info, _Sequence):
        items, item = value if isinstance(value, list | tuple) else [value], unwrap(info.item_type)[0]
        if info.max_length is not None and len(items) > info.max_length:
            raise Refusal(f"{place} has {len(items):,} items; use {_accepted(info)}.")
        return [_tidy(each, item, f"{place}[{i}]") for i, each in enumerate(items)]
    if not isinstance(info, inspect.StructType):
        return value
    if info.cls in (Point, Region) and isinstance(value, list | tuple) and len(value) == len(info.fields):
        value = dict(zip((f.name for f in info.fields), value, strict=True))
    return _tidy_record(value, info, place) if isinstance(value, dict) else value


def _tidy_number(text: str, info: inspect.FloatType | inspect.IntType) -> str | float:
    percent = re.fullmatch(r"([0-9]+\.?[0-9]*) ?%", text)
    return float(percent[1]) / 100 if percent and info.le == 1 and float(percent[1]) <= 100 else text


def _tidy_text(value: Any, place: str) -> Any:
    if isinstance(value, str) and not value.isascii() and re.search("[\ud800-\udfff]", value):
        raise Refusal(f"{place} holds half of a surrogate pair; use whole characters.")
    return str(value) if type(value) is int else value


def _tidy_record(value: dict[Any, Any], info: inspect.StructType, place: str) -> dict[str, Any]:
    fields, given = _fields(info.cls), {}
    for key, item in value.items():
        field = fields.get(key) or fields.get(plain(str(key)))
        if field is None:
            raise UnknownKey(place or "The input", key, info)
        if field[0] in given:
            raise Refusal(f"{_dotted(place, field[0])} is given twice, once as {shown(key)}; give it once.")
        if item is not None:
            given[field[0]] = item
    if blank := [name for name, item in given.items() if isinstance(item, str | list) and not item]:
        blank = [f.name for f in info.fields if f.name in blank and not f.required]
        # A writer who leaves one field blank where that can mean nothing else has left them all so.
        if not all(_can_be_empty(fields[name][1], given[name]) for name in blank):
            given = {name: item for name, item in given.items() if name not in blank}
    return {name: _tidy(item, fields[name][1], _dotted(place, name)) for name, item in given.items()}


def _can_be_empty(info: inspect.Type, blank: object) -> bool:
    kind = inspect.StrType if blank == "" else _Sequence
    return isinstance(info, kind) and not getattr(info, "min_length", None)


def decode(text: str, place: str) -> Any:
    """JSON text as data."""
    # In wasm, a decoder that recurses too far takes the interpreter down with it.
    unescaped = text.encode(errors="replace").replace(b"\\\\", b"").replace(b'\\"', b"")
    brackets = b"".join(unescaped.translate(None, _NOT_STRUCTURE).split(b'"')[::2])
    if max(accumulate(1 if bracket in _OPENING else -1 for bracket in brackets), default=0) > MAX_NESTING:
        raise Refusal(f"{place} is nested too deeply; use at most {MAX_NESTING} levels of lists and objects.")
    try:
        return msgspec.json.decode(text.removeprefix("\ufeff"))
    except (msgspec.DecodeError, UnicodeError) as error:
        raise Refusal(f"{place} is not JSON that can be read: {error}.") from None


def _explain(message: str, value: Any, info: inspect.Type) -> Refusal:
    """msgspec names the place of a fault. Follow it, to add the value and what is accepted there."""
    at = re.search(r" - at `\$\.?(.*)`$", message)
    place = at[1] if at else ""
    for key, index in re.findall(r"([a-z_0-9]+)|\[(\d+)\]", place):
        if isinstance(info, inspect.StructType):
            value, info = value[key], next(f.type for f in info.fields if f.name == key)
        elif isinstance(info, inspect.TupleType):
            value, info = value[int(index)], info.item_types[int(index)]
        elif isinstance(info, _Sequence):
            value, info = value[int(index)], info.item_type
        annotated, info = info, unwrap(info)[0]
    if missing := re.match(r"Object missing required field `(\w+)`", message):
        assert isinstance(info, inspect.StructType)
        wanted = _accepted(_fields(info.cls)[missing[1]][1])
        return Refusal(f"{_dotted(place, missing[1])} is missing; give {wanted}.")
    accepted = _accepted(annotated if place else info)
    return Refusal(f"{place or 'The input'} is {shown(value)}; use {accepted}.{_as_share(value, info)}")


def _as_share(value: object, info: inspect.Type) -> str:
    """The likely meaning of 70 where 1 is the most."""
    number = re.fullmatch(r"[0-9]+(\.[0-9]*)?", str(value)) if isinstance(value, str | float | int) else None
    percent = number and isinstance(info, inspect.FloatType) and info.le == 1 and 10 < float(number[0]) <= 100
    return f" Did you mean {float(number[0]) / 100:g}?" if number and percent else ""


def _accepted(annotated: inspect.Type) -> str:
    info, said = unwrap(annotated)
    match info:
        case _ if "accepts" in said:
            return str(said["accepts"])
        case inspect.FloatType() if "ends" in said:
            return "0 ({}) to 1 ({})".format(*said["ends"])
        case inspect.FloatType() | inspect.IntType() if info.le is not None:
            kind = "a whole number" if isinstance(info, inspect.IntType) else "a number"
            low = f"above {info.gt:,}, up" if info.gt is not None else f"from {info.ge:,}"
            return f"{kind} {low} to {info.le:,}"
        case inspect.BoolType():
            return "true or false"
        case inspect.StrType() if info.max_length:
            return f"text of {info.min_length or 0} to {info.max_length:,} characters"
        case inspect.LiteralType():
            return "one of " + ", ".join(map(str, info.values))
        case inspect.StructType():
            return "an object with " + (", ".join(f.name for f in info.fields) or "no keys")
        case inspect.VarTupleType() | inspect.ListType() if info.max_length:
            return f"a list of {info.min_length or 0} to {info.max_length:,} items"
    return "a value of type " + type(info).__name__.removesuffix("Type").lower()


def _dotted(place: str, key: str) -> str:
    return f"{place}.{key}" if place else key
