import numpy as np
import pytest

from sable.geometry.crossing import share_over
from sable.media.medium import parts_of
from tests.calling import data, text
from tests.measuring import DRY, disc, do, painted, rect, wash

YELLOW = wash(rect(100, 100, 400, 200), "aureolin", water=0.9, opacity=0.8)
THROUGH, CLEAR = {"path": "M 120 200 H 480", "tool": "Sky"}, {"path": "M 120 600 H 480", "tool": "sky"}


@pytest.fixture
def studio():
    studio = painted(YELLOW)
    data(studio, "set_brush", name="Sky", pigment="cobalt", brush="flat", opacity=0.3)
    return studio


def last(studio):
    return [*studio.session.painting.marks.values()][-1]


def test_a_brush_carries_wet_paint_into_its_next_mark_and_that_mark_keeps_it(studio):
    assert "now holds cobalt" in text(studio, "paint", strokes=[THROUGH, CLEAR])
    parts = parts_of(last(studio).pigment)
    assert studio.session.painting.marks["m2"].pigment == "cobalt"
    assert 10 < parts["aureolin"] < parts["cobalt"]
    foot = studio.pixels()[500:]
    do(studio, "remove", ids=["m1"])
    assert np.array_equal(studio.pixels()[500:], foot)


@pytest.mark.parametrize("change", [{"wait": DRY}, {"layer": "top"}, {"path": "M 120 400 H 480"}])
def test_it_picks_up_nothing_that_is_dry_on_another_layer_or_out_of_its_way(studio, change):
    do(studio, "paint", strokes=[THROUGH | change, CLEAR])
    assert last(studio).pigment == "cobalt"


def test_a_reload_mixes_unless_the_brush_is_rinsed_and_undo_brings_the_dirt_back(studio):
    assert "cobalt 25%" in text(studio, "set_brush", name="sky", pigment="Sepia")
    assert (
        data(studio, "set_brush", name="sky", pigment="indigo", rinse=True)["kept"][0]["pigment"] == "indigo"
    )
    data(studio, "undo")
    assert "sepia 75%, cobalt 25%" in text(studio, "set_brush")
    do(studio, "paint", strokes=[CLEAR | {"pigment": "#aa2200"}])
    assert parts_of(last(studio).pigment) == {"#aa2200": 75, "sepia": 19, "cobalt": 6}


def test_a_mark_s_own_fields_win_even_at_their_defaults(studio):
    do(studio, "paint", strokes=[CLEAR])
    assert (last(studio).brush, last(studio).opacity) == ("flat", 0.3)
    do(studio, "paint", strokes=[CLEAR | {"brush": "round", "opacity": 0.7}])
    assert (last(studio).brush, last(studio).opacity) == ("round", 0.7)


def test_an_unknown_brush_is_refused_by_name(studio):
    assert 'strokes[0].tool is "sea"; the kept brushes are "Sky"' in text(
        studio, "paint", strokes=[CLEAR | {"tool": "sea"}]
    )
    data(studio, "set_brush", name="sky", discard=True)
    assert "the kept brushes are none" in text(studio, "paint", strokes=[CLEAR])


def test_the_share_of_a_path_over_another_leaves_out_holes():
    across, ring = "M 0 200 H 400", disc(200, 200, 100) + disc(200, 200, 50)
    assert share_over(across, ring, 0, filled=True) == pytest.approx(0.25, abs=0.04)
    assert share_over(across, "M 200 0 V 400", 40, filled=False) == pytest.approx(0.2, abs=0.04)
    assert share_over("M 130 200", ring, 0, filled=True) == 1
