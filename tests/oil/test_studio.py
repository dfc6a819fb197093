"""Everything above the medium works on oil, and offers only what applies to it."""

import json
import subprocess
import sys

import numpy as np
import pytest

from sable import Studio
from sable.media.oil import MEDIUM
from sable.session.duet.scores import SCORES
from sable.storage import animation
from sable.ui.controller import Controller
from tests.calling import data, names, text
from tests.oil.measuring import block, in_oil
from tests.ui.person import Person

STROKE = {
    "path": "M 150 250 H 550",
    "brush": "Hog Flat",
    "pigment": "White:3, cobalt:1",
    "gesture": {"roll": [0, 1]},
}
FIELD = block(100, 100, 500, 300, "#c06040", handling="broad", angle=0)


def fields(studio, tool="paint"):
    schema = next(each for each in studio.tools() if each["name"] == tool)["inputSchema"]["properties"]
    return schema["strokes"]["items"]["properties"] if tool == "paint" else schema


def test_watercolour_never_loads_oil():
    script = "import sys, sable; sable.Studio().tools(); print('sable.media.oil' in sys.modules)"
    assert (
        subprocess.run([sys.executable, "-c", script], capture_output=True, text=True, check=True).stdout
        == "False\n"
    )


def test_each_medium_is_offered_its_own_fields_and_refuses_the_other_s():
    oil, water = in_oil(), Studio()
    assert fields(oil).keys() - fields(water).keys() == {"handling", "angle"}
    assert fields(water).keys() - fields(oil).keys() == {"in_front", "mask", "salt"}
    assert "angle" in fields(water)["grade"]["properties"]
    assert ("aged" in fields(oil, "set_sheet"), "board" in fields(oil, "set_sheet")) == (True, False)
    assert "knife" in fields(oil)["brush"]["enum"]
    assert "strokes[0].salt is given, but means nothing in oil" in text(
        oil, "paint", strokes=[STROKE | {"salt": True}]
    )
    assert "strokes[0].angle is given" in text(water, "paint", strokes=[{"path": "M 1 1", "angle": 0}])
    assert "aged is given" in text(water, "set_sheet", aged=0.5)


def test_there_are_23_tools_and_all_31_are_within_budget():
    assert names(Studio.from_link(in_oil().link())) == names(Studio())
    studio = in_oil(FIELD)
    for call in [
        ("paint", {"strokes": [STROKE]}),
        ("undo",),
        ("select_strokes", {"ids": "m1"}),
        ("duet_start", {"score": "lake"}),
    ]:
        studio.call(*call)
    assert len(studio.tools()) == 31
    assert len(json.dumps(studio.tools())) < 48_000


def test_the_medium_changes_only_on_a_blank_sheet_and_undo_changes_it_back():
    studio = Studio()
    data(studio, "set_brush", brush="mop", pigment="peach")
    assert data(studio, "set_sheet", medium=" Oil")["sheet"]["paper"] == "linen"
    data(studio, "set_brush", brush="knife", pigment="white")
    data(studio, "paint", strokes=[STROKE])
    assert "has marks in oil" in text(studio, "set_sheet", medium="watercolour")
    for _ in range(2):
        data(studio, "undo")
    assert data(studio, "set_brush")["brush"]["brush"] == "round"
    assert np.array_equal(studio.pixels(), Studio().pixels())


def test_files_links_versions_and_replay_keep_an_oil_painting(tmp_path):
    studio = in_oil(FIELD, aged=0.4)
    data(studio, "manage_versions", action="name", name="first")
    first = studio.pixels()
    assert data(studio, "paint", strokes=[STROKE])["water"][0]["fused"] == ["m1"]
    studio.save(tmp_path / "p.sable")
    for other in (Studio.open(tmp_path / "p.sable"), Studio.from_link(studio.link())):
        assert np.array_equal(other.pixels(), studio.pixels())
    animation.write(studio.session.painting, tmp_path / "p.gif", 200, 1)
    data(studio, "manage_versions", action="switch", version="first")
    assert np.array_equal(studio.pixels(), first)


def test_the_instruments_the_guides_and_the_scores_work():
    studio = in_oil(FIELD, STROKE)
    assert data(studio, "probe", points=[[300, 250]])["points"][0]["marks"] == ["m2", "m1"]
    assert data(studio, "assess_painting")["paper"]["share"] == pytest.approx(1 - 150_000 / 700_000, abs=0.04)
    for view in ("wetness", "author", "notan"):
        data(studio, "inspect_region", x=90, y=90, width=100, height=100, view=view)
    assert all(len(text(studio, "how_to_paint", topic=topic)) > 400 for topic in MEDIUM.topics)
    assert "titanium-white" in text(studio, "list_palette")
    assert all(data(in_oil(), "duet_start", score=score) for score in SCORES)


@pytest.mark.parametrize("target", ["#d9b8a0", "#4a6078", "#6d7a4a"])
def test_a_recipe_paints_the_colour_that_it_promises(target):
    recipe = data(in_oil(), "list_palette", target=target)["recipes"][0]
    studio = in_oil(
        {"path": "M 100 100 H 200", "width": 60, "pigment": recipe["pigment"], "opacity": recipe["opacity"]}
    )
    assert studio.pixels()[90:110, 120:150].mean(axis=(0, 1)) == pytest.approx(
        list(bytes.fromhex(target[1:])), abs=9
    )


@pytest.mark.parametrize("tool", ["flat", "knife", "rag"])
def test_a_kept_tool_stays_dirty_and_goes_back_with_the_painting(tool):
    studio = in_oil(FIELD)
    data(studio, "set_brush", name="it", brush=tool, pigment="white")
    data(studio, "paint", strokes=[{"path": STROKE["path"], "tool": "it"}])
    assert "#c06040" in studio.session.sheet.brushes[0].pigment
    data(studio, "undo")
    assert studio.session.sheet.brushes[0].pigment == "titanium-white"


def test_a_stroke_under_the_hand_leaves_nothing_behind_but_the_mark_that_it_becomes():
    me = Person(Controller(lambda: 0))
    me.set("Medium", "oil")
    me.agent("paint", strokes=[FIELD, STROKE | {"layer": "top"}])
    before = me.pixels()
    me.stroke(*((60 + 9 * i, 200 + 4 * (i % 30)) for i in range(80)), done=False)
    assert (me.pixels() != before).any(axis=2).sum() > 9000
    me.agent("revise", ids=["m1"], pigment="cobalt")
    me.pixels()
    me.do("draw", samples=[], done=True)
    assert np.array_equal(me.pixels()[..., :3], Studio.from_link(me.do("do", what="link")).pixels())


def test_the_person_chooses_oil_and_gets_its_controls():
    me = Person(Controller(lambda: 0))
    me.set("Medium", "oil")
    labels = {each["label"] for each in me.controls()}
    assert labels >= {"Thinner", "Handling", "Roll", "Age", "Titanium White"}
    assert not labels & {"Water", "Tilt board", "In front of earlier paint"}
    me.do("take_up", tool="wash")
    me.set("Handling", "hatch")
    me.stroke((100, 100), (300, 100), (300, 300), (100, 300))
    me.do("take_up", tool="select")
    me.click(200, 200)
    assert me.marks[0].handling == "hatch"
    me.set("Handling", "")
    assert me.marks[0].handling is None
