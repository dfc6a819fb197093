import numpy as np
import pytest

from sable import Studio
from sable.media.watercolour import MEDIUM
from tests.measuring import density, line, rect, wash

ACROSS = "M 100 300 H 700"


def widths(values):
    return (values > 0.1).sum(axis=0)


@pytest.mark.parametrize("brush", ["round", "flat", "liner", "mop"])
@pytest.mark.parametrize("pressure", [0.2, 1])
def test_a_stroke_is_as_wide_as_its_brush_and_pressure_say(brush, pressure):
    measured = widths(density(line(ACROSS, brush=brush, pressure=pressure)))[280:430].mean()
    assert measured == pytest.approx(MEDIUM.brushes[brush] * (0.34 + 0.92 * pressure), rel=0.1, abs=1)


def test_a_round_comes_to_a_point_and_a_flat_does_not():
    round_, flat = (widths(density(line(ACROSS, brush=brush, width=40))) for brush in ("round", "flat"))
    assert round_[697] < 0.25 * round_[400]
    assert flat[695] > 0.8 * flat[400]


def test_pressure_speed_and_tilt_change_a_stroke_along_its_length():
    pressed = widths(density(line(ACROSS, brush="flat", gesture={"pressure": [0, 1]})))
    assert pressed[640] > 2 * pressed[160]
    hurried = density(line(ACROSS, brush="flat", gesture={"speed": [0, 1]})).sum(axis=0)
    steady = density(line(ACROSS, brush="flat")).sum(axis=0)
    assert (hurried[600:680] / steady[600:680]).mean() < 0.6 * (hurried[120:200] / steady[120:200]).mean()
    tilted = density(line(ACROSS, brush="flat", gesture={"tilt": [0, 1]})) > 0.1
    assert tilted[:, 600:680].any(axis=1).sum() > 1.35 * tilted[:, 120:200].any(axis=1).sum()


def test_the_load_runs_out():
    values = density(line("M 50 100 H 950 V 300 H 50", water=0.22))
    start, end = values[94:106, 120:320], values[294:306, 140:340]
    assert start.mean() > 1.5 * end.mean()
    assert (start < 0.02).mean() == 0
    assert (end < 0.02).mean() > 0.05


@pytest.mark.parametrize("stroke", [{"brush": "dry"}, {"brush": "flat", "water": 0.02}, {"brush": "fan"}])
def test_a_dry_brush_leaves_paper_showing(stroke):
    values = density(line(ACROSS, **{"width": 50, "water": 0.4} | stroke))[284:316, 200:600]
    assert 0.1 < (values < 0.03).mean() < 0.8
    assert values.max() > 0.4


def test_a_stroke_crossing_itself_is_one_wet_shape():
    values = density(line("M 100 300 H 400 V 200 H 250 V 450", water=0.4))
    around = np.mean(
        [values[294:306, 200:220].mean(), values[294:306, 280:300].mean(), values[330:350, 244:256].mean()]
    )
    assert values[294:306, 244:256].mean() == pytest.approx(around, rel=0.25)


def test_a_fill_keeps_its_corners_and_its_holes():
    values = density(wash(rect(100, 100, 300, 300) + rect(200, 200, 100, 100), water=0.3))
    assert (values[[103, 103, 396, 396], [103, 396, 103, 396]] > 0.2).all()
    assert not values[204:296, 204:296].any()


@pytest.mark.parametrize("brush", MEDIUM.brushes)
@pytest.mark.parametrize(
    ("path", "fill", "remark"),
    [
        ("M 200 200", False, "dab"),
        ("M 200 200 L 200 200 L 200 200 Z", True, "dab"),
        ("M 200 200 C 200 200 200 200 200 200", False, "dab"),
        ("M 150 200 L 250 200 Z", True, "encloses no area"),
        ("M 150 150 L 200 200 L 250 250 Z", True, "encloses no area"),
    ],
)
def test_a_path_with_no_size_leaves_a_mark_and_says_so(brush, path, fill, remark):
    studio = Studio()
    result = studio.call("paint", {"strokes": [{"path": path, "fill": fill, "brush": brush}]})
    assert remark in result["content"][0]["text"]
    assert (studio.pixels() != Studio().pixels()).any()


@pytest.mark.parametrize("extra", [{}, {"spatter": {}}, {"lift": True}, {"grade": {}}, {"soft_toward": 0}])
@pytest.mark.parametrize("path", ["M 1200 100 h 90 v 90 Z", "M -9000 -9000 h 90 v 90 Z"])
def test_a_mark_off_the_sheet_says_so(path, extra):
    studio = Studio()
    result = studio.call("paint", {"strokes": [wash(path, **extra), line(path, **extra)]})
    assert "m1, m2: off the sheet" in result["content"][0]["text"]
    assert np.array_equal(studio.pixels(), Studio().pixels())


def test_a_rake_leaves_separate_strands_within_its_width():
    across = density(line("M 100 300 H 500", brush="rake", width=80, water=0.3))[:, 300] > 0.05
    assert np.count_nonzero(across[1:] & ~across[:-1]) >= 6
    assert not across[:255].any()
    assert not across[345:].any()


def test_a_path_of_moves_alone_is_told_how_to_leave_a_dab_at_each():
    assert (
        "M 9 9 Z M 50 9 Z"
        in Studio().call("paint", {"strokes": [line("M 9 9 M 50 9")]})["content"][0]["text"]
    )
    dabs = density(line("M 100 100 Z M 300 100 Z"))
    assert dabs[100, 200] == 0 < min(dabs[100, 100], dabs[100, 300])


def test_a_ragged_wash_strays_from_its_path_and_breaks_but_keeps_its_place():
    def left_edge(**more):
        return (density(wash(rect(200, 100, 400, 500), water=0.7, **more))[130:570] > 0.1).argmax(axis=1)

    neat, ragged = left_edge(), left_edge(ragged=1)
    assert ragged.std() > 3 * neat.std()
    assert abs(np.median(ragged) - 200) < 10
