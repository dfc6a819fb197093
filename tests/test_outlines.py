import itertools

import numpy as np
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from sable.geometry.box import Box
from sable.geometry.outline import Outline, split
from sable.geometry.path import flatten
from sable.geometry.raster import FULL, cover
from sable.geometry.ribbon import ribbon, spine
from sable.imaging.grid import blur, enlarge

SQUARE = split(np.array([20 + 20j, 220 + 20j, 220 + 220j, 20 + 220j, 20 + 20j]), 12)[:-1]


def edges(chains):
    return abs(np.diff(chains, axis=1))


def test_each_split_halves_the_edges_and_adds_detail():
    levels = [Outline.ring(SQUARE, 0.25, seed=3).subdivided(depth) for depth in range(7)]
    for coarse, fine in itertools.pairwise(levels):
        assert 0.5 < edges(fine).mean() / edges(coarse).mean() < 0.55
        np.testing.assert_allclose(fine[:, ::2], coarse, atol=1e-9)
        pushed = abs(fine[:, 1::2] - (coarse[:, 1:] + coarse[:, :-1]) / 2) / edges(coarse)
        assert 0.03 < pushed.mean() < 0.2


def test_the_same_seed_gives_the_same_outline_and_another_seed_another():
    first, again, other = (Outline.ring(SQUARE, 0.25, seed).subdivided(4) for seed in (3, 3, 900))
    assert np.array_equal(first, again)
    assert abs(first - other).mean() > 0.1


@pytest.mark.parametrize("scale", [0.5, 1, 2.5])
def test_coverage_adds_up_to_the_area(scale):
    ring = 100 + 100j + 60 * np.exp(2j * np.pi * np.arange(300) / 300)
    covered = cover(Outline.ring(ring, 0, 0).subdivided(0), scale, Box(0, 0, 200, 200).scaled(scale))
    assert covered.sum() / FULL / scale**2 == pytest.approx(np.pi * 60**2, rel=0.002)


def test_a_pixel_is_covered_alike_in_any_box():
    chains, whole, part = (
        Outline.ring(SQUARE, 0.4, 1).subdivided(3),
        Box(0, 0, 400, 400),
        Box(170, 13, 345, 97),
    )
    assert np.array_equal(cover(chains, 1.5, whole)[part.inside(whole)], cover(chains, 1.5, part))


@settings(derandomize=True, max_examples=60)
@given(
    st.lists(st.tuples(st.integers(50, 110), st.integers(50, 110)), min_size=1, max_size=7),
    st.integers(2, 30),
)
def test_a_ribbon_covers_what_a_disc_sweeps_however_the_line_doubles_back(corners, radius):
    (line,) = flatten("M " + " ".join(f"{x} {y}" for x, y in corners)).lines
    points = spine(line, 4).points
    chains = ribbon(points, np.full((2, points.size), float(radius)), 0, 1, 0).subdivided(0)
    covered = cover(chains, 1, Box(0, 0, 160, 160))
    y, x = np.mgrid[:160, :160] + 0.5
    dense = split(points, 0.5)
    away = abs((x + 1j * y)[..., None] - dense[:: max(1, dense.size // 400)]).min(axis=2)
    assert (covered[away < 0.93 * radius - 1.3] == FULL).all()
    assert not covered[away > radius + 1.3].any()


def test_a_ribbon_keeps_its_earlier_edge_as_it_grows():
    def left_half(length):
        points = spine(flatten(f"M 30 50 h {length}").lines[0], 4).points
        chains = ribbon(points, np.full((2, points.size), 12.0), 0.3, 1, 77).subdivided(2)
        return cover(chains, 1, Box(0, 0, 120, 100))

    assert np.array_equal(left_half(150), left_half(333))


@pytest.mark.parametrize("sigma", [0.6, 1.2, 3, 7, 15])
def test_a_blur_keeps_the_sum_and_the_centre_and_has_the_width_asked_for(sigma):
    x = np.arange(161, dtype=np.float32) - 79.5
    spot = np.exp(-(x**2 + x[:, None] ** 2) / 50)
    profile = blur(spot, sigma).sum(axis=0)
    assert profile.sum() == pytest.approx(spot.sum(), rel=1e-4)
    assert np.average(x, weights=profile) == pytest.approx(0, abs=1e-3)
    assert np.sqrt(np.average(x**2, weights=profile) - 25) == pytest.approx(sigma, rel=0.12)


def test_enlarging_a_slope_gives_the_slope_at_pixel_centres():
    nodes = np.add.outer(np.arange(3) * 10, np.arange(4)).astype(np.float32)
    y, x = (np.mgrid[:6, :9] + 0.5) / 3
    np.testing.assert_allclose(enlarge(nodes, 3), 10 * y + x, atol=1e-5)
