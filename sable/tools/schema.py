"""Flat JSON Schemas for tools' arguments: no $ref and no anyOf, which some models' hosts reject."""

import inspect
from functools import cache
from typing import Any

import msgspec

from sable.commands.marks import Paint, Revise, Revision
from sable.document.sheet import Sheet
from sable.media import MEDIA, medium_of
from sable.media.medium import Medium
from sable.tools.mark_fields import SUMMARIES, in_full

_DROPPED = "title", "$defs", "by_medium", "minLength"
"""A client that checks arguments against `minLength` would refuse the "" that stands for an omitted field."""


def input_schema(arguments: type, medium: Medium | None) -> dict[str, Any]:
    """A tool's input schema. With no medium, it has the fields and the names of all media."""
    schema: dict[str, Any] = msgspec.json.decode(_as_json(arguments, medium))
    return schema


def fields_of_a_mark(medium: Medium) -> str:
    """All that there is to say of each field in a medium, of which a schema has only a summary."""
    fields = _flat(Paint, medium)["properties"]["strokes"]["items"]["properties"]
    return "\n".join(["THE FIELDS OF A MARK", *in_full(fields)])


@cache
def _as_json(arguments: type, medium: Medium | None) -> bytes:
    schema = _flat(arguments, medium)
    if issubclass(arguments, Paint):
        _summarise(schema["properties"]["strokes"]["items"], medium)
    elif issubclass(arguments, Revise):
        _summarise(schema, medium)
    elif issubclass(arguments, Revision):  # Its tool refers to revise_stroke, which has the same fields.
        schema = _unexplained(schema)
    return msgspec.json.encode(schema)


def _summarise(mark: dict[str, Any], medium: Medium | None) -> None:
    mark.pop("description", None)
    for name, node in mark["properties"].items():
        if summary := SUMMARIES.get(name):
            having = [key for key in MEDIA if not medium and name in _medium(key).wording.fields]
            only = f"{having[0].capitalize()}: " if len(having) == 1 else ""
            mark["properties"][name] = _unexplained(node) | {"description": only + summary}


def _flat(arguments: type, medium: Medium | None) -> dict[str, Any]:
    whole, media = msgspec.json.schema(arguments), [medium] if medium else all_media()
    texts = {name: text for each in reversed(media) for name, text in each.wording.fields.items()}
    choices = dict[str, Any](medium=MEDIA)
    for key, names in ("brush", "brushes"), ("paper", "papers"), ("topic", "topics"), ("mood", "palettes"):
        choices[key] = dict.fromkeys(name for each in media for name in getattr(each, names))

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
        if "exclusiveMinimum" in node:  # google-genai rejects it.
            node["minimum"] = node.pop("exclusiveMinimum") + 0.01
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
    return schema


def all_media() -> list[Medium]:
    return list(map(_medium, MEDIA))


def _medium(name: str) -> Medium:
    return medium_of(Sheet(medium=name))


def _unexplained(node: dict[str, Any]) -> dict[str, Any]:
    node = {key: value for key, value in node.items() if key != "description"}
    if "items" in node:
        node["items"] = _unexplained(node["items"])
    if "properties" in node:
        node["properties"] = {name: _unexplained(each) for name, each in node["properties"].items()}
    return node
