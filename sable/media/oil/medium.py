"""Oil as a Medium."""

from collections.abc import Iterator, Mapping, Sequence
from pathlib import Path

import numpy as np

from sable.document.mark import Mark
from sable.document.sheet import Sheet
from sable.geometry.box import Box
from sable.geometry.curves import polygons
from sable.imaging.colour import levels_of, to_hex
from sable.media.medium import Canvas, Medium
from sable.media.oil.canvas import OilCanvas
from sable.media.oil.effort import effort
from sable.media.oil.materials import mixing, textures
from sable.media.oil.materials.brushes import BRUSHES, OTHER_NAMES
from sable.media.oil.materials.textures import GROUNDS
from sable.media.oil.materials.tubes import PIGMENT_PARSER, TUBES, over, paint_of
from sable.media.oil.touches import handlings, shapes
from sable.media.oil.wording import WORDING
from sable.media.reports import Palette, Recipe


class Oil(Medium):
    brushes: Mapping[str, float] = {name: brush.width for name, brush in BRUSHES.items()}
    other_brush_names: Mapping[str, str] = OTHER_NAMES
    papers: Sequence[str] = tuple(GROUNDS)
    pigments: Mapping[str, str] = {key: tube.name for key, tube in TUBES.items()}
    characters: Mapping[str, str] = {
        key: "glazes" if tube.scatter < 0.3 else "covers" if tube.scatter > 0.6 else ""
        for key, tube in TUBES.items()
    }
    palettes: Mapping[str, Palette] = mixing.PALETTES
    longest_drying_s: float = handlings.LONGEST_S
    topics: Sequence[str] = "basics", "form", "sky", "water", "night", "foliage", "portrait"
    guides = Path(__file__).with_name("guides")
    wording = WORDING
    transparent = shines = False
    stretch_px = 260.0

    def recipes(self, wanted: str, under: str, tubes: Sequence[str], count: int) -> list[Recipe]:
        return mixing.recipes(wanted, tubes, count)

    def pigment(self, text: str, place: str) -> str:
        return PIGMENT_PARSER.spelling(text, place)

    def swatch(self, pigment: str, opacity: float, paper: str | None = None) -> str:
        ground = levels_of(GROUNDS[paper].colour if paper else "#ffffff") / np.float32(255)
        return to_hex((over(paint_of(pigment), handlings.film(opacity), ground) * 255 + 0.5).astype(np.uint8))

    def drying_s(self, mark: Mark) -> float:
        return handlings.drying_s(mark)

    def effort(self, mark: Mark, sheet: Sheet) -> float:
        return effort(mark, sheet)

    def remarks(self, mark: Mark, sheet: Sheet) -> list[str]:
        width, height = sheet.size
        if not shapes.box_of(mark).meets(Box(0, 0, width, height)):
            return [f"off the canvas, which runs from (0, 0) to ({width}, {height}), so nothing shows"]
        notes = {
            "the path encloses no area to fill, so it was drawn as a thin line": (
                mark.fill and not shapes.floods(mark)
            ),
            f"{mark.handling} is a way to fill a region, and without fill: true this is one stroke": (
                mark.handling in ("broad", "body", "detail", "hatch", "stipple") and not mark.fill
            ),
            "opacity is 0, so it is a clean brush": not (mark.opacity or mark.special),
        }
        return [words for words, applies in notes.items() if applies]

    def outline(self, mark: Mark) -> str:
        return polygons(ring.tolist() for ring in shapes.rings(mark))

    def warm_up(self) -> Iterator[None]:
        return textures.warm_up()

    def canvas(self, sheet: Sheet, scale: float, window: Box | None = None) -> Canvas:
        return OilCanvas(sheet, scale, window or Box(0, 0, *sheet.size).scaled(scale))
