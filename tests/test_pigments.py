import itertools

import numpy as np
import pytest

from sable.media.watercolour import MEDIUM
from tests.measuring import DRY, colour, densities, density, disc, do, line, painted, rect, smoothed, wash

BLOCK = rect(100, 100, 300, 300)


def hue_and_chroma(lab):
    return np.degrees(np.arctan2(lab[2], lab[1])) % 360, np.hypot(lab[1], lab[2])


@pytest.mark.parametrize("pigment", MEDIUM.pigments)
def test_a_pigment_starts_near_the_paper_and_darkens_with_every_step(pigment):
    lightness = [colour(wash(BLOCK, pigment, 0.55, load))[0] for load in (0.05, 0.2, 0.4, 0.6, 0.8, 1)]
    assert colour()[0] - lightness[0] < 6
    assert all(darker < lighter for lighter, darker in itertools.pairwise(lightness))


@pytest.mark.parametrize("pigment", ["indigo", "sepia", "lamp-black"])
@pytest.mark.parametrize("water", [0.2, 0.55, 1])
def test_the_darks_are_dark(pigment, water):
    assert colour(wash(BLOCK, pigment, water, 1))[0] < 25


@pytest.mark.parametrize("seed", range(4))
def test_more_water_at_the_same_load_is_never_darker(seed):
    pixels = [
        painted(wash(BLOCK, "indigo", water, 0.5, seed=seed)).pixels()
        for water in (0.2, 0.3, 0.4, 0.5, 0.6, 0.7, 0.8, 0.9, 1)
    ]
    levels = [each[100:400, 100:400].mean() for each in pixels]
    assert levels == sorted(levels)


def test_ultramarine_on_rough_paper_has_far_more_grain_than_phthalo_blue():
    def grain(pigment):
        values = density(wash(BLOCK, pigment), paper="rough")[130:370, 130:370]
        return (values - smoothed(values, 9)).std()

    assert grain("ultramarine") > 2.5 * grain("phthalo-blue")


def test_grain_falls_off_as_a_wash_grows():
    def grain(radius):
        values = density(wash(disc(500, 350, radius), "ultramarine", 0.25, seed=1))[290:410, 440:560]
        return (values / smoothed(values, 9)).std()

    assert grain(330) / grain(100) == pytest.approx(1 / (1 + 220 / 420), rel=0.1)


def test_blue_and_yellow_make_a_clean_green():
    hue, chroma = hue_and_chroma(colour(wash(BLOCK, "phthalo-blue:1, aureolin:2", opacity=0.6)))
    assert 115 < hue < 165
    assert chroma > 35


def test_ultramarine_and_rose_make_a_violet():
    hue, chroma = hue_and_chroma(colour(wash(BLOCK, "ultramarine:3, quinacridone-rose:2", opacity=0.6)))
    assert 295 < hue < 335
    assert chroma > 30


def test_ultramarine_and_burnt_sienna_can_reach_a_neutral_grey():
    mixtures = [f"ultramarine:{parts}, burnt-sienna:{10 - parts}" for parts in (5, 5.5, 6, 6.5, 7)]
    assert min(hue_and_chroma(colour(wash(BLOCK, each, opacity=0.5)))[1] for each in mixtures) < 5


def test_a_mixture_separates_where_one_tube_does_not():
    def hue_spread(pigment):
        red, _, blue = densities(painted(wash(BLOCK, pigment)))[130:370, 130:370].transpose(2, 0, 1)
        return (red / (red + blue)).std()

    assert hue_spread("ultramarine:1, quinacridone-rose:1") > 3 * hue_spread("dioxazine-violet")


def test_a_hex_colour_at_full_load_is_that_colour_on_the_paper():
    middle = painted(wash(BLOCK, "#3A8F6B", 0.55, 1), paper="hot-press").pixels()[110:390, 110:390]
    assert middle.mean(axis=(0, 1)) == pytest.approx((0x3A, 0x8F, 0x6B), abs=8)


@pytest.mark.parametrize("paper", MEDIUM.papers)
def test_a_glaze_over_dry_paint_lightens_no_pixel(paper):
    studio = painted(wash(BLOCK, "indigo", 0.9), line("M 50 50 L 450 300", "cadmium-red"), paper=paper)
    before = studio.pixels()
    glazes = [
        wash(disc(300, 300, 150), "naples-yellow", 1, wait=DRY),
        line("M 0 300 H 500", "water", 1, brush="mop"),
    ]
    do(studio, "paint", strokes=glazes)
    assert (studio.pixels() <= before).all()
    assert (studio.pixels() < before).any()


def test_glazes_multiply():
    under, over = (
        wash(BLOCK, "aureolin", 0.3, 0.3, seed=1),
        wash(BLOCK, "cobalt", 0.3, 0.3, seed=2, layer="top"),
    )
    first, second, both, paper = (
        painted(*each).pixels() / 1 for each in ([under], [over], [under, over], [])
    )
    assert abs(first * second / paper - both)[110:390, 110:390].mean() < 2


def test_no_amount_of_paint_is_blacker_than_the_glare_off_its_surface():
    pixels = painted(*[wash(rect(100, 100, 30, 30), "#000000", 0.2, 1, wait=DRY)] * 200).pixels()
    assert set(pixels[105:125, 105:125].ravel()) == {6}


def test_papers_differ_in_grain_and_in_edge():
    grain, bled = {}, {}
    for paper in MEDIUM.papers:
        values = density(wash(BLOCK, "ultramarine", 0.7), paper=paper)
        grain[paper] = (values - smoothed(values, 9))[130:370, 130:370].std()
        bled[paper] = (values > 0.04).sum() - 300**2
    assert grain["hot-press"] < grain["cold-press"] < grain["rough"]
    assert bled["xuan"] > 1.5 * bled["blotting"] > 3 * abs(bled["cold-press"])
