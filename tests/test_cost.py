"""Cost follows the job. Work is counted here, not timed; benchmarks/kinds.py times it."""

import json

import numpy as np
import pytest

from sable import Refusal, Studio
from sable.document.settings import MAX_MARKS
from sable.media import effort
from sable.media.watercolour.interaction import index
from sable.media.watercolour.outline import coverage
from sable.media.watercolour.staining import blending, lifting, summed_reworks
from sable.storage import files, png_files
from tests.calling import data, text
from tests.measuring import DRY, disc, do, lab, line, painted, rect, wash
from tests.test_formats import FORMATS

AREA = rect(100, 100, 90, 90)
KINDS = {
    "blend": {"blend": True},
    "lift": {"lift": True, "opacity": 0.1},
    "scratch": {"lift": True, "water": 0, "opacity": 0.1},
    "scuff": {"lift": True, "water": 0, "opacity": 0.1, "brush": "dry"},
    "mask": {"mask": True},
}


def crowd(kind, count, each=None):
    others = [
        line(f"M 90 {110 + i * 7 % 70} h 110", width=24) | KINDS[kind] | (each or {}) for i in range(count)
    ]
    washes = [
        wash(AREA, ("cobalt", "alizarin-crimson")[i % 2], opacity=1 / count, wait=DRY) for i in range(count)
    ]
    return others + washes if kind == "mask" else [*washes, others[0] | {"wait": DRY}, *others[1:]]


@pytest.mark.parametrize("kind", KINDS)
def test_five_times_the_washes_under_five_times_the_reworks_take_about_five_times_the_work(kind, monkeypatch):
    calls = []
    for holder, name in (
        (blending, "blur"),
        (lifting, "blur"),
        (lifting, "brushwork"),
        (coverage.Patch, "within"),
        (coverage.Patch, "raise_onto"),
    ):
        counted = getattr(holder, name)
        monkeypatch.setattr(holder, name, lambda *given, counted=counted: calls.append(1) or counted(*given))

    def work(count):
        calls.clear()
        painted(*crowd(kind, count)).pixels()
        return len(calls)

    assert 3 < work(200) / work(40) < 7.5


@pytest.mark.parametrize("kind", KINDS)
def test_summed_reworks_look_like_those_that_act_one_by_one(kind, monkeypatch):
    def seen(most):
        monkeypatch.setattr(index, "_singly", lambda others, _: min(len(others), most))
        return lab(
            painted(*crowd(kind, 8, {"opacity": 0.3}))
            .pixels()[80:220, 80:220]
            .reshape(14, 10, 14, 10, 3)
            .mean((1, 3))
        )

    exact, untouched = (
        seen(99),
        lab(
            painted(*crowd(kind, 8)[8 * (kind == "mask") :][:8])
            .pixels()[80:220, 80:220]
            .reshape(14, 10, 14, 10, 3)
            .mean((1, 3))
        ),
    )
    off = np.linalg.norm(seen(1) - exact, axis=2).mean()
    assert off < min(2, np.linalg.norm(untouched - exact, axis=2).mean() / 1.5)


def test_the_sums_have_room_for_as_many_of_the_widest_blends_as_a_sheet_can_hold(monkeypatch):
    terms, term = [], summed_reworks._node_term
    monkeypatch.setattr(summed_reworks, "_node_term", lambda *given: terms.append(term(*given)) or terms[-1])
    summed_reworks._at_nodes.cache_clear()
    blend = wash(rect(0, 0, 1000, 700), blend=True, opacity=1, water=1, softness=60)
    painted(wash(rect(0, 0, 1000, 700)), *[blend] * 4).pixels()
    summed_reworks._at_nodes.cache_clear()
    assert 0 < max(int(values.max()) for _, values in terms) * MAX_MARKS < 2**31


HOURS = {"path": "M500 350h0" * 900, "width": 1000}


def test_a_painting_past_the_limit_is_refused_by_a_tool_a_file_and_a_png(tmp_path):
    studio = painted(medium="oil")
    assert "too long to draw" in text(studio, "paint", strokes=[HOURS] * 2)
    assert not studio.session.painting.marks
    studio.session.effort.limit = np.inf
    do(studio, "paint", strokes=[HOURS] * 2)
    assert "too large for a link" in text(studio, "share_painting")
    for stored in (files.to_text(studio.session), png_files.text_to_embed(studio.session)):
        with pytest.raises(Refusal, match="too long to draw"):
            files.from_text(stored)


def test_a_version_1_file_past_the_limit_opens_and_can_be_lightened_and_saved_but_not_made_heavier():
    file = json.loads((FORMATS / "version-1-oil.sable").read_text("utf-8"))
    file = {key: file[key] for key in ("format", "version", "sheet")} | {
        "marks": [
            HOURS | {"number": n, "layer": "mid", "seed": 1, "author": "agent", "time": 0} for n in (1, 2, 3)
        ]
    }
    studio = Studio(files.from_text(json.dumps(file)))
    assert "too long to draw" in text(studio, "paint", strokes=[HOURS], picture=False)
    do(studio, "remove", ids=["m1"])
    studio.session.undo("agent")
    assert len(files.from_text(files.to_text(studio.session)).painting.marks) == 3


def test_the_running_estimate_equals_a_fresh_one_and_a_real_painting_is_far_below_the_limit():
    studio = Studio.open(FORMATS.parents[1] / "examples/portrait.sable")
    data(studio, "paint", strokes=[wash(disc(300, 300, 90), blend=True)], picture=False)
    do(studio, "remove", ids=["m3"])
    total = studio.session.effort.of(studio.session.painting)
    assert total == pytest.approx(effort.Effort().of(studio.session.painting))
    assert 1 < total < effort.MAX_EFFORT / 50
