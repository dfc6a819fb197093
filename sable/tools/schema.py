"""Flat JSON Schemas for tools' arguments: no $ref and no anyOf, which some models' hosts reject."""

import inspect
from functools import cache
from typing import Any

import msgspec

from sable.commands.marks import Revision
from sable.document.mark import Stroke
from sable.document.sheet import Sheet
from sable.media import MEDIA, medium_of
from sable.media.medium import Medium

_DROPPED = "title", "$defs", "by_medium"


def input_schema(arguments: type, medium: Medium | None) -> dict[str, Any]:
    """A tool's input schema. With no medium, it has the fields of all media, and no lists of names."""
    schema: dict[str, Any] = msgspec.json.decode(_as_json(arguments, medium))
    return schema


@cache
def _as_json(arguments: type, medium: Medium | None) -> bytes:
    whole, choices = msgspec.json.schema(arguments), dict[str, Any](medium=MEDIA)
    media = [medium] if medium else [medium_of(Sheet(medium=name)) for name in reversed(MEDIA)]
    texts = {name: text for each in media for name, text in each.wording.fields.items()}
    if medium:
        choices.update(brush=medium.brushes, paper=medium.papers, topic=medium.topics, mood=medium.palettes)

    def flat(node: dict[str, Any]) -> dict[str, Any] | None:
        """A node with its references and unions resolved, or None for a field that the medium lacks."""
        if name := node.get("by_medium"):
            if name not in texts:
                return None
            node = node | {"description": texts[name].description}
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
            fields = {key: new for key, old in node["properties"].items() if (new := flat(old))}
            node["properties"] = fields
            if clear := fields.get("clear"):
                clear["items"]["enum"] = [name for name in clear["items"]["enum"] if name in fields]
            for key in choices.keys() & fields.keys():
                fields[key] |= {"enum": list(choices[key])} if fields[key]["type"] == "string" else {}
        return node

    schema = flat(whole) or {}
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
