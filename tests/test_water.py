import numpy as np
import pytest

from tests.measuring import DRY, densities, density, disc, do, edge_width, line, painted, rect, smoothed, wash

BLOCK = rect(100, 100, 300, 300)
FIELD = rect(50, 50, 700, 500)
SEEDS = range(4)


def rim_ratio(values):
    """Along rows that run from bare paper into a wash: its outermost paint against that 8 to 16 units in."""
    edge = (values > 0.5 * np.median(values[:, -10:], axis=1, keepdims=True)).argmax(axis=1)[:, None]
    inward = np.take_along_axis(values, edge + np.arange(17), axis=1).mean(axis=0)
    return inward[:3].max() / inward[8:].mean()


@pytest.mark.parametrize("seed", SEEDS)
def test_a_wash_on_dry_paper_dries_with_a_rim(seed):
    assert rim_ratio(density(wash(BLOCK, water=0.6, seed=seed))[120:380, 80:140]) >= 1.25


@pytest.mark.parametrize("paper", ["cold-press", "rough", "xuan"])
@pytest.mark.parametrize("seed", SEEDS)
def test_crisp_paint_stays_within_three_units_of_its_shape(paper, seed):
    values = density(wash(BLOCK, "lamp-black", 0.3, 1, seed=seed), paper=paper)
    assert values[100:400, 100:400].mean() > 1
    values[97:403, 97:403] = 0
    assert not values.any()


@pytest.mark.parametrize("seed", SEEDS)
def test_an_edge_laid_into_wet_paint_is_far_softer_than_one_laid_after_it_dries(seed):
    def width(wait):
        under = wash(FIELD, "aureolin", 0.6, 0.1, seed=seed)
        over = density(under, wash(BLOCK, wait=wait, seed=seed + 9)) - density(under)
        return edge_width(over[130:370, 340:470].mean(axis=0))

    assert width(wait=0) >= 4 * width(wait=DRY)


def test_a_wash_on_another_layer_stays_crisp_over_wet_paint():
    over = wash(BLOCK, layer="Detail", seed=1)
    assert np.array_equal(density(wash(FIELD, "water", 1), over), density(over))


def test_spreading_stops_at_the_border_of_the_water():
    values = density(wash(BLOCK, "water", 1), wash(disc(370, 250, 24), water=0.9, opacity=0.7))
    assert values[215:285, 390:395].mean() > 0.1
    assert not values[:, 406:].any()


@pytest.mark.parametrize("seed", SEEDS)
@pytest.mark.parametrize("path", [disc(300, 300, 20), disc(300, 300, 90), disc(60, 300, 60)])
def test_spreading_conserves_pigment(seed, path):
    def total(wait):
        return density(wash(FIELD, "water", 0.9), wash(path, "cobalt", 0.7, seed=seed, wait=wait)).sum()

    assert total(wait=0) == pytest.approx(total(wait=DRY), rel=0.1)


@pytest.mark.parametrize("seed", SEEDS)
def test_water_dropped_into_a_damp_wash_opens_a_bloom_and_conserves_pigment(seed):
    host = wash(BLOCK, seed=seed)
    plain, bloomed = density(host), density(host, wash(disc(250, 250, 25), "water", 0.95, wait=40))
    change = (bloomed[140:360, 140:360] + 1e-3) / (plain[140:360, 140:360] + 1e-3)
    assert change[100:120, 100:120].mean() < 0.55
    assert smoothed(change, 3).max() > 1.4
    assert change.mean() == pytest.approx(1, abs=0.05)
    assert bloomed.sum() == pytest.approx(plain.sum(), rel=0.1)


def test_water_on_dry_paint_changes_nothing():
    assert np.array_equal(
        density(wash(BLOCK), wash(disc(250, 250, 40), "water", 1, wait=DRY)), density(wash(BLOCK))
    )


def test_three_washes_in_a_chain_share_one_rim_and_part_when_the_middle_one_goes():
    left, right = wash(rect(100, 100, 200, 300), seed=1), wash(rect(400, 100, 200, 300), seed=3)
    studio = painted(left, wash(rect(260, 100, 180, 300), seed=2), right)
    fused = densities(studio).mean(axis=2)[120:380]
    assert rim_ratio(fused[:, 80:140]) >= 1.25
    assert rim_ratio(fused[:, 620:560:-1]) >= 1.25
    across = fused[:, 130:570].mean(axis=0)
    assert abs(np.diff(across)).max() < 0.05 * across.mean()

    do(studio, "remove", ids=["m2"])
    parted = densities(studio).mean(axis=2)
    assert np.array_equal(parted, density(left, right))
    assert rim_ratio(parted[120:380, 380:440]) >= 1.25


def test_clean_water_softens_a_wet_edge():
    def width(*water):
        return edge_width(density(wash(BLOCK), *water)[170:330, 350:480].mean(axis=0))

    assert width(line("M 430 80 V 420", "water", 0.8, brush="mop")) >= 4 * width()


def test_soft_toward_loses_one_edge_and_keeps_the_other():
    profile = density(wash(BLOCK, soft_toward=0))[200:300].mean(axis=0)
    assert edge_width(profile[290:500]) >= 4 * edge_width(profile[130:60:-1])


def test_on_a_tilted_board_a_wet_wash_grades_downhill_beads_and_runs():
    steep = {"board": {"slope": 0.9}}
    values = density(wash(BLOCK, water=0.7), **steep)
    rows = values[:, 120:380].mean(axis=1)
    assert rows[320:370].mean() > 1.5 * rows[130:180].mean()
    assert rows[390:402].max() > 1.3 * rows[360:380].mean()
    assert values[415].any()
    assert not density(wash(BLOCK, water=0.3), **steep)[404:].any()


def test_a_big_wet_wash_varies_inside_more_than_a_drier_one():
    def variation(water):
        values = smoothed(density(wash(FIELD, water=water)), 9)[80:520, 80:720]
        return values.std() / values.mean()

    assert 0.5 > variation(0.7) > variation(0.25) > 0.05


def test_a_grade_fades_or_turns_into_its_second_pigment():
    faded = density(wash(BLOCK, grade={"fade": 0.9}))[:, 120:380]
    assert faded[110:150].mean() > 3 * faded[350:390].mean()
    red, _, blue = densities(painted(wash(BLOCK, grade={"angle": 0, "pigment": "aureolin"})))[120:380].T
    assert red[110:140].mean() > 2 * blue[110:140].mean()
    assert blue[360:390].mean() > 2 * red[360:390].mean()


def test_a_charge_colours_its_own_part_of_the_wash():
    red = densities(
        painted(wash(BLOCK, "aureolin", charge=[{"pigment": "phthalo-blue", "x": 150, "y": 150}]))
    )[..., 0]
    assert red[130:170, 130:170].mean() > 8 * red[330:370, 330:370].mean()
    assert not red[:, :94].any()


@pytest.mark.parametrize("softness", [8, 20, 50])
def test_softness_widens_an_edge_in_proportion_and_keeps_the_pigment(softness):
    block = wash(rect(200, 150, 300, 400), water=0.3, opacity=0.3)
    crisp, soft = density(block), density(block | {"softness": softness})
    assert 0.3 * softness < edge_width(soft[250:450, 420:].mean(axis=0)) < softness
    assert soft.sum() == pytest.approx(crisp.sum(), rel=0.1)
    one_side = density(block | {"softness": softness, "soft_toward": 0})
    assert one_side[250:450, :196].max() == 0 < one_side[250:450, 504].mean()


def test_dry_brush_stays_broken_under_a_second_dry_mark():
    first = line("M 100 300 H 600", water=0.05, width=60)

    def bare(*strokes):
        return (density(*strokes)[285:315, 250:450] < 0.02).mean()

    assert bare(first) > 0.2
    assert bare(first, wash(rect(200, 200, 300, 200), "water", 0.02)) > 0.15
    assert bare(wash(rect(200, 200, 300, 200), "water", 0.7), first) == 0
