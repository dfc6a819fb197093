"""Flat JSON Schemas for tools' arguments: no $ref and no anyOf, which some models' hosts reject."""

import inspect
from typing import Any

import msgspec

from sable.media.medium import Medium

_DROPPED = ("title", "$defs")


def input_schema(arguments: type, medium: Medium) -> dict[str, Any]:
    whole = msgspec.json.schema(arguments)
    choices = {"brush": list(medium.brushes), "paper": list(medium.papers)}

    def flat(node: dict[str, Any]) -> dict[str, Any]:
        node = {key: value for key, value in node.items() if key not in _DROPPED}
        if "$ref" in node:
            return flat(whole["$defs"][node.pop("$ref").rpartition("/")[2]] | node)
        if "anyOf" in node:
            (member,) = (member for member in node.pop("anyOf") if member.get("type") != "null")
            return flat(member | node)
        if node.get("default", True) in (None, [], (), ""):
            del node["default"]
        if "description" in node:
            node["description"] = inspect.cleandoc(node["description"])
        if "enum" in node:
            node["type"] = "string"
        if "items" in node:
            node["items"] = flat(node["items"])
        if "properties" in node:
            node["properties"] = {name: flat(each) for name, each in node["properties"].items()}
            for name in choices.keys() & node["properties"].keys():
                node["properties"][name]["enum"] = choices[name]
        return node

    schema = flat(whole)
    schema.pop("description", None)
    return schema
