import math

import numpy as np
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from sable.geometry.curves import transformed
from sable.geometry.path import flatten
from sable.geometry.path_parser import PathError


@pytest.mark.parametrize(
    ("data", "length", "bounds"),
    [
        ("M 10 10 L 40 50", 50, (10, 10, 40, 50)),
        ("m10,10 30,40", 50, (10, 10, 40, 50)),
        ("M0 0H30V40z", 120, (0, 0, 30, 40)),
        ("M0 0h30v40zl-10 0", 130, (-10, 0, 30, 40)),
        ("M.5.5L1e1.5", 9.5, (0.5, 0.5, 10, 0.5)),
        ("M 0 0 L 10 0 M 500 500", 10, (0, 0, 10, 0)),
        ("M 3 4 M 50 60", 0, (50, 60, 50, 60)),
        ("M 0 0 A 50 50 0 0 1 100 0", 50 * math.pi, (0, -50, 100, 0)),
        ("M 0 0 A 1 1 0 0 0 100 0", 50 * math.pi, (0, 0, 100, 50)),
        ("M0 0a-50 50 0 01100 0", 50 * math.pi, (0, -50, 100, 0)),
        ("M 0 0 A 0 50 0 0 1 100 0", 100, (0, 0, 100, 0)),
        ("M 0 0 Q 50 100 100 0", 147.894, (0, 0, 100, 50)),
        ("M 0 0 Q 50 100 100 0 T 200 0", 295.789, (0, -50, 200, 50)),
        ("M 0 0 C 0 100 100 100 100 0 s 100 -100 100 0", 400, (0, -75, 200, 75)),
    ],
)
def test_a_path_flattens_to_its_known_length_and_box(data, length, bounds):
    flat = flatten(data)
    assert flat.length == pytest.approx(length, rel=0.002)
    assert flat.bounds == pytest.approx(bounds, abs=0.11)


@pytest.mark.parametrize(
    ("data", "message"),
    [
        ("  ", "is empty"),
        ("L 1 2", "offset 0: expected M"),
        ("M 1 2 L 3", "offset 9: expected a number for the y of L, but the path ends there"),
        ("M 1 2 L 3#4", "offset 9: expected a number for the y of L, but found '#4'"),
        ("M 1 2 L 3 4 /* beak */", "offset 12: expected a command.*cannot hold comments"),
        ("M 1 2 L 3 4 Z 5 6", "offset 14: expected a command"),
        ("M 1 2 a 5 5 0 2 0 9 9", "offset 14: expected 0 or 1 for the large-arc of a"),
        ("M 1 2 L NaN 4", "offset 8: expected a number for the x of L"),
        ("M 1 2 L 1e999 4", "offset 8: expected a number within"),
        ("M 1 2 L 90000 4", "reaches 90,000"),
        ("M 0 0" + " H 9000 H 0" * 6, "108,000 units long"),
    ],
)
def test_a_bad_path_is_refused_with_its_offset_and_cause(data, message):
    with pytest.raises(PathError, match=message):
        flatten(data)


@settings(derandomize=True, max_examples=400)
@given(
    st.lists(
        st.sampled_from([*"MLHVCSQTAZmlcsqtaz,.-e#", *["0", "1", " 1 ", " 40 ", " 1e-9 ", " -7.5 "] * 8])
    )
)
def test_any_text_is_finite_points_or_a_refusal(tokens):
    try:
        flat = flatten("M 5 5 " + "".join(tokens))
    except PathError:
        return
    assert all(np.isfinite(line.points).all() for line in flat.lines)


def test_a_transformed_path_is_the_same_curve_moved():
    data = "M 10 10 q 40 60 80 0 a 30 20 15 1 0 20 30 z m 5 5 h 10"
    moved = flatten(transformed(data, lambda point: point * 2j + 100))
    left, top, right, bottom = flatten(data).bounds
    assert moved.length == pytest.approx(2 * flatten(data).length, rel=0.002)
    assert moved.bounds == pytest.approx((100 - 2 * bottom, 2 * left, 100 - 2 * top, 2 * right), abs=0.3)
    assert [line.closed for line in moved.lines] == [True, False]
