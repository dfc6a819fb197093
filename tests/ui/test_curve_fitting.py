"""A pointer's samples become a short, smooth path that stays where the hand went."""

from itertools import pairwise

import numpy as np
import pytest

from sable.document.mark import Stroke
from sable.document.parsing import read
from sable.geometry.path import flatten, parse
from sable.ui.gestures.curve_fitting import Trace


def traced(points, pressures=None, pixel=1.0):
    trace = Trace(pixel)
    trace.add((p.real, p.imag, 0.5 if pressures is None else pressures[i], 0) for i, p in enumerate(points))
    return trace


def path_of(points, closed=False):
    [piece] = traced(points).pieces(closed)
    return piece.path


def distances(points, line):
    """From each point to the nearest part of a polyline."""
    start, along = line[:-1], np.diff(line)
    offset = np.asarray(points)[:, None] - start
    return abs(offset - along * (offset / along).real.clip(0, 1)).min(axis=1)


def wandering(seed):
    """A line whose curvature drifts, as a hand's does."""
    bends = np.random.default_rng(seed).normal(0, 0.02, 40)
    along = np.arange(1501)
    heading = np.cumsum(np.interp(along, np.linspace(0, 1500, 40), bends))
    return 500 + 350j + np.cumsum(np.exp(1j * heading))


@pytest.mark.parametrize("step", [1, 4, 15])
@pytest.mark.parametrize("seed", range(5))
def test_the_path_keeps_within_two_units_of_a_mouse_and_is_far_shorter(seed, step):
    hand = wandering(seed)
    path = path_of(hand[::step].round())
    [line] = flatten(path).lines
    assert distances(hand[:-3], line.points).max() < 2
    assert distances(line.points, hand).max() < 2
    assert path.count("C") < 30


def test_sparse_samples_of_a_circle_give_a_circle_with_no_kinks():
    path = path_of(500 + 350j + 200 * np.exp(2j * np.pi * np.arange(17) / 16))
    segments = parse(path)[0].segments
    kinks = [np.angle((b[1] - b[0]) / (a[3] - a[2])) for a, b in pairwise(segments)]
    assert np.abs(kinks).max() < 0.02
    assert flatten(path).length == pytest.approx(2 * np.pi * 200, rel=0.004)


@pytest.mark.parametrize("step", [1, 10, 100])
def test_a_corner_stays_a_corner(step):
    run = np.arange(0, 200, step)
    [line] = flatten(path_of(np.concatenate([run, 200 + 1j * run, [200 + 200j]]) + 0j)).lines
    assert distances([200], line.points)[0] < 1.5
    assert distances(line.points, np.array([0, 200, 200 + 200j])).max() < 1.5


def test_what_is_well_behind_the_pointer_never_changes():
    hand, trace = wandering(1)[::3].round(), Trace(1)
    final = path_of(hand)
    for point in hand:
        trace.add([(point.real, point.imag, 0.5, 0)])
        path = trace.pieces(False)[0].path
        kept = [a for a, b in zip(path.split(" C "), final.split(" C "), strict=False) if a == b]
        assert flatten(path).length - flatten(" C ".join(kept)).length < 240
    assert path == final


def test_a_tap_that_slips_is_a_dab():
    assert path_of([100.04 + 50j, 101 + 51j, 100 + 50j], closed=True) == "M 100 50"


def test_going_straight_back_over_the_same_points_is_followed():
    assert flatten(path_of([0j, 100, 0, 100])).length == pytest.approx(300, abs=1)


@pytest.mark.parametrize("level", [0, 0.5])
def test_a_pressure_that_never_varies_was_not_measured(level):
    assert traced([0j, 50, 100], [level] * 3).pieces(False)[0].hand == {}


def test_pressure_is_spread_by_distance_not_by_time():
    assert traced([0j, 10, 100], [0, 0.1, 1]).pieces(False)[0].hand == {"pressure": (0, 0.5, 1)}


def test_an_endless_scribble_is_cut_into_marks_that_join_and_are_each_allowed():
    places = np.random.default_rng(1).uniform(0, 700, (1500, 2)) @ [1, 1j]
    pieces = traced(places).pieces(False)
    lines = [flatten(read({"path": piece.path}, Stroke).path).lines[0].points for piece in pieces]
    assert len(lines) > 1
    assert [line[-1] for line in lines[:-1]] == pytest.approx([line[0] for line in lines[1:]])
