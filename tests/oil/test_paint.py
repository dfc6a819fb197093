"""What oil paint does."""

import numpy as np
import pytest

from sable.imaging.colour import lab, levels_of, lightness
from sable.media.oil import MEDIUM
from sable.media.oil.laying.pickup import FARTHEST
from tests.calling import data
from tests.measuring import do
from tests.oil.measuring import amounts, block, in_oil, pigment_totals, state

FIELD = block(100, 100, 500, 300, "#3a5a9a")
ACROSS = "M 150 250 H 550"
DRY = {"wait": 3600}


def mean(studio, x, y, half=8):
    return studio.pixels()[y - half : y + half, x - half : x + half].mean(axis=(0, 1))


def test_blue_and_yellow_make_green_in_the_well_and_under_the_brush():
    mixed = levels_of(MEDIUM.swatch(MEDIUM.pigment("cobalt:1, cadmium yellow:1", ""), 0.8))
    yellow = block(100, 100, 500, 300, "cadmium-yellow")
    dragged = mean(
        in_oil(yellow, {"path": ACROSS, "pigment": "cobalt", "brush": "flat", "pressure": 1}), 300, 250
    )
    for red, green, blue in (mixed.astype(int), dragged):
        assert green > max(red, blue) + 15


def test_white_covers_dry_black_and_a_glazing_colour_does_not():
    black = block(100, 100, 500, 300, "ivory-black")
    white, yellow = (
        mean(in_oil(black, {"path": ACROSS, "pigment": each} | DRY), 250, 250, 4)
        for each in ("white", "indian-yellow")
    )
    assert white.min() > 225
    assert yellow[0] < mean(in_oil({"path": ACROSS, "pigment": "indian-yellow"}), 250, 250, 4)[0] - 40


@pytest.mark.parametrize("brush", ["round", "flat", "filbert"])
@pytest.mark.parametrize("seed", range(3))
def test_a_clean_dry_brush_lifts_15_to_28_percent_of_wet_paint_and_none_of_dry(brush, seed):
    clean, under = (
        {"path": ACROSS, "pigment": "water", "water": 0, "brush": brush, "seed": seed},
        np.s_[244:256, 220:450],
    )
    before = in_oil(FIELD)
    assert 0.15 < 1 - amounts(in_oil(FIELD, clean))[under].sum() / amounts(before)[under].sum() < 0.28
    assert np.array_equal(in_oil(FIELD, clean | DRY).pixels(), before.pixels())


def test_paint_turns_tacky_and_then_dries_and_thick_paint_takes_longer():
    def lifted(opacity, wait):
        field = FIELD | {"opacity": opacity}
        return (
            1
            - amounts(in_oil(field, {"path": ACROSS, "lift": True, "wait": wait}))[246:254, 250:450].sum()
            / amounts(in_oil(field))[246:254, 250:450].sum()
        )

    assert lifted(0.4, 0) > 0.9 > lifted(0.4, 700) > 0.1
    assert lifted(0.4, 1500) == 0
    assert lifted(1, 1500) > 0.9


@pytest.mark.parametrize("seed", range(3))
def test_a_blender_turns_two_abutting_bands_into_a_smooth_ramp(seed):
    bands = block(100, 100, 500, 150, "#303848"), block(100, 250, 500, 150, "#e0d8c8")
    blender = {"path": "M 60 250 H 640", "blend": True, "width": 90, "seed": seed}
    sharp, ramp = (
        lightness(in_oil(*bands, *more).pixels()[205:295, 200:500]).mean(axis=1) for more in ([], [blender])
    )
    assert np.diff(sharp).max() > 12
    assert np.diff(ramp).max() < 3
    assert np.diff(ramp[15:80:5]).min() > -1
    assert ramp[-1] - ramp[0] > 50


def test_a_blender_bridges_a_gap_of_40():
    bands = block(100, 100, 200, 300, "#303848"), block(340, 100, 200, 300, "#703020")
    value = lightness(in_oil(*bands, {"path": "M 200 250 H 440", "blend": True}).pixels())
    assert value[150:170, 310:330].min() > 85
    assert value[240:260, 295:345].mean(axis=0).max() < 42


@pytest.mark.parametrize("opacity", [0.15, 0.7])
def test_overlapping_wet_strokes_of_one_colour_leave_no_stripes(opacity):
    strokes = [
        {
            "path": f"M 100 {100 + 22 * i} h 200",
            "brush": "flat",
            "pigment": "#b07860",
            "opacity": opacity,
            "water": 0.7,
        }
        for i in range(12)
    ]
    value = lightness(in_oil(*strokes).pixels()[111:331, 125:195]).mean(axis=1)
    single, overlapping = (value.reshape(-1, 22)[:, rows].mean() for rows in (np.r_[8:15], np.r_[0:4, 19:22]))
    assert abs(single - overlapping) < 1


@pytest.mark.parametrize(
    "blender",
    [
        {"path": "M 50 60 C 300 500 400 0 700 380", "blend": True},
        block(250, 150, 400, 300, "water", handling="blend"),
    ],
)
def test_moving_paint_conserves_every_pigment(blender):
    studio = in_oil(FIELD, block(300, 200, 400, 100, "cadmium-red"))
    before, pixels = pigment_totals(studio), studio.pixels()
    do(studio, "paint", strokes=[blender])
    assert (abs(studio.pixels() - pixels.astype(int)).max(axis=2) > 20).sum() > 8000
    assert pigment_totals(studio) == pytest.approx(before, rel=0.003)


def test_a_stroke_carries_paint_only_so_far():
    stroke = {"path": ACROSS, "pigment": "white", "brush": "flat", "pressure": 1, "water": 0.9, "seed": 1}
    alone, through = in_oil(stroke), in_oil(block(200, 150, 50, 200, "ivory-black"), stroke)
    columns = (state(alone)[:4] != state(through)[:4]).any(axis=(0, 1)).nonzero()[0]
    assert 250 + 25 < columns.max() < 250 + FARTHEST + 25


@pytest.mark.parametrize("wait", [0, 3600])
def test_a_navy_glaze_at_default_strength_leaves_the_picture_readable(wait):
    bands = [
        block(0, 140 * i, 1000, 140, colour)
        for i, colour in enumerate(("#f0c890", "#506080", "#c08070", "#202830", "#90a0b0"))
    ]
    glaze = block(-20, -20, 1040, 740, "#1a2550", handling="glaze", wait=wait)
    day, night = (lab(in_oil(*bands, *more).pixels()[::7, ::7]) for more in ([], [glaze]))
    assert np.corrcoef(day[0].ravel(), night[0].ravel())[0, 1] > 0.97
    assert 0.45 < night[0].std() / day[0].std() < 0.9
    assert night[2].mean() < day[2].mean() - 5


def test_a_fill_is_one_mark_of_many_unlike_strokes_that_covers_its_region_and_little_else():
    studio = in_oil(FIELD)
    covered, touches = (
        amounts(studio) > 0.1,
        list(studio.cache.canvas().repainting.queue.touches.values())[1:],
    )
    assert covered[104:396, 104:596].all()
    assert covered.sum() == covered[90:410, 90:610].sum()
    assert covered[90:110, 120:580].sum(axis=0).std() > 0.5
    assert len(touches) > 30
    for measure in (lambda t: t.breadth, lambda t: t.along[-1] / 8, lambda t: 20 * t.headings[4].imag):
        assert np.std([measure(each) for each in touches]) > 2


def test_age_yellows_and_cracks_the_paint_and_can_be_taken_off():
    studio = in_oil(block(100, 100, 500, 300, "white"))
    fresh = studio.pixels()
    data(studio, "set_sheet", aged=1)
    old = lab(studio.pixels()[150:350, 150:550])
    assert old[2].mean() > lab(fresh[150:350, 150:550])[2].mean() + 15
    assert 0.01 < (old[0] < np.median(old[0]) - 15).mean() < 0.2
    data(studio, "set_sheet", aged=0)
    assert np.array_equal(studio.pixels(), fresh)


@pytest.mark.parametrize("layer", ["bg", "mid", "top"])
def test_each_glaze_deepens_the_one_before(layer):
    glaze = block(50, 50, 200, 200, "#1a2550", handling="glaze", opacity=0.5, layer=layer)
    assert (np.diff([mean(in_oil(*[glaze] * count), 150, 150, 40)[0] for count in range(1, 5)]) < -8).all()


def test_a_fill_that_crosses_itself_has_no_hole():
    star = {"path": "M 300 100 L 400 400 L 130 210 H 470 L 200 400 Z", "fill": True}
    assert amounts(in_oil(star))[260, 300] > 0.1
