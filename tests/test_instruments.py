"""The instruments, tried on studies whose faults are known."""

import random

import numpy as np
import pytest
from PIL import ImageColor

from sable import Studio
from tests.calling import data, picture, seen
from tests.measuring import DRY, disc, do, edge_width, lab, line, painted, rect, wash


def inside(box, x, y):
    left, top, right, bottom = box
    return left <= x <= right and top <= y <= bottom


def test_squint_finds_the_tones_and_the_weight():
    found = data(painted(wash(rect(600, 0, 400, 350), "lamp-black", 0.3, 1)), "squint")
    assert (found["tones"]["dark"], found["tones"]["paper"]) == pytest.approx((0.2, 0.8), abs=0.03)
    assert (found["weight"]["x"], found["weight"]["y"]) == pytest.approx((800, 175), abs=20)
    assert data(Studio(), "squint")["weight"] is None


def test_the_views_show_value_and_the_mirror_image():
    studio = painted(wash(rect(0, 0, 300, 700), "cadmium-red"))
    colour, value, mirror = (
        np.array(seen(studio, view=view).resize((10, 7)), int) for view in ("Color", "value", "mirror")
    )
    assert np.ptp(colour[3, 1]) > 60
    assert np.ptp(value[3, 1]) < 4
    assert lab(value[3, 1])[0] == pytest.approx(lab(colour[3, 1])[0], abs=1.5)
    assert abs(mirror[:, ::-1] - colour).max() < 8


def test_a_notan_has_three_flat_bands():
    studio = painted(
        wash(rect(0, 0, 200, 700), "lamp-black", 0.3, 1), wash(rect(210, 0, 300, 700), "indigo", 0.3, 0.42)
    )
    assert data(studio, "look_at_canvas", view="notan")["bands"] == pytest.approx(
        {"dark": 0.2, "mid": 0.3, "light": 0.5}, abs=0.03
    )
    levels = np.array(seen(studio, view="notan").convert("L"))
    assert sum(np.isclose(levels, levels[350, x], atol=4).mean() for x in (100, 350, 800)) > 0.98


def test_the_wetness_and_author_views_dye_the_right_marks():
    studio = painted(wash(disc(200, 350, 90), "sepia", 0.1, 0.2), wash(disc(500, 350, 90), "sepia", 0.6, 0.2))
    do(studio, "wait", seconds=50)
    do(studio, "paint", "human", strokes=[wash(disc(800, 350, 90), "sepia", 0.6, 0.2)])

    def hues(view):
        spots = [seen(studio, view=view).getpixel((x, 350)) for x in (200, 500, 800)]
        return ["grey" if np.ptp(rgb) < 8 else ("orange", "green", "blue")[np.argmax(rgb)] for rgb in spots]

    assert hues("wetness") == ["grey", "green", "blue"]
    assert hues("author") == ["blue", "blue", "orange"]


def test_grid_lines_fall_on_round_coordinates_and_are_labelled():
    whole = np.array(seen(Studio(), view="grid").convert("L"))
    assert {x // 2 * 2 for x in np.flatnonzero(whole[350] < 170)} == set(range(100, 1000, 100))
    assert (whole[:30, 80:120] < 60).sum() > 60
    part = np.array(
        seen(Studio(), "inspect_region", x=133, y=0, width=175, height=100, grid=True).convert("L")
    )
    assert {round(133 + x / 8) for x in np.flatnonzero(part[400] < 170)} == set(range(140, 308, 20))


def test_a_region_is_the_same_paint_drawn_sharp():
    studio = painted(
        wash(rect(400, 300, 100, 100), "indigo", 0.3, 0.9), wash(rect(0, 0, 380, 700), softness=60)
    )
    close = seen(studio, "inspect_region", x=390, y=290, width=150, height=100)
    assert close.size == (1200, 800)
    assert abs(np.array(close.resize((150, 100)), int) - studio.pixels()[290:390, 390:540]).mean() < 3
    darkness = 245.0 - np.array(close.convert("L"))[400, 840:]
    assert edge_width(darkness) <= 4  # Enlarged from the sheet's own pixels, it would be 8 or more.


def test_probe_reads_the_pixels_the_wetness_and_the_marks():
    studio = painted(
        wash(rect(100, 100, 300, 300), "cobalt"), wash(rect(0, 0, 900, 200), "sepia", wait=DRY, within=["m1"])
    )
    both, one, none = data(studio, "probe", points=[[200, 150], {"x": 200, "y": 300}, [700, 150]])["points"]
    assert [(each["marks"], each["wetness"]) for each in (both, one, none)] == [
        (["m2", "m1"], "wet"),
        (["m1"], "dry"),
        ([], "dry"),
    ]
    levels = studio.pixels()[147:153, 197:203].mean(axis=(0, 1))
    assert ImageColor.getrgb(both["colour"]) == pytest.approx(tuple(levels), abs=1)
    assert (both["lightness"], both["dry_s"]) == pytest.approx((lab(levels)[0], 80), abs=1)


def test_assessment_finds_the_focus_the_dark_the_mud_and_the_paper():
    mud = [
        wash(rect(100, 100, 200, 200), tube, 0.3, 0.27, wait=DRY)
        for tube in ("cobalt", "burnt-sienna", "neutral-tint")
    ]
    same_grey = wash(rect(100, 400, 200, 200), "neutral-tint", 0.3, 0.5, softness=30, wait=DRY)
    found = data(painted(*mud, same_grey, wash(disc(700, 400, 60), "lamp-black", 0.3, 1)), "assess_painting")
    dark = [640, 340, 760, 460]
    assert inside(dark, **found["focus"][0])
    assert inside(dark, found["darkest"]["x"], found["darkest"]["y"])
    [where] = found["mud"]["where"]
    assert where["box"] == pytest.approx([100, 100, 300, 300], abs=40)
    assert inside([60, 360, 340, 640], **found["edges"]["soft"])
    assert found["paper"]["share"] == pytest.approx(0.86, abs=0.03)


@pytest.mark.parametrize(
    ("extra", "soft", "advice"), [({}, 0, "edge is hard"), ({"softness": 35}, 1, "edge is soft")]
)
def test_assessment_tells_hard_edges_from_soft_and_misses_a_dark(extra, soft, advice):
    discs = [
        wash(disc(170 + 330 * (i % 3), 180 + 330 * (i // 3), 80), "cobalt", 0.3, **extra) for i in range(6)
    ]
    found = data(painted(*discs), "assess_painting")
    assert found["edges"]["soft_share"] == pytest.approx(soft, abs=0.1)
    assert found["edges"]["hard_share"] == pytest.approx(1 - soft, abs=0.1)
    assert advice in " ".join(found["advice"])
    assert "no real dark" in found["advice"][0]


def test_crisp_brushwork_is_not_cut_out_and_greys_that_were_mixed_are_not_mud():
    chance = random.Random(1)
    dabs = [
        {
            "path": f"M {chance.gauss(500, 130)} {chance.gauss(350, 90)} l {chance.uniform(-30, 30)} 20",
            "wait": DRY,
        }
        for _ in range(300)
    ]
    found = data(painted(*dabs), "assess_painting")
    assert max(found["edges"]["hard_share"], found["edges"]["soft_share"]) < 0.34

    def advice(*pigments):
        glazes = [wash(rect(100, 100, 500, 400), each, 0.3, 0.27, wait=DRY) for each in pigments]
        return " ".join(data(painted(*glazes), "assess_painting")["advice"])

    assert "Mud" in advice("cobalt", "burnt-sienna", "neutral-tint")
    assert "Mud" not in advice("cobalt:3, burnt-sienna:2", "paynes-grey", "neutral-tint")


def test_a_bare_sheet_has_nothing_to_assess():
    assert "nothing to assess" in painted(paper="toned").call("assess_painting")["content"][0]["text"]


@pytest.mark.parametrize("seed", range(6))
def test_a_mixture_found_for_a_colour_gives_that_colour_over_what_is_there(seed):
    chance, area = random.Random(seed), rect(-50, -50, 1100, 800)
    tubes = list(Studio().session.medium.pigments)
    under = wash(area, chance.choice(tubes), 0.4, chance.choice([0.01, 0.3]))
    glaze = wash(area, ",".join(chance.sample(tubes, 2)), 0.55, chance.uniform(0.2, 0.8), wait=DRY)

    def mean(*strokes):
        return painted(*strokes).pixels().mean(axis=(0, 1))

    wanted = "#" + bytes(mean(under, glaze).round().astype(np.uint8)).hex()
    found = data(painted(under), "list_palette", target=wanted, over=[500, 350])
    best = found["recipes"][0]
    got = mean(under, glaze | {"pigment": best["pigment"], "opacity": best["opacity"]})
    assert found["reached"]
    assert np.linalg.norm(lab(got) - lab(ImageColor.getrgb(wanted))) < 7


def test_a_colour_lighter_than_what_is_there_is_out_of_reach_and_a_mood_limits_the_tubes():
    studio = painted(wash(rect(0, 0, 500, 500), "indigo", opacity=0.8))
    result = studio.call("list_palette", {"target": "#f0d060", "over": {"x": 200, "y": 200}})
    assert not result["structuredContent"]["reached"]
    assert "paint only darkens" in result["content"][0]["text"]
    earth = set(data(studio, "list_palette")["moods"]["earth"].values())
    for recipe in data(studio, "list_palette", target="#607050", mood="Earth")["recipes"]:
        assert {part.partition(":")[0] for part in recipe["pigment"].split(", ")} <= earth


def test_swatches_are_painted_in_the_colours_that_the_text_gives():
    result = Studio().call("list_palette", {"mix": ["Phthalo Blue, aureolin", "#a3f"]})
    swatches = picture(result).convert("RGB").resize((440, 74))
    for row, mixture in enumerate(result["structuredContent"]["mixtures"]):
        painted_ = np.array(swatches)[22:52, 220 * row + 108 : 220 * row + 138].mean(axis=(0, 1))
        assert np.linalg.norm(lab(painted_) - lab(ImageColor.getrgb(mixture["colours"]["0.45"]))) < 10


def test_every_view_works_on_any_shape_of_sheet_and_region():
    studio = painted(line("M 0 0 L 1000 1400"), shape="portrait")
    for view in ("colour", "value", "notan", "mirror", "wetness", "author", "grid"):
        for region in ([992, 1392, 8, 8], [0, 0, 8, 1400], [-50, 701, 2000, 9]):
            arguments = dict(zip(("x", "y", "width", "height"), region, strict=True))
            assert picture(studio.call("inspect_region", arguments | {"view": view})).width
