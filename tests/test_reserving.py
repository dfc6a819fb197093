"""Keeping and regaining the paper: lifts, masks, salt, spatter, pencil, within and around."""

import numpy as np
import pytest

from sable import Studio
from sable.media.wetness import wet_marks
from tests.measuring import DRY, densities, density, disc, do, edge_width, line, painted, rect, wash

BLOCK = rect(100, 100, 300, 300)
SPOT = disc(250, 250, 70)
MIDDLE = np.s_[225:275, 225:275]


def left_after_lifting(pigment, wait, **lift):
    paint = wash(BLOCK, pigment, 0.5)
    return (
        density(paint, wash(SPOT, lift=True, opacity=0.7, wait=wait, **lift))[MIDDLE].mean()
        / density(paint)[MIDDLE].mean()
    )


def test_a_stain_resists_lifting_and_wet_paint_lifts_more():
    assert left_after_lifting("cerulean", DRY) < 0.5 < left_after_lifting("phthalo-blue", DRY) < 0.95
    assert left_after_lifting("phthalo-blue", 0) < 0.6 * left_after_lifting("phthalo-blue", DRY)


@pytest.mark.parametrize("wait", [0, DRY])
def test_a_lift_reaches_through_layers(wait):
    through = left_after_lifting("cobalt", wait, layer="Ground")
    assert through == pytest.approx(left_after_lifting("cobalt", wait), abs=0.02)


def test_overlapping_lifts_never_go_lighter_than_the_paper():
    lifts = [wash(disc(x, 250, 90), lift=True, opacity=1) for x in (330, 370)]
    studio = painted(wash(BLOCK, "cerulean", opacity=0.8), *lifts)
    assert (studio.pixels() <= Studio().pixels()).all()
    assert densities(studio)[230:270, 330:370].mean() < 0.02


def test_a_lift_leaves_later_paint_alone():
    assert np.array_equal(density(wash(SPOT, lift=True), wash(BLOCK, seed=1)), density(wash(BLOCK, seed=1)))


def test_masking_fluid_keeps_paper_bare_on_every_layer_until_it_is_peeled():
    studio = painted(wash(SPOT, mask=True, layer="Detail"), wash(BLOCK, layer="Ground"))
    assert 0 < densities(studio)[MIDDLE].mean() < 0.2
    do(studio, "revise", ids=["m1"], peeled=True)
    assert not densities(studio)[MIDDLE].any()
    assert densities(studio)[110:160, 110:160].mean() > 0.3
    do(studio, "paint", strokes=[wash(BLOCK, "sepia")])
    assert densities(studio)[MIDDLE].mean() > 0.3


def test_salt_makes_pale_stars_in_wet_paint_only():
    paint = wash(BLOCK, "indigo")
    plain = density(paint)
    pale = density(paint, wash(SPOT, salt=True, wait=10)) < 0.6 * plain
    assert 0.05 < pale[200:300, 200:300].mean() < 0.6
    assert not pale[:160].any()
    assert np.array_equal(density(paint, wash(SPOT, salt=True, wait=DRY)), plain)


def test_spatter_is_specks_with_no_wash_under_them():
    sparse, thick = (
        (density(wash(BLOCK, spatter={"density": n})) > 0)[100:400, 100:400].mean() for n in (20, 80)
    )
    assert 0.005 < sparse < 0.06
    assert thick == pytest.approx(4 * sparse, rel=0.3)


def test_pencil_is_grey_and_dry_and_can_be_hidden():
    studio = painted(line("M 100 250 H 400", "cadmium-red", 1, 0.8, brush="pencil"))
    red, _, blue = densities(studio)[245:255, 120:380].sum(axis=(0, 1))
    assert red > 50
    assert blue == pytest.approx(red, rel=0.2)
    assert not wet_marks(studio.session.painting)
    do(studio, "sheet", show_pencil=False)
    assert np.array_equal(studio.pixels(), Studio().pixels())


@pytest.mark.parametrize("wait", [0, DRY])
def test_a_shadow_stays_on_its_apple(wait):
    apple = wash(SPOT, "cadmium-red")
    shaded = density(
        apple, wash(disc(320, 300, 90), "indigo", 0.9, within=["-1"], soft_toward=200, wait=wait)
    )
    assert shaded[260:290, 270:295].mean() > 1.4 * density(apple)[260:290, 270:295].mean()
    y, x = np.mgrid[:700, :1000]
    assert not shaded[np.hypot(x - 250, y - 250) > 75].any()


def test_a_sky_goes_round_a_wet_sail_follows_it_and_keeps_its_shape_when_it_is_removed():
    studio = painted(wash(SPOT, "water", 0.9), wash(rect(50, 50, 600, 400), around=["m1"]))
    assert not densities(studio)[MIDDLE].any()
    do(studio, "transform", ids=["m1"], dx=250)
    moved = densities(studio)
    assert moved[MIDDLE].mean() > 0.2
    assert not moved[225:275, 475:525].any()
    do(studio, "remove", ids=["m1"])
    assert np.array_equal(densities(studio), moved)


def test_a_blade_scratches_a_stain_back_to_paper_and_paint_can_follow_it():
    stain = wash(rect(100, 100, 300, 300), "phthalo-blue", opacity=1)
    blade = line("M 150 250 H 350", water=0, opacity=1, width=4, lift=True, wait=DRY)
    scratched = density(stain, blade)
    assert scratched[249:251, 230:260].max() < 0.02
    assert np.array_equal(scratched[256:], density(stain)[256:])
    assert density(stain, blade | {"water": 0.2})[250, 240] > 0.5
    assert density(stain, blade, wash(rect(200, 200, 90, 90), "sepia"))[250, 240] > 0.3


def test_a_shadow_misses_what_its_host_was_painted_around_even_once_both_are_gone():
    leaf, apple = wash(disc(300, 300, 30), "water"), wash(disc(300, 300, 120), "water", around=["m1"])
    studio = painted(leaf, apple, wash(rect(0, 0, 600, 600), opacity=0.8, within=["m2"], wait=DRY))
    shadow = densities(studio).mean(axis=2)
    assert shadow[300, 300] == shadow[300, 450] == 0 < shadow[300, 380]
    do(studio, "transform", ids=["m1"], dx=80)
    moved = densities(studio).mean(axis=2)
    assert moved[300, 380] == 0 < moved[300, 300]
    for gone in ("m2", "m1"):
        do(studio, "remove", ids=[gone])
        assert np.array_equal(densities(studio).mean(axis=2), moved)


def test_the_flecks_of_a_dryish_wash_let_no_background_through():
    host = wash(rect(100, 50, 700, 600), "naples-yellow", 0.2, 0.3)
    alone = density(host)[80:620, 130:770]
    assert (alone == 0).any()
    background = wash(rect(0, 0, 1000, 700), "indigo", opacity=1, around=["m1"], wait=DRY)
    assert np.array_equal(density(host, background)[80:620, 130:770], alone)


def test_a_blend_melts_a_dry_edge_only_where_it_goes_and_leaves_no_seam():
    left = wash(rect(100, 50, 300, 600), "phthalo-blue", 0.3, layer="bg")
    right = wash(rect(300, 50, 400, 600), "phthalo-blue", 0.3, around=["m1"])
    blend = line("M 400 60 V 340", water=0.3, opacity=0.7, width=70, brush="flat", blend=True, wait=DRY)
    crisp, melted = density(left), density(left, blend)
    assert edge_width(melted[150:250, 350:].mean(axis=0)) > 8 * edge_width(crisp[200, 350:])
    assert melted.sum() == pytest.approx(crisp.sum(), rel=0.03)
    assert np.array_equal(melted[420:], crisp[420:])
    across = density(left, right, blend)[120:280].mean(axis=0)
    sides = across[[340, 460]]
    assert 0.9 * sides.min() < across[360:440].min() <= across[360:440].max() < 1.1 * sides.max()


def test_a_scratch_is_blended_if_it_came_first_and_crisp_if_it_came_after():
    stain, blend = wash(rect(100, 100, 300, 300)), line("M 100 250 H 400", opacity=1, width=90, blend=True)
    blade = line("M 250 120 V 380", water=0, opacity=1, width=4, lift=True)
    assert density(stain, blend, blade)[250, 250] < 0.02 < 0.5 * density(stain)[250, 250]
    assert density(stain, blade, blend)[250, 250] > 0.5 * density(stain)[250, 250]


def test_a_mark_in_front_has_its_own_colour_over_anything():
    lamp = wash(disc(250, 250, 40), "cadmium-yellow", seed=3)
    night = wash(rect(100, 100, 300, 300), "indigo", opacity=1)
    alone, over = densities(painted(lamp)), densities(painted(night, lamp | {"in_front": True}))
    assert np.array_equal(over[230:270, 230:270], alone[230:270, 230:270])
    assert np.array_equal(over[:200], densities(painted(night))[:200])


@pytest.mark.parametrize("does", ["blend", "lift"])
def test_a_blend_or_a_lift_keeps_within_its_limits(does):
    both = wash(rect(100, 100, 200, 300), "sepia"), wash(rect(300, 100, 200, 300), wait=DRY, around=["m1"])
    over = line("M 50 250 H 600", width=120, opacity=1, softness=40, within=["m1"], **{does: True})
    change = abs(density(*both, over) - density(*both))
    assert change[:, 306:].max() == change[:, :94].max() == 0 < change[:, 120:280].max()


@pytest.mark.parametrize("made", ["painted", "revised"])
def test_a_lift_finds_paint_as_dry_as_it_is_on_whatever_layer(made):
    def lifted(layer):
        sky = wash(rect(100, 100, 300, 300), opacity=0.8, layer="bg")
        lift = wash(rect(150, 150, 200, 200), opacity=1, layer=layer, lift=made == "painted")
        studio = painted(sky, line("M 900 9", layer="bg", wait=500), lift)
        do(studio, "revise", ids=["m3"], lift=True)
        return studio.pixels()[200:300, 200:300]

    assert np.array_equal(lifted("mid"), lifted("bg"))


@pytest.mark.parametrize("medium", ["watercolour", "oil"])
def test_within_honours_the_other_marks_own_limits(medium):
    leaf = wash(disc(200, 200, 40), "viridian", layer="bg")
    apple = wash(disc(200, 200, 120), "cadmium-red", around=["m1"])
    shadow = wash(rect(50, 50, 300, 300), "ultramarine", opacity=0.9, within=["m2"], layer="top")
    before, after = (
        painted(*marks, medium=medium).pixels() for marks in ((leaf, apple), (leaf, apple, shadow))
    )
    assert np.array_equal(before[185:215, 185:215], after[185:215, 185:215])
    assert abs(before[190:210, 270:300].astype(int) - after[190:210, 270:300]).mean() > 20
