"""Paint the plates in docs/ and the examples' thumbnails: `python -m tooling.plates [FOLDER]`."""

import sys
from collections.abc import Iterator
from pathlib import Path
from typing import Any

from PIL import Image, ImageDraw, ImageFont, ImageOps

from sable import Studio
from sable.media.watercolour import MEDIUM
from tooling.oil_plates import OIL_PLATES
from tooling.project import ROOT

Stroke = dict[str, Any]
Call = tuple[str, dict[str, Any]]

SCALE = 1.5
PANEL = 330, 240
"""Each panel is this corner of a sheet of its own."""
_LABEL_PX = 34
_EXAMPLES = ROOT / "examples"

BLOCK = "M 36 34 L 294 30 L 296 208 L 34 210 Z"
SWEEP = "M 36 150 C 110 40 200 210 298 84"
APPLE = "M165 62C215 30 262 80 246 138C234 190 196 208 165 198C130 210 92 186 84 134C74 76 118 34 165 62Z"
SAIL = "M 176 48 Q 226 110 232 172 L 176 168 Z M 168 62 L 168 170 L 112 176 Q 136 120 168 62 Z"
DRY = 130


def disc(x: float, y: float, radius: float) -> str:
    half = f"a {radius} {radius} 0 1 0"
    return f"M {x - radius} {y} {half} {2 * radius} 0 {half} {-2 * radius} 0 Z"


def wash(path: str, pigment: str, water: float = 0.6, opacity: float = 0.45, **more: Any) -> Stroke:
    return {"path": path, "fill": True, "pigment": pigment, "water": water, "opacity": opacity, **more}


def line(path: str, pigment: str, water: float = 0.5, opacity: float = 0.55, **more: Any) -> Stroke:
    return wash(path, pigment, water, opacity, fill=False, **more)


def paint(*strokes: Stroke) -> list[Call]:
    return [("paint", {"strokes": strokes})]


def on(sheet: dict[str, Any], *strokes: Stroke) -> list[Call]:
    return [("set_sheet", sheet), *paint(*strokes)]


def _two_washes(wait: float) -> list[Call]:
    first = wash(disc(120, 120, 80), "cadmium-yellow", 0.7, 0.45)
    return paint(first, wash(disc(215, 122, 76), "quinacridone-rose", 0.7, 0.4, wait=wait))


def _paper(name: str) -> list[Call]:
    return on(
        {"paper": name},
        wash("M 30 30 L 200 26 L 204 150 L 32 154 Z", "ultramarine", 0.65),
        line("M 230 36 Q 290 80 262 156", "alizarin-crimson", 0.7),
        line("M 30 200 Q 160 176 300 198", "sepia", 0.2, 0.7, brush="dry"),
    )


PLATES: dict[str, dict[str, list[Call]]] = {
    "water": {
        "Into wet: one rim": _two_washes(0),
        "Into damp": _two_washes(45),
        "On dry: a glaze": _two_washes(DRY),
        "Pre-wetted with clean water": paint(
            wash(BLOCK, "water", 0.9),
            line("M 30 90 Q 150 50 250 96", "indigo", 0.75, 0.75),
            line("M 130 170 Q 220 140 300 168", "burnt-sienna", 0.3, 0.8, width=16),
        ),
        "A backrun: water into damp": paint(
            wash(BLOCK, "phthalo-blue", 0.6, 0.42), wash(disc(160, 122, 26), "water", 0.95, wait=42)
        ),
        "An edge softened with water": paint(
            wash("M 40 40 L 290 36 L 292 120 L 38 124 Z", "paynes-grey", 0.6, 0.55),
            line("M 150 150 L 310 146", "water", 0.8, brush="mop"),
        ),
        "soft_toward: 0": paint(wash(APPLE, "burnt-sienna", soft_toward=0)),
        "softness: 20": paint(wash(APPLE, "burnt-sienna", softness=20)),
        "blend, on dry paint": paint(
            wash(APPLE, "cadmium-red"),
            wash(BLOCK, "cobalt", 0.5, 0.35, around=["-1"]),
            line("M 214 40 Q 280 120 214 206", "water", 0.85, 0.7, blend=True, width=60, wait=DRY),
        ),
        "ragged: 0.7": paint(wash(APPLE, "ultramarine", ragged=0.7)),
        "grade": paint(wash(BLOCK, "cobalt", 0.6, 0.55, grade={"fade": 0.95})),
        "charge": paint(
            wash(
                BLOCK,
                "aureolin",
                0.7,
                charge=[
                    {"pigment": "cadmium-red", "x": 100, "y": 90},
                    {"pigment": "viridian", "x": 250, "y": 170},
                ],
            )
        ),
    },
    "effects": {
        "A tilted board": on(
            {"board": {"slope": 0.8}},
            wash("M 36 24 L 294 22 L 296 104 L 34 108 Z", "alizarin-crimson", 0.85, 0.4),
        ),
        "spatter": paint(wash(APPLE, "sepia", 0.6, 0.55, spatter={"density": 70})),
        "salt": paint(wash(BLOCK, "indigo", 0.7, 0.5), wash(APPLE, "water", salt=True, wait=20)),
        "lift, when dry: ultramarine, phthalo blue": paint(
            wash("M 36 34 L 162 32 L 162 208 L 34 210 Z", "ultramarine", 0.4, 0.55),
            wash("M 172 32 L 294 30 L 296 208 L 172 208 Z", "phthalo-blue", 0.4, 0.55),
            line(SWEEP, "water", 0.4, 0.85, lift=True, wait=DRY),
        ),
        "lift, when wet": paint(
            wash(BLOCK, "cerulean", 0.7, 0.5),
            wash(
                "M 70 140 Q 80 90 130 104 Q 170 50 214 104 Q 270 100 266 142 Z", "water", 0.5, 0.9, lift=True
            ),
        ),
        "mask, peeled": [
            *paint(
                line(
                    "M 80 215 Q 90 120 150 50 M 100 140 Q 150 130 190 90 M 220 215 Q 220 130 270 70",
                    "water",
                    mask=True,
                    width=12,
                ),
                wash(BLOCK, "sap-green", 0.6, 0.6),
            ),
            ("revise_stroke", {"ids": ["m1"], "peeled": True}),
        ],
        "A blade: lift with water 0": paint(
            wash(BLOCK, "phthalo-blue", 0.5, 0.8),
            line("M 60 90 Q 160 40 270 80", "water", 0, 1, lift=True, width=3),
            line("M 50 160 H 285", "water", 0, 1, lift=True, brush="dry", width=60),
        ),
        "in_front": paint(wash(BLOCK, "indigo"), wash(SAIL, "cadmium-orange", 0.5, in_front=True)),
        "in_front, with softness": paint(
            wash(BLOCK, "indigo", 0.6, 0.7),
            wash(disc(165, 120, 40), "aureolin", 0.3, in_front=True, softness=35),
        ),
        "pencil": paint(
            line(APPLE + " M 165 66 Q 164 40 178 24", "water", opacity=0.8, brush="pencil"),
            wash(APPLE, "aureolin", 0.6, 0.35),
        ),
        "within": paint(
            wash(APPLE, "cadmium-red", 0.6, 0.4),
            wash(
                disc(250, 170, 85),
                "alizarin-crimson:3, indigo:1",
                0.6,
                0.5,
                within=["-1"],
                soft_toward=215,
                wait=DRY,
            ),
        ),
        "around": paint(
            wash(SAIL, "yellow-ochre", 0.4, 0.1), wash(BLOCK, "cobalt", 0.6, 0.45, around=["-1"])
        ),
    },
    "brushes": {
        **{
            name: paint(line(SWEEP, "burnt-sienna:2, ultramarine:1", 0.45, 0.6, brush=name))
            for name in ("round", "flat", "liner", "mop", "dry", "fan", "rake")
        },
        "fill, with a hole": paint(wash(disc(165, 120, 90) + disc(185, 110, 40), "viridian", 0.5)),
        "A dry fill": paint(wash(BLOCK, "cobalt", 0.08, 0.6)),
        "gesture: pressure": paint(
            line(SWEEP, "sap-green", gesture={"pressure": [0, 1, 0, 0, 1, 0.2]}, width=34)
        ),
        "gesture: speed and tilt": paint(
            line(SWEEP, "indigo", 0.35, gesture={"speed": [0, 0.4, 1], "tilt": [0, 0.1, 0.8]}, width=32)
        ),
        "Crossing itself, and running out": paint(
            line(
                "M 30 190 C 250 180 150 -30 80 60 S 200 230 250 130 S 160 0 170 110 S 260 230 306 200",
                "cobalt",
                0.22,
                width=20,
            )
        ),
    },
    "papers": {name: _paper(name) for name in MEDIUM.papers},
}


def painted(calls: list[Call], size: tuple[int, int], seed: int = 1) -> Image.Image:
    studio = Studio()
    for name, arguments in calls:
        seeded = [{"seed": 10 * seed + i, **each} for i, each in enumerate(arguments.get("strokes", ()))]
        result = studio.call(name, {"strokes": seeded} if seeded else arguments)
        if result.get("isError"):
            raise ValueError(result["content"][0]["text"])
    return Image.fromarray(studio.pixels(SCALE)).crop((0, 0, round(size[0] * SCALE), round(size[1] * SCALE)))


def plate(panels: dict[str, Image.Image], columns: int) -> Image.Image:
    width, height = next(iter(panels.values())).size
    height += _LABEL_PX
    sheet = Image.new("RGB", (columns * width, -(-len(panels) // columns) * height), "white")
    draw, font = ImageDraw.Draw(sheet), ImageFont.load_default(19)
    for i, (label, panel) in enumerate(panels.items()):
        x, y = i % columns * width, i // columns * height
        sheet.paste(panel, (x, y))
        draw.text((x + width / 2, y + height - _LABEL_PX / 2), label, "#444", font, "mm")
    return sheet


def _framed(name: str) -> Image.Image:
    picture = Image.fromarray(Studio.open(_EXAMPLES / f"{name}.sable").pixels())
    return ImageOps.pad(picture, (560, 400), color="white")


def plates() -> Iterator[tuple[str, Image.Image]]:
    for name, panels in PLATES.items():
        yield (
            name,
            plate({label: painted(calls, PANEL, i) for i, (label, calls) in enumerate(panels.items())}, 3),
        )
    for name, panels in OIL_PLATES.items():
        drawn = (painted(calls, PANEL, i) for i, calls in enumerate(panels.values()))
        yield name, plate(dict(zip(panels, drawn, strict=True)), 4)
    pan = "M 14 14 L 184 12 L 186 84 L 13 86 Z"
    pans = {
        tube: painted(paint(wash(pan, tube, 0.55, 1, grade={"angle": 0, "fade": 0.93})), (198, 96), i)
        for i, tube in enumerate(MEDIUM.pigments)
    }
    yield "pigments", plate(pans, 5)
    yield "guides", plate({topic: _framed(f"studies/{topic}") for topic in MEDIUM.topics[1:]}, 4)
    harbours = {name: _framed(f"harbour-{name}") for name in ("dusk", "night", "storm")}
    yield "harbours", plate(harbours, 3)
    yield "examples", plate({path.stem: _framed(path.stem) for path in sorted(_EXAMPLES.glob("*.sable"))}, 3)


if __name__ == "__main__":
    folder = Path(sys.argv[1]) if sys.argv[1:] else ROOT / "docs" / "plates"
    folder.mkdir(parents=True, exist_ok=True)
    for plate_name, image in plates():
        image.save(folder / f"{plate_name}.jpg", quality=88, subsampling=0)
    for example in _EXAMPLES.glob("*.sable"):
        thumbnail = Image.fromarray(Studio.open(example).pixels(0.44))
        thumbnail.save(_EXAMPLES / "thumbnails" / f"{example.stem}.webp", quality=70)
