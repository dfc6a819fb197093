"""What a reply says that the water did is what the pixels show."""

import numpy as np
import pytest

from sable import Studio
from sable.storage import files
from tests.calling import data, picture, text
from tests.measuring import DRY, densities, density, disc, do, line, painted, rect, smoothed, wash

BLOCK = rect(400, 250, 200, 200)
FLOOD = wash(rect(100, 50, 800, 600), "water", 0.7)


def water(*strokes, **sheet):
    return {each["id"]: each for each in data(painted(**sheet), "paint", strokes=strokes)["water"]}


@pytest.mark.parametrize(
    ("strokes", "sheet"),
    [
        ([wash(BLOCK, water=0.3)], {}),
        ([FLOOD, wash(BLOCK, water=0.3)], {}),
        ([FLOOD, wash(BLOCK, water=0.7, opacity=0.8)], {}),
        ([wash(BLOCK, softness=40)], {}),
        ([wash(BLOCK, water=1)], {"board": {"slope": 1}}),
        ([wash(BLOCK, water=0.7)], {"paper": "xuan"}),
    ],
)
def test_the_distance_past_the_path_is_that_of_the_farthest_paint_that_shows(strokes, sheet):
    told = water(*strokes, **sheet)[f"m{len(strokes)}"]["past_path"]
    y, x = (densities(painted(*strokes, **sheet)).max(axis=2) > 0.02).nonzero()
    past = np.hypot(np.maximum(abs(x - 500) - 100, 0), np.maximum(abs(y - 350) - 100, 0))
    assert told == pytest.approx(past.max(), abs=3, rel=0.15)


@pytest.mark.parametrize(("angle", "side"), [(0, "right"), (90, "bottom"), (180, "left"), (270, "top")])
def test_the_soft_side_is_named(angle, side):
    assert water(wash(BLOCK, soft_toward=angle))["m1"]["soft"] == [side]


def test_a_wash_half_in_wet_paper_is_soft_there_and_names_what_it_fused_with():
    told = water(wash(rect(100, 50, 380, 600), "water", 0.7), wash(disc(50, 50, 9)), wash(BLOCK))["m3"]
    assert (told["soft"], told["fused"]) == (["left"], ["m1"])
    told = water(FLOOD, wash(BLOCK, wait=DRY))["m2"]
    assert (told["soft"], told["fused"], told["missed"]) == ([], [], [])


def test_wet_paint_on_another_layer_is_named():
    reply = text(
        painted(wash(BLOCK, layer="bg"), wash(disc(50, 50, 9), layer="bg")),
        "paint",
        strokes=[line("M 0 350 H 999")],
    )
    assert "did not mingle with m1, wet on another layer" in reply


def test_a_bloom_is_placed_where_the_paint_has_gone_pale():
    strokes = [
        wash(rect(200, 100, 600, 500), "indigo", 0.6, 0.6),
        wash(disc(350, 400, 25), "water", 1, wait=45),
    ]
    [bloom] = data(Studio(), "paint", strokes=strokes)["blooms"]
    assert (bloom["by"], bloom["in"]) == ("m2", "m1")
    at = bloom["y"], bloom["x"]
    assert smoothed(density(*strokes), 9)[at] < 0.6 * smoothed(density(strokes[0]), 9)[at]
    assert data(Studio(), "paint", strokes=[strokes[0], strokes[1] | {"wait": DRY}])["blooms"] == []
    [backrun] = data(Studio(), "paint", strokes=[wash(BLOCK, water=1)])["blooms"]
    assert backrun["by"] == backrun["in"] == "m1"


def test_wet_passages_are_placed_and_dry_when_they_say():
    studio = Studio()
    strokes = [
        wash(BLOCK, water=0.8),
        wash(rect(550, 300, 200, 50), water=0.2),
        wash(disc(80, 80, 30), water=0.1),
    ]
    large, small = data(studio, "paint", strokes=strokes)["passages"]
    assert large["box"] == pytest.approx([400, 250, 750, 450], abs=2)
    assert data(studio, "wait", seconds=small["dry_s"] - 1)["passages"][1]["dry_s"] == 1
    assert len(data(studio, "wait", seconds=1)["passages"]) == 1
    assert data(studio, "wait", seconds=large["dry_s"] - small["dry_s"])["wet"] == {}


@pytest.mark.parametrize(
    ("stroke", "why"),
    [
        (line("M 2000 0 h 50"), "off the sheet"),
        (line("M 50 50 h 90", layer="top"), "its layer is hidden"),
        (line("M 50 50 h 90", brush="pencil"), "pencil is hidden"),
        (line("M 50 50 h 90", within=["m1"]), "leaves it no room"),
        (line("M 50 50 h 90", opacity=0.002), "too pale"),
        (line("M 450 350 h 90", "naples-yellow", opacity=0.06, wait=DRY), "too pale"),
        (line("M 50 50 h 90", lift=True), "no earlier paint to lift"),
        (wash(BLOCK, salt=True, wait=DRY), "salt needs wet paint"),
    ],
)
def test_a_mark_that_does_not_show_says_why(stroke, why):
    studio = painted(wash(BLOCK, "lamp-black", opacity=1), show_pencil=False)
    do(studio, "layers", action="change", layer="top", visible=False)
    before = studio.pixels().astype(int)
    [remark] = data(studio, "paint", strokes=[stroke])["remarks"]
    assert why in remark
    assert abs(studio.pixels() - before).max() <= 3


def test_marks_that_show_draw_no_remark():
    strokes = [
        wash(BLOCK, opacity=0.06),
        wash(BLOCK, salt=True),
        line("M 0 50 H 900", width=1, brush="liner"),
        line("M 0 90 H 900", brush="pencil"),
        line("M 400 300 h 90", lift=True),
        wash(disc(100, 500, 50), spatter={"size": 1}),
        wash(disc(800, 500, 50), mask=True),
        wash(disc(800, 300, 50), "water"),
    ]
    assert data(Studio(), "paint", strokes=strokes)["remarks"] == []


def test_a_batch_of_500_gets_a_summary():
    strokes = [wash(disc(40 * (i % 25), 35 * (i // 25), 24), water=0.9) for i in range(500)]
    reply = text(Studio(), "paint", strokes=strokes)
    assert reply.startswith("Painted 500 marks (m1 to m500).\n500 of 500 marks fused")
    assert reply.count("\n") < 10


def test_a_preview_is_the_reply_that_painting_gives_and_changes_nothing():
    studio, strokes = painted(wash(BLOCK)), [line("M 0 350 H 999", "sepia", 0.8)]
    before = files.to_text(studio.session), studio.pixels()
    preview = studio.call("paint", {"strokes": strokes, "preview": True})
    assert files.to_text(studio.session) == before[0]
    assert np.array_equal(studio.pixels(), before[1])
    real = studio.call("paint", {"strokes": strokes})
    assert np.array_equal(picture(preview), picture(real))
    assert preview["structuredContent"] == real["structuredContent"] | {"ids": [], "preview": True}


def test_what_the_person_did_is_told_once():
    studio = painted(wash(BLOCK), line("M 0 0 h 99"))
    for x in (100, 200):
        do(studio, "paint", "human", strokes=[line(f"M {x} 50 v 20", "sepia")])
    do(studio, "revise", "human", ids=["m1"], pigment="indigo", water=0.2)
    do(studio, "remove", "human", ids=["m2"])
    studio.session.undo("human")
    studio.session.select(("m1",), "human")
    assert studio.call("probe", {})["isError"]
    reply = studio.call("how_to_paint")
    assert reply["structuredContent"]["person"] == [
        "painted m3, a round stroke of sepia at (100, 60); m4, a round stroke of sepia at (200, 60)",
        "changed the pigment and water of m1",
        "removed m2",
        "undid their step that removed m2",
        "selected m1, a round wash of indigo at (500, 350)",
    ]
    assert "Since your last call, the person painted m3" in reply["content"][0]["text"]
    assert "person" not in data(studio, "how_to_paint")


def test_a_long_spell_of_the_persons_work_is_summed_up_even_from_a_file():
    studio = painted(wash(BLOCK))
    for i in range(40):
        do(studio, "revise", "human", ids=["m1"], seed=i)
    for i in range(40):
        do(studio, "paint", "human", strokes=[line(f"M {i} 9")])
    news = data(Studio(files.from_text(files.to_text(studio.session))), "squint")["person"]
    assert (len(news), news[0], news[-1]) == (7, "made 35 earlier changes", "painted 40 marks (m2 to m41)")


def test_a_call_meant_for_a_selection_that_the_person_has_replaced_is_refused_once():
    studio = painted(wash(BLOCK), line("M 0 0 h 99"))
    data(studio, "select_strokes", ids="m1")
    studio.session.select(("m2",), "human")
    assert "Nothing was changed" in text(studio, "revise_selection", water=0.1)
    assert data(studio, "revise_selection", water=0.1)["ids"] == ["m2"]


def test_white_in_front_is_not_said_to_be_unseen():
    assert data(painted(wash(BLOCK)), "paint", strokes=[wash(BLOCK, "#fff", in_front=True)])["remarks"] == []
