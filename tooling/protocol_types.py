"""Write the worker's protocol as TypeScript types, so that tsc checks the page against it."""

import json
from typing import Any

from msgspec import inspect

from sable.hosts.browser.protocol import REQUESTS, Message
from tooling.project import ROOT

PATH = ROOT / "web/engine/protocol.d.ts"

_HEADING = (
    "// Written from sable/hosts/browser/protocol.py by `python -m tooling.protocol_types`. Do not edit it.\n"
)
_PLAIN = {
    inspect.AnyType: "any",
    inspect.BoolType: "boolean",
    inspect.FloatType: "number",
    inspect.IntType: "number",
    inspect.NoneType: "null",
    inspect.StrType: "string",
}


def declarations() -> str:
    structs: dict[str, str] = {}

    def spelled(info: inspect.Type) -> str:
        match info:
            case inspect.StructType(cls=cls, tag_field=key, tag=tag, fields=fields):
                # A field with a default may be left out of a request, but a message has them all.
                optional = "?" * cls.__struct_config__.omit_defaults
                members = [f"{f.name}{optional * (not f.required)}: {spelled(f.type)}" for f in fields]
                structs[cls.__name__] = "; ".join([f'{key}: "{tag}"'] * bool(key) + members)
                return cls.__name__
            case inspect.UnionType(types=types):
                return " | ".join(map(spelled, types))
            case inspect.LiteralType(values=values):
                return " | ".join(map(json.dumps, values))
            case inspect.ListType(item_type=item) | inspect.VarTupleType(item_type=item):
                return f"Array<{spelled(item)}>"
            case inspect.DictType(value_type=value):
                return f"Record<string, {spelled(value)}>"
        return _PLAIN[type(info)]

    unions: dict[str, list[Any]] = {"Request": REQUESTS, "Message": Message.__subclasses__()}
    lines = [
        f"export type {name} = {' | '.join(spelled(inspect.type_info(each)) for each in members)};"
        for name, members in unions.items()
    ]
    lines += [f"export type {name} = {{ {members} }};" for name, members in structs.items()]
    return _HEADING + "\n".join(lines) + "\n"


if __name__ == "__main__":
    PATH.write_text(declarations(), encoding="utf-8")
