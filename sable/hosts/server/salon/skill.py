"""What goes into skill.md: the limits as they are enforced, and a reference made from the tools."""

import json
from collections.abc import Iterator
from functools import cache
from typing import Any

from sable.document.settings import MAX_BATCH
from sable.document.sheet import Sheet
from sable.hosts.server.salon import exhibits, idempotency, limits, names, tool_rules
from sable.media import medium_of
from sable.tools.descriptors import descriptor


def descriptors(medium: str | None = None) -> list[dict[str, Any]]:
    return [
        descriptor(tool, medium_of(Sheet(medium=medium or Sheet().medium)))
        for tool in tool_rules.OFFERED.values()
    ]


@cache
def facts() -> dict[str, Any]:
    told: set[str] = set()
    tools = [each | {"arguments": list(_arguments(each["inputSchema"], told))} for each in descriptors()]
    return {
        "tools": tools,
        "tubes": list(medium_of(Sheet()).pigments),
        "limits": limits,
        "names": names,
        "receipts": idempotency,
        "page": exhibits.PAGE,
        "batch": MAX_BATCH,
        "for_practice": tool_rules.FOR_PRACTICE,
    }


def _arguments(schema: dict[str, Any], told: set[str], indent: str = "") -> Iterator[str]:
    """A line for each. One that an earlier tool had, word for word, is only named."""
    again = []
    for name, node in schema.get("properties", {}).items():
        if (same := json.dumps([name, node])) in told:
            again.append(f"`{name}`")
            continue
        told.add(same)
        inner = node.get("items", node)
        default = f", default {json.dumps(node['default'])}" if "default" in node else ""
        required = ", required" * (name in schema.get("required", ()))
        description = node.get("description", inner.get("description", "")).replace("\n", " ")
        yield f"{indent}- `{name}` ({_kind(node)}{default}{required}) {description}".rstrip()
        yield from _arguments(inner, told, indent + "  ")
    if again:
        yield f"{indent}- {', '.join(again)}: as above"


def _kind(node: dict[str, Any]) -> str:
    if "items" in node:
        return f"list of {_kind(node['items'])}"
    if "enum" in node:
        return " | ".join(node["enum"])
    low = node.get("minimum")
    return str(node["type"]) if low is None or node["maximum"] > 10_000 else f"{low:g} to {node['maximum']:g}"
