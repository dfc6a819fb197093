"""Order matters in oil, and still the pixels are always those of a fresh rendering."""

import random
from contextlib import suppress
from typing import get_args

import numpy as np
import pytest

from sable import Refusal
from sable.document.settings import Handling
from sable.geometry.box import Box
from sable.media.oil import MEDIUM
from sable.media.oil import canvas as oil_canvas
from sable.media.oil.compositing import repainting, surface
from sable.rendering.drawing import finished
from tests.measuring import disc, do, fresh_pixels
from tests.oil.measuring import block, in_oil


def any_stroke(chance, ids):
    u, pick = chance.uniform, chance.choice
    x, y = round(u(-20, 200)), round(u(-20, 160))
    paths = (
        f"M {x} {y} q {u(-90, 90):.0f} {u(-90, 90):.0f} {u(-150, 150):.0f} 40",
        f"M {x} {y} h 60 l -50 9 v 40",
        f"M {x} {y}",
    )
    stroke = {"path": disc(x, y, round(u(2, 50))), "fill": True} if u(0, 1) < 0.35 else {"path": pick(paths)}
    stroke |= {
        "brush": pick(["round", pick(list(MEDIUM.brushes))]),
        "pigment": pick(["water", "white:2, #805030:1", *list(MEDIUM.pigments)[::4]]),
        "opacity": round(u(0.05, 1), 2),
        "layer": pick(["bg", "mid", "mid", "mid"]),
        "wait": pick([0, 0, 0, 0, 700, 3600]),
    }
    extras = [
        {"lift": True}, {"lift": True, "water": 0}, {"blend": True}, {"blend": True}, {"spatter": {}},
        {"grade": {"pigment": "white"}}, {"charge": [{"pigment": "indigo", "x": x, "y": y}]},
        {"soft_toward": 40},
        {"softness": 30}, {"ragged": 1},
        {"gesture": {"roll": [0, 1], "pressure": [1, 0], "tilt": [0, 1]}},
        *[{"handling": pick(get_args(Handling))}] * 4,
        *([{"within": [pick(ids)]}, {"around": [pick(ids)]}] * 2 if ids else []),
    ]  # fmt: skip
    return stroke | (pick(extras) if u(0, 1) < 0.6 else {})


def any_edit(studio, chance):
    pick, ids = chance.choice, list(studio.session.painting.marks)
    some = chance.sample(ids, min(len(ids), chance.randint(1, 2)))
    field, value = pick([item for item in any_stroke(chance, ids).items() if item[0] != "wait"])
    edits = [
        *[lambda: do(studio, "paint", strokes=[any_stroke(chance, ids) for _ in range(chance.randint(1, 3))])]
        * 3,
        *[lambda: do(studio, "revise", ids=some, **{field: value})] * 3,
        *[lambda: do(studio, "transform", ids=some, dx=chance.randint(-60, 60), rotate=pick([0, 30]))] * 2,
        lambda: do(studio, "remove", ids=some),
        lambda: do(
            studio,
            "layers",
            action="change",
            layer="bg",
            **pick([{"visible": False}, {"visible": True}, {"opacity": 0.5}, {"position": pick([0, 2])}]),
        ),
        lambda: do(studio, "sheet", aged=pick([0, 0.7]), show_pencil=pick([True, False])),
        *[lambda: studio.session.undo("agent")] * 2,
        lambda: studio.session.redo("agent"),
    ]
    revision = studio.session.revision
    with suppress(Refusal):
        pick(edits)()
    return studio.session.revision > revision


def in_tiny_steps(monkeypatch):
    """Make small marks take many steps, so that edits and copies come in the middle of them."""
    monkeypatch.setattr(surface, "STEP_PX", 3000)
    monkeypatch.setattr(repainting, "STEP_PX", 3000)
    monkeypatch.setattr(oil_canvas, "_LOADED_AT_ONCE", 3)


@pytest.mark.filterwarnings("error")
@pytest.mark.parametrize("seed", range(10))
def test_after_any_edits_the_screen_equals_a_fresh_rendering(seed, monkeypatch):
    monkeypatch.setattr(surface, "_WORTH_A_CHECKPOINT", 3)
    monkeypatch.setattr(surface, "_CHECKPOINT_BYTES", (1 << 20, 1 << 25)[seed % 2])
    if seed >= 5:
        in_tiny_steps(monkeypatch)
    chance, accepted = random.Random(seed), 0
    studio = in_oil(*(any_stroke(chance, []) for _ in range(12)), paper=chance.choice(MEDIUM.papers))
    scale = studio.cache.scale = (1, 1, 0.5, 1, 1.5)[seed % 5]
    screen = studio.pixels(scale)
    for turn in range(21):
        accepted += any_edit(studio, chance)
        canvas, checked = studio.cache.canvas(), turn % 5 == 0
        for _ in range(10**6 if checked else chance.choice([0, 2, 9, 40])):
            if not canvas.work():
                break
        for box in canvas.take_changes():
            screen[box.index] = canvas.pixels(box)[..., :3]
        if checked:
            assert np.array_equal(screen, fresh_pixels(studio, scale))
    assert accepted >= 12


@pytest.mark.parametrize("seed", range(3))
def test_copies_and_close_ups_begun_at_any_moment_go_their_own_way(seed, monkeypatch):
    in_tiny_steps(monkeypatch)
    chance = random.Random(seed)
    studio, window = in_oil(*(any_stroke(chance, []) for _ in range(16))), Box(101, 77, 333, 290)
    before, canvas = studio.pixels(), studio.cache.canvas()
    do(studio, "remove", ids=["m2"])
    for _ in range(15 * seed):
        studio.cache.canvas().work()
    close_up, twin = studio.cache.canvas().anew(2, window), canvas.copy()
    studio.session.undo("agent")
    assert np.array_equal(studio.pixels(), before)
    studio.session.redo("agent")
    assert sum(any_edit(studio, chance) for _ in range(4)) >= 2
    for each in (close_up, twin):
        each.show(studio.session.painting)
    assert np.array_equal(finished(close_up)[..., :3], fresh_pixels(studio, 2)[window.index])
    assert np.array_equal(finished(twin)[..., :3], fresh_pixels(studio))


def test_a_larger_picture_is_the_same_painting():
    chance = random.Random(3)
    studio = in_oil(*(any_stroke(chance, []) for _ in range(30)))
    assert (
        abs(studio.pixels(2).reshape(700, 2, 1000, 2, 3).mean(axis=(1, 3)) - studio.pixels())[
            :200, :250
        ].mean()
        < 4
    )


def test_an_early_edit_under_a_whole_wet_canvas_changes_only_its_own_corner():
    studio = in_oil(
        {"path": "M 100 100 l 30 10", "pigment": "cadmium-red"},
        block(0, 0, 1000, 700, "#8090a0", opacity=0.4),
    )
    before = studio.pixels()
    do(studio, "revise", ids=["m1"], pigment="viridian")
    rows, columns = (studio.pixels() != before).any(axis=2).nonzero()
    assert 0 < max(rows.max(), columns.max()) < 300
