"""Watercolour as a Medium."""

from collections.abc import Iterator, Mapping, Sequence
from pathlib import Path

import numpy as np

from sable.document.mark import Mark
from sable.document.sheet import SIZES, Sheet
from sable.geometry.box import Box
from sable.geometry.curves import polygons
from sable.geometry.path import flatten
from sable.media.field import CELL
from sable.media.medium import Canvas, Medium
from sable.media.reports import Palette, Recipe
from sable.media.watercolour import drying
from sable.media.watercolour.canvas import WatercolourCanvas
from sable.media.watercolour.compositing.density import colour_of, density_of
from sable.media.watercolour.effort import effort
from sable.media.watercolour.materials import mixing, pigments
from sable.media.watercolour.materials.brushes import BRUSHES
from sable.media.watercolour.materials.papers import PAPERS
from sable.media.watercolour.materials.pigments import TUBES
from sable.media.watercolour.outline import edges
from sable.media.watercolour.outline.footprint import footprints
from sable.media.watercolour.outline.footprint_key import Ground, form_of
from sable.media.watercolour.staining import textures
from sable.media.watercolour.wording import WORDING

_ANY_GROUND = Ground.of("cold-press", SIZES["portrait"])
"""For questions about a mark's shape, to which the paper makes no difference that a hand could tell."""


class Watercolour(Medium):
    brushes: Mapping[str, float] = {name: brush.width for name, brush in BRUSHES.items()}
    papers: Sequence[str] = tuple(PAPERS)
    pigments: Mapping[str, str] = {key: tube.name for key, tube in TUBES.items()}
    characters: Mapping[str, str] = {key: pigments.character(tube) for key, tube in TUBES.items()}
    palettes: Mapping[str, Palette] = mixing.PALETTES
    longest_drying_s: float = drying.LONGEST_S
    topics: Sequence[str] = (
        *("basics", "form", "sky", "water", "mountain", "tree", "flower", "field", "building", "boat"),
        *("animal", "bird", "figure", "portrait"),
    )
    guides = Path(__file__).with_name("guides")
    other_brush_names: Mapping[str, str] = {}
    wording = WORDING
    transparent = shines = True
    stretch_px = 1000.0

    def recipes(self, wanted: str, under: str, tubes: Sequence[str], count: int) -> list[Recipe]:
        return mixing.recipes(wanted, under, tubes, count)

    def pigment(self, text: str, place: str) -> str:
        return pigments.PIGMENT_PARSER.spelling(text, place)

    def swatch(self, pigment: str, opacity: float, paper: str | None = None) -> str:
        under = tuple(density_of(PAPERS[paper].colour)) if paper else (0.0, 0.0, 0.0)
        densities = [under, *(ink.density for ink in pigments.inks(pigment, opacity))]
        return colour_of(np.sum(densities, axis=0))

    def drying_s(self, mark: Mark) -> float:
        return drying.drying_s(mark)

    def effort(self, mark: Mark, sheet: Sheet) -> float:
        return effort(mark, sheet)

    def remarks(self, mark: Mark, sheet: Sheet) -> list[str]:
        flat, (width, height) = flatten(mark.path), sheet.size
        water = footprints[form_of(mark, _ground(sheet))].water
        if not water.over(Box(0, 0, width, height).scaled(1 / CELL)).any():
            return [f"off the sheet, which runs from (0, 0) to ({width}, {height}), so nothing shows"]
        remarks = []
        if not flat.length:
            remarks.append("the path has no length, so the brush left a dab")
        elif mark.fill and flat.encloses_nothing:
            remarks.append("the path encloses no area to fill, so it was drawn as a thin line")
        if mark.path.lower().count("m") > len(flat.lines):
            remarks.append('a move with nothing after it draws nothing; for dabs, write "M 9 9 Z M 50 9 Z"')
        if not (mark.opacity or mark.mask or mark.salt):
            remarks.append(
                "opacity is 0, so it does nothing" if mark.special else "opacity is 0, so it is clean water"
            )
        return remarks

    def outline(self, mark: Mark) -> str:
        form = form_of(mark, _ANY_GROUND)
        if form.fill and not flatten(form.path).encloses_nothing:
            rings = [line.points for line in flatten(form.path).lines]
        else:
            rings = [ring.start for ring in edges.ribbons(form, edges.tracks(form))]
        return polygons(ring.tolist() for ring in rings)

    def warm_up(self) -> Iterator[None]:
        return textures.warm_up()

    def canvas(self, sheet: Sheet, scale: float, window: Box | None = None) -> Canvas:
        return WatercolourCanvas(_ground(sheet), scale, window or Box(0, 0, *sheet.size).scaled(scale))


def _ground(sheet: Sheet) -> Ground:
    return Ground.of(sheet.paper, sheet.size)
