"""Flat JSON Schemas for tools' arguments: no $ref and no anyOf, which some models' hosts reject."""

import inspect
from functools import cache
from typing import Any

import msgspec

from sable.commands.marks import Revision
from sable.document.mark import Stroke
from sable.media import MEDIA
from sable.media.medium import Medium

_DROPPED = ("title", "$defs")


def input_schema(arguments: type, medium: Medium | None) -> dict[str, Any]:
    schema: dict[str, Any] = msgspec.json.decode(_as_json(arguments, medium))
    return schema


@cache
def _as_json(arguments: type, medium: Medium | None) -> bytes:
    whole = msgspec.json.schema(arguments)
    choices, lacks, words = (
        {"medium": list(MEDIA)},
        medium.lacks if medium else (),
        medium.words if medium else {},
    )
    if medium:
        named = {
            "brush": medium.brushes,
            "paper": medium.papers,
            "topic": medium.topics,
            "mood": medium.palettes,
        }
        choices |= {name: list(names) for name, names in named.items()}

    def flat(node: dict[str, Any]) -> dict[str, Any]:
        node = {key: value for key, value in node.items() if key not in _DROPPED}
        if "$ref" in node:
            return flat(whole["$defs"][node.pop("$ref").rpartition("/")[2]] | node)
        if "anyOf" in node:
            (member,) = (member for member in node.pop("anyOf") if member.get("type") != "null")
            return flat(member | {key: value for key, value in node.items() if value is not None})
        if node.get("default", True) in (None, [], (), ""):
            del node["default"]
        if "description" in node:
            node["description"] = inspect.cleandoc(node["description"])
        if "enum" in node:
            node["type"] = "string"
        if "items" in node:
            node["items"] = flat(node["items"])
        if "properties" in node:
            # The angles of a grade, a board and the like are not the mark's own field of that name.
            left_out = lacks if "brush" in node["properties"] else set(lacks) - {"angle"}
            node["properties"] = {
                name: flat(each) for name, each in node["properties"].items() if name not in left_out
            }
            if node["properties"].keys() & {"brush", "speed"}:
                for name in words.keys() & node["properties"].keys() - {"wait"}:
                    node["properties"][name]["description"] = words[name]
                    node["properties"][name].get("items", {}).pop("description", None)
            if clear := node["properties"].get("clear"):
                clear["items"]["enum"] = [name for name in clear["items"]["enum"] if name not in lacks]
            for name in choices.keys() & node["properties"].keys():
                if node["properties"][name]["type"] == "string":
                    node["properties"][name]["enum"] = choices[name]
        return node

    schema = flat(whole)
    schema.pop("description", None)
    if issubclass(arguments, Revision):
        # paint has explained these, and each copy would take a tenth of the room for all descriptors.
        for name in schema["properties"].keys() & Stroke.__struct_fields__:
            schema["properties"][name] = _unexplained(schema["properties"][name])
    return msgspec.json.encode(schema)


def _unexplained(node: dict[str, Any]) -> dict[str, Any]:
    node = {key: value for key, value in node.items() if key != "description"}
    if "items" in node:
        node["items"] = _unexplained(node["items"])
    if "properties" in node:
        node["properties"] = {name: _unexplained(each) for name, each in node["properties"].items()}
    return node
