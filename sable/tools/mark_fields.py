"""What the fields of a mark mean: in a line each for the schemas, and in full for a guide.

A schema is sent to the model on every turn, and Codex strips all descriptions from one of over 5,000 bytes.
So a field costs the schemas one short line that holds in any medium, whatever more there is to say of it.
"""

from typing import Any

SUMMARIES = {
    "path": "SVG path data, y down. A point is a dab",
    "fill": "true fills the shape; false drags the brush along it",
    "brush": "Default round",
    "pigment": 'A tube, hex, mix ("cobalt:3, sepia:1") or "water"',
    "water": "0-1: 0.1 skips, 0.3 is crisp, 0.8 floods; thins oil",
    "pressure": "0-1: widens a stroke",
    "opacity": "0-1 load: 0.15 tint, 0.5 mid, 0.9 dark or thick",
    "layer": "bg, mid or top. Paint mingles only on its own",
    "width": "Of the brush, in units",
    "gesture": "Lists of 0-1 along the stroke. speed skips, tilt broadens, roll turns an oil brush on edge",
    "grade": "Fades (0-1) or turns to a pigment, toward an angle",
    "charge": "Colours dropped in at x, y; spread and strength 0-1",
    "spatter": "Specks over the shape: density 1-400, size 0.5-24",
    "soft_toward": "Soften only this side: 0 right, 90 down",
    "softness": "Melts the edge over 2-60 units",
    "ragged": "0-1: a loose, broken edge",
    "handling": "How a fill is brushed",
    "angle": "Degrees that a fill's strokes run",
    "within": 'Paint only inside these marks (ids, notes, "-1")',
    "around": "Paint only outside these marks",
    "lift": "Takes paint off, by opacity; water 0 scratches",
    "blend": "A clean brush that melts edges",
    "in_front": "Hides earlier paint beneath",
    "mask": "Keeps later paint off, until peeled",
    "salt": "Pale stars in wet paint",
    "seed": "Gives other accidents",
    "note": "A name; serves as an id",
    "wait": "Seconds its layer dries first",
    "tool": "A brush kept by set_brush",
    "board": "Tilt: slope 0-1, toward an angle",
    "peeled": "true rubs a mask off",
}


def in_full(fields: dict[str, Any], parent: str = "") -> list[str]:
    """A line for each of a schema's properties, and for theirs, with its range and default."""
    lines = []
    for name, node in fields.items():
        facts = [f"{node['minimum']:g} to {node['maximum']:g}"] if node.get("maximum", 1e9) < 1000 else []
        facts += [f"default {node['default']}"] if node.get("default") else []
        inner, in_brackets = node.get("items", node), f" ({', '.join(facts)})" if facts else ""
        if words := node.get("description") or inner.get("description"):
            lines.append(f"{parent}{name}{in_brackets}: {words}")
        lines += in_full(inner.get("properties", {}), f"{parent}{name}.")
    return lines
