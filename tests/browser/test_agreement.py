"""The browser and CPython paint the same picture, and read a path as Chromium does."""

import random

import msgspec
import numpy as np
import pytest

from sable import Studio
from sable.document.mark import Stroke
from sable.geometry.path import flatten

ARGUMENTS = {"L": 2, "H": 1, "V": 1, "C": 6, "S": 4, "Q": 4, "T": 2, "M": 2, "A": 7, "Z": 0}


def wash(x, y, **fields):
    return {"path": f"M {x} {y} h 170 q 30 60 0 120 h -170 Z", "fill": True, **fields}


def everything(brushes):
    swell = {"pressure": [0.1, 1, 0.3], "speed": [0, 1], "tilt": [0, 0.8]}
    return [
        wash(20, 20, pigment="cadmium-yellow", water=0.9, layer="Ground", note="wet in wet", seed=7),
        wash(120, 60, pigment="ultramarine:3, burnt-sienna:1", water=0.8, layer="Ground"),
        {"path": "M 200 120", "pigment": "water", "water": 1, "width": 50, "layer": "Ground", "wait": 55},
        wash(360, 20, pigment="indigo", grade={"angle": 30, "pigment": "permanent-rose"}),
        {"path": "M 350 80 H 560", "lift": True},
        wash(580, 20, pigment="#d0a020", charge=[{"pigment": "viridian", "x": 640, "y": 70}]),
        wash(790, 20, pigment="sepia", spatter={"density": 60}),
        wash(20, 230, pigment="phthalo-blue", water=0.85),
        wash(20, 230, salt=True, wait=20),
        {"path": "M 240 290 H 450", "mask": True},
        wash(250, 230, pigment="alizarin-crimson", soft_toward=90),
        wash(480, 230, pigment="cerulean", grade={"fade": 1}),
        {"path": "M 460 290 H 700", "within": ["-1"], "layer": "Detail"},
        wash(600, 260, pigment="olive-green", around=["-2"]),
        {"path": "M 600 270 V 400", "blend": True, "width": 50},
        {"path": "M 380 50 H 700", "in_front": True, "pigment": "aureolin"},
        {"path": "M 40 380 H 300", "softness": 20, "ragged": 0.6},
        {"path": "M 380 120 H 700", "lift": True, "water": 0, "brush": "dry"},
        {"path": "M 820 250 a 60 50 20 1 0 60 0", "gesture": swell, "pressure": 0.4, "opacity": 1},
        *(
            {"path": f"M {40 + 130 * i} 430 c 90 30 -40 120 60 200", "brush": brush, "water": 0.1 + i % 4 / 4}
            for i, brush in enumerate(brushes)
        ),
    ]


def test_pyodide_and_cpython_agree_within_two_levels(tab, tmp_path):
    medium = Studio().session.medium
    strokes = everything(medium.brushes)
    fields = {field.name for field in msgspec.structs.fields(Stroke)} - {"handling", "angle"}
    assert fields <= {key for stroke in strokes for key in stroke}
    tab.do("paint", strokes=strokes)
    tab.do("revise_stroke", ids=["m10"], peeled=True)
    tab.do("set_sheet", board={"slope": 0.9})
    tab.do("paint", strokes=[wash(760, 420, water=1, layer="Ground")])
    studio = Studio.open(tab.save("Save", tmp_path))
    assert (studio.pixels().min(axis=2) < 180).mean() > 0.15

    for paper in medium.papers:
        tab.do("set_sheet", paper=paper)
        studio.call("set_sheet", {"paper": paper})
        apart = np.argwhere(abs(tab.pixels().astype(int) - studio.pixels()).max(axis=2) > 2).tolist()
        assert not apart, f"on {paper}, {len(apart)} pixels differ, from (row, column) {apart[0]}"


def random_path(seed):
    """Every command, absolute and relative, repeated, in every spelling of numbers and separators."""
    chance = random.Random(seed)

    def number(low, high):
        value = chance.uniform(low, high)
        return chance.choice([f"{value:.0f}", f"{value:.2f}", f"{value:+.1f}", f"{value / 1000:.3f}e3"])

    def arguments(command):
        low, high = (-300, 300) if command.islower() else (0, 900)
        values = [number(low, high) for _ in range(ARGUMENTS[command.upper()])]
        if command in "Aa":
            flags = chance.choice("01") + chance.choice(["", " ", ","]) + chance.choice("01")
            values[:5] = number(20, 400), number(20, 400), number(-360, 360), flags
        return values

    def spelled(command):
        text = command
        for value in (value for _ in range(chance.randint(1, 3)) for value in arguments(command)):
            may_touch = text == command or value[0] in "+-"
            gap = chance.choice([" ", "\n"] + [""] * may_touch + [",", " , "] * (text != command))
            text += gap + value.replace("0.", ".", value.lstrip("+-").startswith("0."))
        return text

    letters = [*ARGUMENTS, *map(str.lower, ARGUMENTS)]
    commands = [chance.choice("Mm"), *chance.choices(letters, k=chance.randint(0, 6))]
    # A move that leads nowhere draws nothing, yet Chromium counts it in the box. So each is given a line.
    commands = [each for command in commands for each in [command, *"l" * (command in "Mm")]]
    return chance.choice(["", " "]).join(map(spelled, commands))


def test_paths_flatten_to_chromiums_length_and_box(new_page):
    paths = [random_path(seed) for seed in range(600)]
    measured = new_page().evaluate(
        """(paths) => {
          document.body.innerHTML = "<svg><path/></svg>";
          const path = document.querySelector("path");
          return paths.map((data) => {
            path.setAttribute("d", data);
            const { x, y, width, height } = path.getBBox();
            return [path.getTotalLength(), x, y, x + width, y + height];
          });
        }""",
        paths,
    )
    for data, (length, *bounds) in zip(paths, measured, strict=True):
        flat, sides = flatten(data), np.subtract(bounds[2:], bounds[:2])
        assert flat.length == pytest.approx(length, rel=0.01), data
        assert (abs(np.subtract(flat.bounds, bounds)) <= 0.01 * np.tile(sides, 2) + 0.001).all(), data
