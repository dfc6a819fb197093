"""The marks of each panel in the plates of oil."""

from typing import Any

Stroke = dict[str, Any]
Calls = list[tuple[str, dict[str, Any]]]

_SWEEPS = "M 30 84 C 110 10 200 130 300 50", "M 34 176 C 120 130 190 220 270 160"
_BLOB = "M 40 120 C 30 30 170 14 250 40 S 320 190 220 208 S 46 214 40 120 Z"
_DRY = {"wait": 3600}


def _on(*strokes: Stroke, **sheet: object) -> Calls:
    return [("set_sheet", {"medium": "oil", **sheet}), ("paint", {"strokes": list(strokes)})]


def _fill(path: str, pigment: str, **more: object) -> Stroke:
    return {"path": path, "fill": True, "pigment": pigment, **more}


def _band(top: int, bottom: int, pigment: str, **more: object) -> Stroke:
    return _fill(f"M -20 {top} H 350 V {bottom} H -20 Z", pigment, handling="broad", angle=0, **more)


_DUSK = _band(-20, 124, "#c98f7c", grade={"pigment": "#f3d39a"}), _band(120, 260, "#46587c", opacity=0.55)


def _tool(brush: str, pigment: str) -> Calls:
    """A panel with one brush's stroke on bare canvas, its stroke through wet paint, and a dab."""
    wet = _band(128, 260, "#d9c59a", opacity=0.55)
    return _on(wet, *({"path": path, "brush": brush, "pigment": pigment} for path in (*_SWEEPS, "M 296 208")))


def _over(stroke: Stroke) -> Calls:
    return _on(*_DUSK, stroke)


OIL_PLATES: dict[str, dict[str, Calls]] = {
    "oil-tools": {
        "round": _tool("round", "cadmium-red"),
        "flat": _tool("flat", "cerulean:3, white:1"),
        "filbert": _tool("filbert", "burnt-sienna:4, white:1"),
        "fan": _tool("fan", "olive-green"),
        "rigger": _tool("rigger", "burnt-umber"),
        "badger": _tool("badger", "#6a7fa6"),
        "stippler": _tool("stippler", "sap-green"),
        "knife": _tool("knife", "cadmium-orange:2, white:1"),
        "rag": _tool("rag", "raw-umber"),
        "chalk": _tool("chalk", "#9a4a2c"),
        "pencil": _tool("pencil", "ivory-black"),
        "gesture: pressure, speed, tilt, roll": _on(
            *(
                {
                    "path": f"M 24 {34 + 57 * i} q 140 -24 280 0",
                    "brush": "flat",
                    "pigment": "#3f6a62",
                    "width": 26,
                }
                | {"gesture": {name: values}}
                for i, (name, values) in enumerate(
                    {"pressure": [0, 1, 0.1], "speed": [0, 1], "tilt": [0, 0.9], "roll": [0, 1, 0]}.items()
                )
            )
        ),
    },
    "oil-handling": {
        **{
            name: _on(
                _fill(_BLOB, "#b8643c", handling=name, grade={"pigment": "#e6bd72", "angle": -40}),
                paper="grey",
            )
            for name in ("broad", "body", "detail")
        },
        "glaze": _over(_fill(_BLOB, "#1a2550", handling="glaze")),
        "scumble": _over(_fill(_BLOB, "#f0e6d2", handling="scumble", **_DRY)),
        "blend": _over(_fill("M 110 60 H 350 V 190 H 110 Z", "water", handling="blend", angle=0)),
        "hatch": _over(_fill(_BLOB, "#f0dcae", handling="hatch")),
        "stipple": _over(_fill(_BLOB, "#7c9a5a", handling="stipple")),
        "Blue into wet yellow, and white over it": _on(
            _fill(_BLOB, "cadmium-yellow"),
            {"path": _SWEEPS[0], "brush": "flat", "pigment": "cobalt", "pressure": 1},
            {"path": "M 150 20 q 30 90 -10 200", "brush": "filbert", "pigment": "white", "opacity": 0.95},
        ),
        "A clean brush, a rag and a scraper": _on(
            _band(-20, 260, "#3c3028", opacity=0.3),
            {"path": "M 30 50 h 270", "brush": "flat", "pigment": "water"},
            {"path": "M 40 126 h 250", "brush": "rag", "lift": True},
            {
                "path": "M 30 200 q 70 -40 130 0 t 140 -6",
                "brush": "rigger",
                "lift": True,
                "water": 0,
                "opacity": 1,
            },
        ),
        "spatter": _over(_fill(_BLOB, "white", spatter={"density": 30})),
        "aged": _on(*_DUSK, aged=1),
    },
}
