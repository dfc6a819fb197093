"""Pixels are a cache: whatever was done to get here, they are those of a fresh rendering."""

import random
from contextlib import suppress
from itertools import count

import numpy as np
import pytest

from sable import Refusal, Studio
from sable.geometry.box import Box
from sable.media import pausing
from sable.media.memo import Memo
from sable.media.watercolour import MEDIUM
from sable.media.watercolour.interaction import index
from sable.media.watercolour.outline import footprint
from sable.media.watercolour.staining import wash
from sable.rendering.drawing import finished
from sable.session.history import History
from sable.session.session import Session
from tests.measuring import disc, do, fresh_canvas, fresh_pixels, line, painted, rect
from tests.measuring import wash as fill


def any_stroke(chance, ids):
    """Marks crowd one corner, and spill off it, so that they meet in every way."""
    u, pick = chance.uniform, chance.choice
    x, y = round(u(-20, 260)), round(u(-20, 220))
    stroke = pick(
        [
            fill(disc(x, y, round(u(4, 80)))),
            fill(rect(x, y, round(u(20, 200)), round(u(10, 120)))),
            line(
                f"M {x} {y} q {u(-90, 90):.0f} {u(-90, 90):.0f} {u(-150, 150):.0f} 40",
                brush=pick(list(MEDIUM.brushes)),
            ),
        ]
    )
    stroke |= {
        "pigment": pick(["water", "ultramarine:2, sepia:1", *list(MEDIUM.pigments)[::4]]),
        "water": round(u(0, 1), 2),
        "layer": pick(["bg", "mid", "mid", "mid"]),
        "wait": pick([0, 0, 0, 4, 25]),
    }
    extras = [
        {"lift": True}, {"mask": True}, {"salt": True}, {"spatter": {}}, {"grade": {"pigment": "sepia"}},
        {"soft_toward": 40}, {"charge": [{"pigment": "indigo", "x": x, "y": y}]},
        {"softness": pick([4, 25, 60])}, {"lift": True, "water": 0}, {"blend": True},
        {"blend": True, "softness": 50}, {"in_front": True}, {"in_front": True, "softness": 30},
        {"lift": True, "softness": 40}, {"ragged": 1}, {"in_front": True, "soft_toward": 90},
        *([{"within": [pick(ids)]}, {"within": ids[-1:]}, {"around": [pick(ids)]}] * 2 if ids else []),
    ]  # fmt: skip
    return stroke | (pick(extras) if u(0, 1) < 0.5 else {})


def any_edit(studio, chance):
    """Whether it was accepted."""
    pick, ids = chance.choice, list(studio.session.painting.marks)
    some = chance.sample(ids, min(len(ids), chance.randint(1, 2)))
    field, value = pick([item for item in any_stroke(chance, ids).items() if item[0] != "wait"])
    masks = [mark.id for mark in studio.session.painting.marks.values() if mark.mask]
    edits = [
        *[lambda: do(studio, "paint", strokes=[any_stroke(chance, ids) for _ in range(chance.randint(1, 4))])]
        * 3,
        *[lambda: do(studio, "revise", ids=some, **{field: value})] * 3,
        *[lambda: do(studio, "transform", ids=some, dx=chance.randint(-60, 60), rotate=pick([0, 30]))] * 2,
        lambda: do(studio, "revise", ids=masks[:1], peeled=pick([True, False])),
        lambda: do(studio, "remove", ids=some),
        lambda: do(
            studio, "layers", action="change", layer=pick(["bg", "mid"]), visible=chance.random() < 0.7
        ),
        lambda: do(studio, "layers", action="change", layer="mid", opacity=pick([0.4, 1])),
        lambda: do(studio, "sheet", board={"slope": pick([0, 0.9])}, show_pencil=pick([True, False])),
        *[lambda: studio.session.undo("agent")] * 2,
        lambda: studio.session.redo("agent"),
    ]
    revision = studio.session.revision
    with suppress(Refusal):
        pick(edits)()
    return studio.session.revision > revision


@pytest.fixture(params=["one by one", "summed and pausing"])
def reworks(request, monkeypatch):
    """The second way sums all but one of a mark's masks and reworks, and pauses whenever it can."""
    if request.param != "one by one":
        monkeypatch.setattr(index, "_MOST_SINGLY", 1)
        monkeypatch.setattr(pausing, "clock", count(1).__next__)
        monkeypatch.setattr(footprint, "_EDGES_AT_ONCE", 40)


@pytest.mark.parametrize("seed", range(16))
def test_after_any_edits_undos_and_redos_the_pixels_equal_a_fresh_rendering(seed, reworks):
    chance = random.Random(seed)
    studio = painted(*(any_stroke(chance, []) for _ in range(8)), paper=chance.choice(MEDIUM.papers))
    scale = studio.cache.scale = (1, 1, 1.5, 0.5)[seed % 4]
    screen, accepted = studio.pixels(scale), 0
    for _ in range(30):
        accepted += any_edit(studio, chance)
        canvas = studio.cache.canvas()
        # Often the next edit arrives before this one is drawn.
        for _ in range(chance.choice([0, 1, 3, 1000])):
            canvas.work()
        for box in canvas.take_changes():
            screen[box.inside(canvas.window)] = canvas.pixels(box)[..., :3]
        if not canvas.work() and not canvas.take_changes():
            assert np.array_equal(screen, fresh_pixels(studio, scale))
    assert np.array_equal(studio.pixels(scale), fresh_pixels(studio, scale))
    assert accepted >= 15
    # Errors too small to change a level would build up over a long painting.
    assert np.array_equal(studio.cache.canvas().density, fresh_canvas(studio, scale).density)


@pytest.mark.parametrize("seed", range(4))
def test_a_copy_of_a_canvas_and_its_original_each_go_their_own_way(seed):
    chance = random.Random(seed)
    studio = painted(*(any_stroke(chance, []) for _ in range(14)))
    before, pixels, original = studio.session.painting, studio.pixels(), studio.cache.canvas()
    copy = original.copy()
    assert sum(any_edit(studio, chance) for _ in range(8)) >= 3
    copy.show(studio.session.painting)
    while copy.work():
        pass
    assert np.array_equal(copy.density, fresh_canvas(studio).density)
    original.show(before)
    assert not original.work()
    assert np.array_equal(original.pixels(original.window)[..., :3], pixels)
    assert np.array_equal(studio.pixels(), fresh_pixels(studio))


@pytest.mark.parametrize("seed", range(10))
def test_a_canvas_resumed_from_a_snapshot_takes_any_edit_exactly(seed, reworks):
    chance = random.Random(seed)
    first = painted(*(any_stroke(chance, [f"m{n + 1}" for n in range(i)]) for i in range(24)))
    accepted = 0
    for _ in range(4):
        first.pixels()
        studio = Studio(Session(History(first.session.painting)))
        studio.cache.resume(first.cache.snapshot().copy())
        assert not studio.cache.canvas().work()
        for _ in range(2):
            accepted += any_edit(studio, chance)
            studio.pixels()
        assert np.array_equal(studio.cache.canvas().density, fresh_canvas(studio).density)
        first = studio
    assert accepted >= 2


@pytest.mark.parametrize("seed", range(4))
def test_a_close_up_begun_from_another_canvas_equals_a_fresh_one_and_goes_its_own_way(seed):
    chance = random.Random(seed)
    studio, window = painted(*(any_stroke(chance, []) for _ in range(20))), Box(101, 77, 333, 290)
    for _ in range(7 * seed):
        studio.cache.canvas().work()
    close_up = studio.cache.canvas().anew(2, window)
    accepted = 0
    for _ in range(6):
        assert np.array_equal(finished(close_up)[..., :3], fresh_pixels(studio, 2)[window.index])
        accepted += any_edit(studio, chance)
        close_up.show(studio.session.painting)
    assert accepted >= 2
    assert np.array_equal(studio.pixels(), fresh_pixels(studio))


def test_a_mark_is_taken_away_exactly_even_when_its_stain_has_been_forgotten():
    chance = random.Random(1)
    studio = painted(*(any_stroke(chance, []) for _ in range(30)))
    assert not np.array_equal(studio.pixels(), Studio().pixels())
    wash.stains.cache_clear()
    studio.session.undo("agent")
    assert np.array_equal(studio.pixels(), Studio().pixels())


def test_edits_in_a_crowd_too_deep_for_all_to_mingle_are_exact():
    chance = random.Random(4)
    studio = painted(
        *(fill(disc(chance.randint(90, 130), 100, chance.randint(15, 50)), opacity=0.05) for _ in range(40))
    )
    for number in (1, 17, 40):
        studio.pixels()
        do(studio, "transform", ids=[number], scale=1.5, dy=30)
        assert np.array_equal(studio.pixels(), fresh_pixels(studio))


def test_an_edit_redraws_only_its_own_rectangle():
    studio = painted(fill(rect(0, 0, 1000, 700)), line("M 100 100 l 60 20", layer="Detail"))
    studio.pixels()
    do(studio, "revise", ids=["m2"], pigment="sepia")
    canvas = studio.cache.canvas()
    while canvas.work():
        pass
    (changed,) = canvas.take_changes()
    assert changed & Box(80, 80, 180, 140) == changed


def test_a_window_shows_what_the_whole_sheet_shows_there():
    chance = random.Random(2)
    studio, window = painted(*(any_stroke(chance, []) for _ in range(30))), Box(101, 77, 333, 290)
    canvas = MEDIUM.canvas(studio.session.sheet, 2, window)
    canvas.show(studio.session.painting)
    while canvas.work():
        pass
    assert np.array_equal(canvas.pixels(window)[..., :3], studio.pixels(2)[77:290, 101:333])


def test_the_middle_of_a_wash_is_rounded_alike_with_or_without_its_edge_in_view():
    studio, window = painted(fill(rect(50, 50, 900, 600), "indigo", opacity=1)), Box(100, 100, 900, 600)
    canvas = MEDIUM.canvas(studio.session.sheet, 1, window)
    canvas.show(studio.session.painting)
    finished(canvas)
    assert np.array_equal(canvas.density, fresh_canvas(studio).density[:, 100:600, 100:900])


def test_a_rendering_at_2x_reduced_is_the_same_painting():
    chance = random.Random(3)
    studio = painted(*(any_stroke(chance, []) for _ in range(40)), paper="rough")
    reduced = studio.pixels(2).reshape(700, 2, 1000, 2, 3).mean(axis=(1, 3))
    assert abs(reduced - studio.pixels())[:300, :350].mean() < 3


def test_a_memo_forgets_its_oldest_values_to_stay_within_its_bytes():
    memo = Memo(lambda n: bytes(400_000) + bytes([n]), len, megabytes=1)
    assert [memo[n][-1] for n in (1, 2, 3, 1)] == [1, 2, 3, 1]
    assert list(memo) == [3, 1]
